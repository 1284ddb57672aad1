import math
import os
from pathlib import Path

import pybullet_data
import pytest
import trimesh
from robots import TURTLEBOT3, needs_turtlebot3, write_cart
from scenarios import advance, cruiser, simulate, write

from animarium import api
from animarium.core.errors import AnimariumWarning, InputError
from animarium.core.resources import share_folder
from animarium.robot.importing.urdf import BodyOptions, plain_urdf
from animarium.robot.wheels import find_wheels
from animarium.scenario.files import load_scenario
from animarium.viz.solids.pieces import looks_of, mesh_of


def assert_follows(body, forward, turn):
    with simulate(cruiser("robot", forward, turn, body=body), size=[20, 20]) as simulation:
        advance(simulation, 1)
        robot, turned = simulation.world.bodies["robot"], 0.0
        began, facing = robot.distance, robot.pose[2]
        for _ in range(30):
            advance(simulation, 0.1)
            turned, facing = (
                turned + math.remainder(robot.pose[2] - facing, math.tau),
                robot.pose[2],
            )
        assert (robot.distance - began) / 3 == pytest.approx(abs(forward), rel=0.05, abs=0.005)
        assert turned / 3 == pytest.approx(turn, rel=0.05, abs=0.01)
        assert simulation.world.physics.velocity("robot")[0] * forward >= 0


@needs_turtlebot3
@pytest.mark.parametrize("file", ["turtlebot3_burger.urdf", "turtlebot3_burger_namespaced.urdf"])
def test_a_turtlebot3_has_its_weight_and_follows_commands(file):
    body = str(TURTLEBOT3 / file)
    with simulate(cruiser("robot", body=body)) as simulation:
        loaded = simulation.world.bullet.bodies["robot"]
        masses = [
            loaded._bullet.getDynamicsInfo(loaded.id, link)[0] for link in loaded.links.values()
        ]
    assert sum(masses) == pytest.approx(1.0, abs=0.005)
    for command in ((0.22, 0), (-0.1, 0), (0, 2.84), (0.1, -0.5), (0.05, 0.2)):
        assert_follows(body, *command)


@needs_turtlebot3
def test_its_run_repeats_from_the_folder_and_is_filmed_with_its_meshes():
    body = {
        "file": str(TURTLEBOT3 / "turtlebot3_burger_namespaced.urdf"),
        "args": {"namespace": "tb_"},
    }
    first = api.run(
        write(cruiser("robot", 0.2, 1, body=body), duration=1), out="a", transport="direct"
    )
    assert (
        api.run("a/scenario.yaml", transport="direct").summary["agents"] == first.summary["agents"]
    )
    text = Path("a/inputs/turtlebot3_burger_namespaced.urdf").read_text()
    assert 'name="tb_base_link"' in text and f"file://{TURTLEBOT3.parent.resolve()}/meshes" in text
    assert api.render("a", frames=2).exists()


def test_a_differently_built_robot_needs_no_code():
    cart = write_cart()
    robot = load_scenario(write(cruiser(body=cart))).agents[0].body.robot
    assert 2 * robot.solids["chassis"][0].half_extents == pytest.approx((0.5, 0.34, 0.14))
    assert find_wheels(robot) == (
        ("port_axle", "starboard_axle"),
        pytest.approx((0.1, -0.1, 0.42, 15)),
    )
    for command in ((0.8, 0), (-0.3, 0), (0, 1.5), (0.5, -0.7)):
        assert_follows(cart, *command)
    folder = api.run(write(cruiser(body=cart), duration=0.2), transport="direct").folder
    assert api.render(folder, frames=1).exists()


def test_a_film_draws_a_visual_mesh_where_it_is_found():
    trimesh.creation.cone(100, 300).export("hat.stl")
    hat = '<visual><geometry><mesh filename="hat.stl" scale=".001 .001 .001"/></geometry></visual>'
    text = (share_folder() / "urdf/khepera.urdf").read_text()
    Path("hatted.urdf").write_text(text.replace("<visual>", f"{hat}<visual>", 1))
    api.run(write(cruiser(body="hatted.urdf"), duration=0.1), out="out", transport="direct")
    shot = {"out": "shot.png", "camera": "follow:khepera", "size": (96, 64)}
    hatted = api.render("out", **shot).read_bytes()
    Path("hat.stl").unlink()
    for cached in (looks_of, mesh_of):
        cached.cache_clear()
    assert api.render("out", **shot).read_bytes() != hatted


def test_four_wheels_may_be_named_by_a_left_and_a_right():
    four = {"file": write_cart(), "args": {"four": True}}
    assert_follows(four, 0.5, 0)
    assert_follows(four | {"wheels": ["aft_port_axle", "aft_starboard_axle"]}, 0.5, 0)
    for wheels, message in (
        (["port_axel", "roll"], "did you mean 'port_axle'"),
        (["starboard_axle", "port_axle"], "not the left and right of one axle"),
        (["port_axle", "swivel"], "swivel is none: its axis is not across the body"),
    ):
        with pytest.raises(InputError, match=message):
            assert_follows(four | {"wheels": wheels}, 0.5, 0)


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (
            "cart-main/cart.urdf.xacro",
            "find cart_parts",
            "find parts2",
            "no package 'parts2'.*ROS_PACKAGE_PATH",
        ),
        (
            "parts/parts.xacro",
            "tyre.stl",
            "tire.stl",
            "link port: its collision mesh .*tire.stl is missing",
        ),
        ("parts/parts.xacro", "tyre.stl", "package.xml", "cannot be read as a mesh"),
        ("parts/parts.xacro", "${y} -0.05", "${y} 0", "port_axle is none: .* off the ground"),
        ("parts/parts.xacro", "${x}", "${z}", "xacro: name 'z' is not defined"),
    ],
)
def test_a_robot_that_cannot_drive_is_explained(file, old, new, message):
    cart, path = write_cart(), Path("work space/src", file)
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        assert_follows(cart, 0.5, 0)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('moment="0.004"', 'moment="0"'),
        ('effort="8" velocity="15"', 'effort="-1" velocity="-1"'),
        (
            'type="continuous"><parent',
            'type="revolute"><limit lower="-1e16" upper="1e16" effort="8" velocity="15"/><parent',
        ),
        (
            '<link name="${name}">',
            '<gazebo><p>$(find absent)/a.yaml</p></gazebo><link name="${name}">',
        ),
    ],
)
def test_what_exporters_write_drives_too(old, new):
    cart, path = write_cart(), Path("work space/src/parts/parts.xacro")
    path.write_text(path.read_text().replace(old, new))
    assert_follows(cart, 0.3, 0.5)


def test_links_with_no_mass_are_given_one_with_a_warning():
    cart, path = write_cart(), Path("work space/src/parts/parts.xacro")
    path.write_text(path.read_text().replace('<xacro:weight kg="0.8" moment="0.004"/>', ""))
    with pytest.warns(AnimariumWarning, match="no <inertial> for port, starboard"):
        assert_follows(cart, 0.3, 0.5)


@pytest.mark.filterwarnings("ignore:husky.urdf")
def test_pybullets_husky_drives():
    assert_follows(str(Path(pybullet_data.getDataPath(), "husky/husky.urdf")), 0.3, 0)


def test_a_body_may_be_in_a_package(monkeypatch):
    write_cart()
    monkeypatch.setenv("ROS_PACKAGE_PATH", str(Path("work space").absolute()))
    body = load_scenario(write(cruiser(body="package://cart/cart.urdf.xacro"))).agents[0].body
    assert body.name == "cart.urdf" and body.robot.mass == pytest.approx(15.8)


def test_packages_are_found_wherever_xacro_asks_without_changing_the_environment(monkeypatch):
    write_cart()
    files = {
        "cart-main/top.xacro": """<xacro:arg name="kit" default="absent"/>
            <xacro:include filename="$(find cart_parts)/outer.xacro"/><xacro:part of="parts"/>""",
        "parts/outer.xacro": """<xacro:include filename="$(find cart)/inner.xacro"/>""",
        "cart-main/inner.xacro": """<xacro:macro name="part" params="of">
            <link name="${xacro.load_yaml('$(find cart)/names.yaml')['link']}_$(arg kit)">
              <visual><geometry><mesh filename="file://$(find cart_${of})/tyre.stl"/></geometry>
              </visual></link></xacro:macro>""",
    }
    workspace = Path("work space/src")
    for name, text in files.items():
        (workspace / name).write_text(
            f'<robot xmlns:xacro="http://www.ros.org/wiki/xacro">{text}</robot>'
        )
    (workspace / "cart-main/names.yaml").write_text("link: rim")
    with monkeypatch.context() as patch:
        patch.setattr(os, "putenv", lambda name, _: pytest.fail(f"{name} was set"))
        text = plain_urdf(
            workspace / "cart-main/top.xacro",
            BodyOptions(args={"kit": "größe:=2"}, collide="visuals"),
        )
    assert 'name="rim_größe:=2"' in text
    assert f'"file://{(workspace / "parts/tyre.stl").resolve()}"' in text
