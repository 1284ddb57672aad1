"""On a clock of the test's own, so the times are exact."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from robots import write_cart
from scenarios import agent, cruiser, write

from animarium.core.signals import JointState, Scan, Velocity
from animarium.hardware.guard import Guard
from animarium.hardware.pilot import Pilot
from animarium.hardware.profile import Ranger, load_profile
from animarium.hardware.sensing.ranging import NOTHING, range_points
from animarium.hardware.sensing.readings import Range, Values
from animarium.scenario.files import load_scenario

BLIND_TURTLEBOT = load_profile("turtlebot3", {"camera": None, "odometry": None})
STOP = Velocity()


def scan(ranges=(math.inf,) * 360, **rays):
    ranges = list(ranges)
    for name, distance in rays.items():
        ranges[{"ahead": 0, "left": 90, "behind": 180}[name]] = distance
    return Scan(0, math.tau / 360, 0.12, 3.5, ranges)


class Robot:
    def __init__(self, forward=1.0, turn=0.0, profile=BLIND_TURTLEBOT):
        self.pilot, self.time = (
            Pilot(profile, load_scenario(write(cruiser("robot", forward, turn)))),
            0.0,
        )

    def run(self, seconds, reading, stamp=lambda now: 1e9 + now, thinks=True):
        for _ in range(round(20 * seconds)):
            self.time += 0.05
            if reading is not None:
                self.pilot.senses.put("scan", reading, stamp(self.time), self.time)
            if thinks:
                self.pilot.think(self.time)
            command = self.pilot.velocity(self.time)
        return command


@pytest.mark.parametrize(
    ("reading", "moves"),
    [
        (scan(), True),
        (scan(ahead=0.05), True),
        (scan(ahead=0), True),
        (scan(ahead=math.nan), True),
        (scan(ahead=9), True),
        (scan(left=0.16, behind=0.13), True),
        (scan(ahead=0.18), False),
        (scan(ahead=-math.inf), False),
        (scan([]), False),
        (scan([math.nan] * 360), False),
        (scan([0.0, 0.05, math.nan] * 120), False),
    ],
)
def test_what_a_scan_allows(reading, moves):
    robot = Robot()
    assert robot.run(1, scan()).forward == 0.22
    assert robot.run(0.05, reading).forward == (0.22 if moves else 0)
    assert robot.run(1, scan()).forward == 0.22


@pytest.mark.parametrize(
    "fault",
    [
        {"reading": None},
        {"reading": scan(), "stamp": lambda _: 1e9 + 1},
        {"reading": scan(), "thinks": False},
    ],
)
def test_silence_stale_stamps_and_a_stuck_brain_stop_it_within_half_a_second(fault):
    robot = Robot(turn=1)
    assert robot.run(1, scan()) != STOP
    assert robot.run(0.2, **fault) != STOP
    assert robot.run(0.3, **fault) == STOP
    assert [note[1] for note in robot.pilot.notes] == ["halted"]


def test_a_clock_that_is_set_back_or_absent_is_no_fault():
    robot = Robot()
    for stamp in (lambda now: 1e9 + now, lambda now: 5 + now, lambda _: 0):
        assert robot.run(1, scan(), stamp).forward == 0.22


def test_an_emergency_stop_is_at_once_and_holds_its_brain():
    robot = Robot()
    robot.run(1, scan())
    robot.pilot.emergency, age = "emergency stop", robot.pilot.brain.time
    assert robot.run(0.05, scan()) == robot.run(5, scan()) == STOP
    robot.pilot.emergency = None
    assert robot.pilot.brain.time == age and robot.run(0.05, scan()).forward == pytest.approx(0.05)


def test_it_backs_away_from_what_blocks_it_but_not_into_what_is_behind():
    assert Robot(-1).run(1, scan(ahead=0.17)).forward == -0.22
    assert Robot(-1).run(0.05, scan(behind=0.16)).forward == 0


def test_it_stops_before_a_wall_enters_its_lasers_blind_zone():
    blind = {"camera": None, "odometry": None, "scan.min_range": 0.3}
    robot, distance = Robot(profile=load_profile("turtlebot3", blind)), 1.0
    for _ in range(200):
        distance -= 0.05 * robot.run(0.05, scan(ahead=distance)).forward
    assert 0.3 < distance < 0.45
    assert [note[1:] for note in robot.pilot.notes] == [("blocked", "obstacle 0.36 m at +0°")]


@pytest.mark.parametrize("written", [math.nan, 0.0, 0.1])
def test_what_vanishes_into_the_blind_zone_is_there_until_the_laser_sees_past_it(written):
    def behind(distance):
        return Scan(0, math.tau / 360, 0, 100, [2.0] * 170 + [distance] * 21 + [2.0] * 169)

    robot = Robot(-1)
    assert robot.run(1, behind(2.0)).forward == -0.22
    robot.run(0.05, behind(0.24))
    assert robot.run(60, behind(written)).forward == 0
    assert robot.run(1, behind(2.0)).forward == -0.22
    assert robot.run(1, behind(written)).forward == -0.22  # a far wall that gives no echo


def test_what_is_hidden_is_forgotten_once_the_robot_has_left_it():
    robot, nothing = Robot(1), scan([2.0] * 90 + [math.nan] * 180 + [2.0] * 90)
    robot.run(0.05, scan([2.0] * 180 + [0.17] + [2.0] * 179))
    robot.run(0.2, nothing)
    assert np.abs(robot.pilot.senses.obstacles()).min() < 0.25
    robot.run(1, nothing)
    assert np.abs(robot.pilot.senses.obstacles()).min() > 1.9


def test_the_scans_own_least_range_counts_if_it_is_larger():
    robot = Robot()
    robot.run(0.05, Scan(0, math.tau / 4, 0.4, 8, [2.0] * 4))
    assert robot.pilot.senses.radius == pytest.approx(0.432)


def test_a_mast_in_its_own_scan_can_be_ignored():
    masked = {"camera": None, "odometry": None, "scan.ignore_degrees": [[-5, 5]]}
    assert (
        Robot(profile=load_profile("turtlebot3", masked)).run(1, scan(ahead=0.13)).forward == 0.22
    )


def test_its_outline_is_measured_about_the_axle():
    profile = load_profile("turtlebot3", {"body": write_cart(), "camera": None})
    assert Robot(profile=profile).pilot.senses.radius == pytest.approx(math.hypot(0.4, 0.17))


def test_an_arm_whose_states_come_in_parts_and_then_fail_is_stopped_where_it_has_got_to():
    arm = {
        "trajectories": [{"topic": "arm", "joints": ["neck"]}],
        "topics": {"joint_states": "j"},
        "limits": {},
    }
    pilot = Pilot(
        load_profile("crab", arm),
        load_scenario(
            write(
                agent(
                    controller="stages:Turns",
                    servo={"type": "pd", "rate": 240},
                    sensors={"proximity": None},
                )
            )
        ),
    )
    for now, joint in ((0, "neck"), (0.1, "gripper")):
        pilot.senses.put("j", JointState([joint], [0.0]), 0, now)
    assert pilot.think(0.1) and pilot.may_move(0.1)
    first, last = pilot.trajectories(True, 0.1)["arm"].points
    assert (first.seconds, last.positions, last.velocities) == (
        0.3,
        [pytest.approx(0.2, abs=1e-3)],
        [0],
    )
    pilot.senses.put("j", JointState(["gripper"], [0.0]), 0, 0.55)
    assert not pilot.may_move(0.55)
    assert pilot.trajectories(False, 0.55)["arm"].points[-1].positions == pytest.approx(
        last.positions
    )


speeds = st.floats(-1e9, 1e9)


@given(st.lists(st.tuples(speeds, speeds), max_size=30))
def test_no_command_breaks_the_limits(wishes):
    guard, limits, before = Guard(BLIND_TURTLEBOT), BLIND_TURTLEBOT.limits, STOP
    for wish in wishes:
        sent = guard.allow(Velocity(*wish), NOTHING, 0.1, 0.05)
        assert abs(sent.forward) + abs(sent.turn) * 0.08 <= limits.speed + 1e-12
        assert abs(sent.turn) <= limits.turn_rate + 1e-12
        assert abs(sent.forward - before.forward) <= 0.05 * limits.acceleration + 1e-12
        assert abs(sent.turn - before.turn) <= 0.05 * limits.turn_acceleration + 1e-12
        before = sent


def test_a_ranges_pitch_and_field_of_view_count():
    def points(pitch, distance, width=0.0):
        ranger = Ranger(topic="r", at=(0.1, 0, 0.2), pitch_degrees=pitch)
        return range_points(ranger, Range(distance, 0.02, 4, width), height=0.3)

    assert points(60, 0.1)[1] == pytest.approx(0.15)
    assert not len(points(30, 0.4)) and len(points(30, 0.3))  # the floor, and something on it
    assert not len(points(-90, 2)) and len(points(-20, 0.3))  # the ceiling, and a table's edge
    assert np.degrees(np.angle(points(0, 1) - 0.1)) == pytest.approx([-7.5, 0, 7.5])
    wide = np.degrees(np.angle(points(0, 1, math.pi / 2) - 0.1))
    assert wide == pytest.approx([-45, -22.5, 0, 22.5, 45])


def test_ranges_and_arrays():
    ranger = Ranger(
        topic="r", at=(0, 0.1, 0), yaw_degrees=90, index=1, scale=0.01, invalid=2000, min_range=0.25
    )

    def nearest(reading):
        return np.abs(range_points(ranger, reading)).min(initial=np.inf)

    assert nearest(Range(0.3, 0.1, 1)) == nearest(Values((0, 30))) == pytest.approx(0.4, abs=0.001)
    assert nearest(Range(-math.inf, 0.1, 1)) == nearest(Values((50, 0))) == 0.1
    assert nearest(Range(1.2, 0.1, 1)) == nearest(Values((0, 1000))) == np.inf
    for useless in (Range(math.nan, 0.1, 1), Values((0, 2000)), Values((0,))):
        with pytest.raises(ValueError, match="it"):
            nearest(useless)
