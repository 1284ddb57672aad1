from pathlib import Path

import pytest
from scenarios import agent, write

from animarium.core.errors import InputError
from animarium.core.resources import share_folder
from animarium.robot.drive import body_speeds, wheel_speeds
from animarium.robot.urdf import parse_urdf
from animarium.robot.wheels import find_wheels
from animarium.scenario.files import load_scenario

KHEPERA = (share_folder() / "urdf/khepera.urdf").read_text()


def test_the_khepera_has_the_dimensions_of_a_khepera_iv():
    robot = parse_urdf(KHEPERA, "khepera")
    wheels, drive = find_wheels(robot)
    assert (2 * robot.radius, robot.height) == pytest.approx((0.14, 0.058))
    assert wheels == ("left_wheel_joint", "right_wheel_joint")
    assert drive[:3] == pytest.approx((0.021, 0.021, 0.1054))


def test_the_wheel_limit_keeps_the_curvature():
    _, drive = find_wheels(parse_urdf(KHEPERA, "khepera"))
    assert body_speeds(drive, *wheel_speeds(drive, 0.2, 1.0)) == pytest.approx((0.2, 1.0))
    forward, turn = body_speeds(drive, *wheel_speeds(drive, 4.0, 20.0))
    assert forward < 0.8
    assert turn / forward == pytest.approx(5)


def test_xacro_is_expanded():
    text = KHEPERA.replace("<robot ", '<robot xmlns:xacro="http://www.ros.org/wiki/xacro" ')
    Path("wide.urdf.xacro").write_text(text.replace("0.0527", "${0.12 / 2}"))
    body = load_scenario(write(agent() | {"body": "wide.urdf.xacro"})).agents[0].body
    assert (body.name, find_wheels(body.robot)[1].track) == ("wide.urdf", pytest.approx(0.12))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("</robot>", "", "line"),
        ('value="0.49"', 'value="-1"', "cannot be negative"),
        ('value="0.49"', 'value="0,5"', "expected 1 number"),
        ('<child link="eye"/>', '<child link="eyes"/>', "did you mean 'eye'"),
        ('type="continuous"', 'type="spherical"', "unknown type 'spherical'"),
        ('xyz="0 0.0527 0.021"', 'xyz="0 nan 0"', "expected 3 number"),
        ('<link name="cover">', '<link name="loose"/><link name="cover">', "one tree"),
        ('<sphere radius="0.006"/>', '<mesh filename="a.stl"/>', "mesh"),
    ],
)
def test_a_broken_urdf_is_explained(old, new, message):
    with pytest.raises(InputError, match=f"body.urdf: .*{message}"):
        parse_urdf(KHEPERA.replace(old, new), "body.urdf")
