import math
import warnings
from pathlib import Path

import numpy as np
import pytest
import trimesh
from bodies import UPRIGHT, casters, joint, link, rover, urdf, wheel
from scenarios import advance, cruiser, simulate

from animarium.core.errors import AnimariumWarning, InputError


def drives(body):
    with simulate(cruiser("robot", 0.2, body=body)) as simulation:
        advance(simulation, 1.5)
        return simulation.pose("robot")[0] == pytest.approx(0.3, abs=0.02)


def warned(*agents, **world):
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        simulate(*agents, **world).close()
    return sorted({str(each.message) for each in said if each.category is AnimariumWarning})


def visual(shape, at="0 0 0"):
    return f'<visual><origin xyz="{at}"/><geometry>{shape}</geometry></visual>'


def test_sprung_wheels_do_not_creep():
    parts = [link("base", 4, '<box size="0.2 0.15 0.04"/>', "0.02 0 0"), casters()]
    for side, y in (("left", 0.1), ("right", -0.1)):
        strut = f"{side}_strut"
        parts += [link(strut, 0.05, ""), wheel(side, strut, "0 0 0")]
        parts += [joint(strut, "base", "prismatic", f"0 {y} 0", UPRIGHT, lower=-0.02, upper=0.02)]
    with simulate(cruiser("robot", body=urdf(*parts))) as simulation:
        advance(simulation, 10)
        assert math.hypot(*simulation.pose("robot")[:2]) < 0.005


@pytest.mark.parametrize("axles", [(0.08, -0.08), (0.12, 0, -0.12)])
def test_a_skid_steered_robot_turns_about_its_middle_on_all_its_wheels(axles):
    wheels = [
        wheel(f"{side}{number}", "base", f"{x} {y} 0")
        for number, x in enumerate(axles)
        for side, y in (("left", 0.14), ("right", -0.14))
    ]
    body = urdf(link("base", 3, '<box size="0.3 0.2 0.04"/>'), *wheels)
    with simulate(cruiser("robot", 0, 1, body=body)) as simulation:
        poses = np.array([simulation.pose("robot") for _ in simulation.steps(4)])
        speeds = simulation.world.physics.joints("robot").velocity
    assert np.hypot(*poses[:, :2].T).max() < 0.05
    assert np.unwrap(poses[:, 2])[-1] == pytest.approx(4, rel=0.3)
    assert np.abs(speeds) == pytest.approx(abs(speeds[0]), rel=0.05)
    assert drives(body)


def test_the_velocity_is_of_the_base_link_and_not_of_its_centre_of_mass():
    body = rover(base=link("base", 2, '<box size="0.05 0.05 0.04"/>', "0.06 0.03 0"))
    with simulate(cruiser("robot", 0, 1, body=body)) as simulation:
        advance(simulation, 2)
        assert simulation.world.physics.velocity("robot")[:2] == pytest.approx((0, 0), abs=0.003)


def test_a_capsule_collides():
    assert drives(rover(base=link("base", 2, '<capsule radius="0.02" length="0.1"/>', "0 0 0.04")))


def test_a_robot_that_falls_on_its_face_is_reported():
    mast = link("base", 2, '<box size="0.04 0.1 0.5"/>', "0.02 0 0.25")
    body = urdf(mast, wheel("left", "base", "0 0.1 0"), wheel("right", "base", "0 -0.1 0"))
    with simulate(cruiser("robot", 0.05, body=body), cruiser("upright", 0.05)) as simulation:
        advance(simulation, 3)
        assert [event.agent for event in simulation.events("fell")] == ["robot"]
        assert [bool(own.get("fell")) for own in simulation.results().values()] == [True, False]


def test_fixed_wheels_are_named():
    with pytest.raises(InputError, match=r"left is none: it is a fixed joint; make it cont.*right"):
        drives(rover(kind="fixed"))


def test_a_body_with_only_visuals_can_collide_by_them():
    body = Path(rover())
    body.write_text(body.read_text().replace("collision>", "visual>"))
    with pytest.raises(InputError, match="collide: visuals"):
        drives(str(body))
    assert drives({"file": str(body), "collide": "visuals"})


def test_a_hull_that_does_not_collide_is_warned_of_and_can_be_made_to():
    hull = visual('<box size="0.8 0.15 0.04"/>')
    body = rover(base=link("base", 2, '<box size="0.1 0.1 0.04"/>', extra=hull))
    (message,) = warned(cruiser("robot", body=body))
    assert "the visual of base reaches 0.26 m past" in message
    solid = cruiser("robot", 0.3, body={"file": body, "collide": "visuals"})
    assert not warned(solid)
    with simulate(solid, size=[2, 2]) as simulation:
        advance(simulation, 3)
        assert simulation.pose("robot")[0] == pytest.approx(0.6, abs=0.02)


def mast_robot(sensor):
    body = rover(link("lidar_link", 0.01), joint("lidar_link", "base", "fixed", "0 0 0.3"))
    laser = {"type": "laser", "rays": 4, "to_degrees": 270}
    return cruiser("robot", body=body, sensors={sensor: laser})


def test_a_laser_above_the_walls_is_warned_of_until_they_are_raised():
    (message,) = warned(mast_robot("lidar_link"))
    assert "world.wall_height" in message and not warned(mast_robot("lidar_link"), wall_height=0.5)
    with simulate(mast_robot("lidar_link"), wall_height=0.5) as simulation:
        simulation.step()
        ranges = simulation.signals("robot")["sensors/lidar_link"].ranges
    assert ranges == pytest.approx([2] * 4, abs=0.005)


def test_a_laser_that_is_named_after_no_link_is_offered_one():
    (message,) = warned(mast_robot("lidar"))
    assert "lidar_link" in message


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "UTF-16", "UTF-8", "windows-1252"])
def test_a_declared_encoding_and_comments_are_respected(encoding):
    body, head = Path(rover()), f'<?xml version="1.0" encoding="{encoding}"?>'
    comment = "<!-- Größe: ${width}, <xacro:include filename='absent'/> -->"
    body.write_text(head + comment + body.read_text().replace("fore", "avant_é"), encoding=encoding)
    assert drives(str(body))


@pytest.mark.parametrize(
    ("urdf_at", "mesh_at", "manifests"),
    [
        ("robot", "robot/parts", []),
        ("ws/src/a/robot/urdf", "ws/src/b/deep/parts", ["ws/src/a/robot", "ws/src/b/deep/parts"]),
    ],
)
def test_a_package_is_found_in_a_source_tree(urdf_at, mesh_at, manifests):
    for folder in (urdf_at, mesh_at):
        Path(folder).mkdir(parents=True, exist_ok=True)
    for folder in map(Path, manifests):
        (folder / "package.xml").write_text(f"<package><name>{folder.name}</name></package>")
    trimesh.creation.box((0.2, 0.15, 0.04)).export(f"{mesh_at}/hull.stl")
    body = rover(base=link("base", 2, '<mesh filename="package://parts/hull.stl"/>'))
    assert drives(str(Path(body).rename(Path(urdf_at, body))))


def test_a_missing_texture_is_passed_over_in_silence(capfd, caplog):
    Path("hull.mtl").write_text("newmtl paint\nmap_Kd absent.png\n")
    faces = trimesh.exchange.obj.export_obj(trimesh.creation.box((0.2, 0.15, 0.04)))
    Path("hull.obj").write_text(f"mtllib hull.mtl\nusemtl paint\n{faces}")
    assert drives(rover(base=link("base", 2, '<mesh filename="hull.obj"/>')))
    assert "absent.png" not in "".join(capfd.readouterr()) + caplog.text
