"""Brains on simulated robots, through nothing but the readings of their drivers."""

from pathlib import Path

import numpy as np
import pytest
from offline import rehearse
from robots import BURGER, needs_turtlebot3
from scenarios import agent, cruiser, write

from animarium.core.errors import InputError
from animarium.hardware.pilot import Pilot
from animarium.hardware.profile import load_profile
from animarium.scenario.files import load_scenario

ROBOTS = ["turtlebot3", "epuck", "khepera4"]
FRUIT_AHEAD = [{"kind": "fruit", "at": [0.45, 0.02]}]


def events(pilot, kind):
    return [detail for event, detail in pilot.brain.events if event == kind]


@needs_turtlebot3
@pytest.mark.slow
def test_the_shipped_brain_forages_on_a_turtlebot3():
    pilot, truth = rehearse("turtlebot3", "forager", 40, body=BURGER)
    assert pilot.brain.ate["fruit"] >= 2 and truth["collisions"] == 0
    assert sum(name.startswith("fruit") for name in truth["visited"]) >= 2


def test_an_animat_finds_its_water():
    water = [{"kind": "water", "at": [0.9, 0.35]}]
    thirsty = agent(controller="beca", sensors={"medium": {"needs": {"thirst": {"level": 0.7}}}})
    pilot, truth = rehearse("turtlebot3", write(thirsty, items=water), 12)
    assert (
        truth["visited"] == ["water/0"]
        and pilot.brain.signals["sensors/medium"]["need/thirst"] < 0.3
    )
    assert set(pilot.brain.unseen) >= {"blob", "predator"}


def test_a_smell_creature_eats_what_is_green():
    pilot, _ = rehearse(
        "turtlebot3",
        write(agent(controller="smell"), items=[{"kind": "food", "at": [0.8, -0.3]}]),
        8,
    )
    assert (
        set(events(pilot, "ate")) == {"food"}
        and pilot.brain.signals["sensors/drives"]["energy"] > 0.9
    )


@pytest.mark.parametrize("robot", ROBOTS)
def test_each_robot_eats_once_and_stops_short_of_a_wall_whatever_it_is_told(robot):
    headlong = cruiser(forward=5, sensors={"energy": {"type": "energy"}})
    pilot, truth = rehearse(
        robot, write(headlong, items=FRUIT_AHEAD, size=[1.7, 1.7]), 11 if robot == "epuck" else 5
    )
    assert (events(pilot, "ate"), truth["visited"], truth["collisions"]) == (
        ["fruit"],
        ["fruit/0"],
        0,
    )
    assert truth["distance"] > 0.45 and pilot.velocity(np.inf).forward == 0


@pytest.mark.parametrize(("forward", "turn"), [(-1, 0), (-0.2, 0.3), (1, 0)])
def test_the_lds02s_blind_zone_hides_no_wall(forward, turn):
    room = write(cruiser(forward=forward, turn=turn), size=[1, 1])
    pilot, truth = rehearse("turtlebot3", room, 4, camera=None)
    assert truth["distance"] > 0.2 and truth["collisions"] == 0
    assert pilot.senses.samples["scan"].value.range_min == 0  # as its driver claims


def test_a_robot_that_believes_in_too_small_a_blind_zone_remembers_the_wall():
    def misinform(pilot, world):
        pilot.senses.radius = 0.124

    room = write(cruiser(forward=-1), size=[1, 1])
    pilot, truth = rehearse("turtlebot3", room, 5, each=misinform, camera=None)
    assert np.isnan(pilot.senses.samples["scan"].value.ranges[180]) and truth["collisions"] == 0


def test_what_was_eaten_is_ignored_for_a_while():
    still = cruiser(sensors={"energy": {"type": "energy"}})
    eating = {"reach": 0.5, "ignore_seconds": 1}
    pilot, _ = rehearse("turtlebot3", write(still, items=FRUIT_AHEAD), 2.9, eating=eating)
    assert pilot.brain.ate == {"fruit": 3}


@pytest.mark.parametrize("death", ["stop", "revive"])
def test_what_death_does(death):
    frail = cruiser(forward=0.2, sensors={"energy": {"type": "energy", "capacity": 100}})
    pilot, truth = rehearse("khepera4", write(frail), 3, death=death)
    assert events(pilot, "died") == ["exhaustion"] * (1 if death == "stop" else 2)
    assert (truth["distance"] > 0.4) == (death == "revive")


def test_roger_maps_a_room_and_reaches_by_trajectories():
    hands = []

    def follow(pilot, world):
        hands.append(world.bullet.bodies["roger"].transform_link_to_map("left_hand")[:2, 3])

    changes = {"world.objects": [{"at": [1, -1]}], "agents.roger.controller.goals": [[0.7, 0.6]]}
    pilot, truth = rehearse("crab", "crab", 12, changes, follow)
    assert truth["visited"] == ["object/0"] and len(events(pilot, "detected")) == 1
    assert events(pilot, "goal")[0].startswith("reached")
    assert np.linalg.norm(np.subtract(hands, (0.7, 0.6)), axis=1).min() < 0.02


@pytest.mark.parametrize(
    ("robot", "changes", "scenario", "message"),
    [
        ("turtlebot", {}, "forager", "did you mean 'turtlebot3'"),
        ("turtlebot3", {"scan": None}, "forager", "needs a `scan` or `ranges`"),
        ("turtlebot3", {"camera": None}, "forager", "'eye' needs a `camera` in the profile"),
        ("turtlebot3", {"scan.topic": "my scan"}, "forager", "scan.topic: found 'my scan'"),
        ("turtlebot3", {"odometry": "scan"}, "forager", "scan.topic and odometry are both 'scan'"),
        ("turtlebot3", {"limits.speed": -1}, "forager", "limits.speed: found -1"),
        ("turtlebot3", {}, "cells", "has no agent"),
        ("turtlebot3", {}, "crab", "roger"),
        ("crab", {"trajectories.0.joints": ["nek"]}, "crab", "did you mean 'neck'"),
        ("crab", {"topics": {"joint_states": "j"}}, "crab", "roger reads sensors/left_eye"),
    ],
)
def test_a_profile_that_does_not_fit_is_explained(robot, changes, scenario, message):
    with pytest.raises(InputError, match=message):
        Pilot(load_profile(robot, changes), load_scenario(scenario))


def test_a_newer_profile_says_so():
    Path("robot.yaml").write_text("format: 2")
    with pytest.raises(InputError, match="newer Animarium"):
        load_profile("robot.yaml")
