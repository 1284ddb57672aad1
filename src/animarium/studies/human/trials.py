"""These trials run `human`, and measure how he walks."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from animarium.api import simulate
from animarium.scenario.world import GRAVITY

CONTROLLER = "agents.human.controller"
LOADED = 0.1
"""A foot is loaded when it bears this share of the weight."""
LONGEST = 60
"""He has this many seconds for a course."""
SETTLED = 2.5
"""He is in his stride this many seconds after birth."""


def course_trial(seed: int, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Run a course up to his last goal, or to the first thing that he touches."""
    with simulate("human", seed=seed, duration=LONGEST, overrides=changes) as sim:
        goals = len(sim.stage("human").settings.goals)
        for _ in sim.steps():
            if sim.events("collided") or len(sim.events("goal")) == goals:
                break
        world, settings = sim.world, sim.stage("human").settings
        start = world.bodies["human"].agent.pose
        assert start != "random"
        miss = math.dist(world.bodies["human"].pose[:2], np.add(start[:2], settings.goals[-1]))
        ducks = [float(d.split()[1]) for *_, d in sim.events("warp") if d.startswith("duck")]
        boxes = list(world.obstacles.values())
        return {
            "seed": seed,
            "reached": [d.split()[0] for *_, d in sim.events("goal")] == ["reached"] * goals
            and miss < 0.5,
            "hit": next((name for *_, name in sim.events("collided")), ""),
            "bar": next((box.at[2] for box in boxes if len(box.at) == 3), ""),
            "hurdle": next((box.size[2] for box in boxes if len(box.at) == 2), ""),
            "duck": max(ducks, default=0.0),
            "seconds": world.time,
        }


def level_trial(changes: Mapping[str, Any], seconds: float = 8) -> dict[str, float]:
    """Measure him as he walks straight on open ground."""
    open_ground: dict[str, Any] = {
        "world.terrain": [],
        "world.size": [60, 6],
        "agents.human.pose": [-25, 0, 0],
    }
    open_ground |= {f"{CONTROLLER}.goals": [[50, 0]], f"{CONTROLLER}.runs": False}
    with simulate(
        "human", seed=0, duration=SETTLED + seconds, overrides=open_ground | dict(changes)
    ) as sim:
        sim.step(SETTLED)
        world, controller = sim.world, sim.stage("human")
        body, start = world.bullet.bodies["human"], float(world.bodies["human"].pose[0])
        weight, errors, carried, guided, uprights = GRAVITY * body.robot.mass, [], [], [], []
        slips = {foot: _Slip() for foot in ("l_ankle", "r_ankle")}
        joints = body.motors.measure()
        for _ in sim.steps():
            if (world.tick - 1) % (world.settings.rate // controller.settings.rate) == 0:
                errors.append(
                    np.subtract([controller.targets[j] for j in joints.names], joints.position)
                )
            joints, touches = body.motors.measure(), world.bullet.touches("human")
            carried.append(sum(touch.force for touch in touches if touch.link in slips) / weight)
            guided.append(math.hypot(*body.wrench[:3]) / weight)
            uprights.append(body.transform_link_to_map("torso")[2, 2])
            for foot, slip in slips.items():
                points = [(*t.point, t.force / weight) for t in touches if t.link == foot]
                slip.follow(body.transform_link_to_map(foot), np.reshape(points, (-1, 4)))
        steps = [metres for slip in slips.values() for metres in slip.steps] or [math.inf]
        by_joint = np.degrees(np.sqrt(np.mean(np.square(errors), axis=0)))
        return {
            "speed": float(world.bodies["human"].pose[0] - start) / seconds,
            "joint_rms_degrees": float(np.sqrt(np.mean(by_joint**2))),
            "worst_joint_rms_degrees": float(by_joint.max()),
            "mean_slip": float(np.mean(steps)),
            "worst_slip": max(steps),
            "weight_on_feet": float(np.mean(carried)),
            "guide_over_weight": float(np.mean(guided)),
            "worst_lean_degrees": math.degrees(math.acos(min(uprights))),
        }


class _Slip:
    """This measures how far a foot's points slide between two swings, weighted by their load."""

    def __init__(self) -> None:
        self.steps: list[float] = []
        self._sole: Any = None
        self._metres, self._in_air = 0.0, 0

    def follow(self, sole: Any, points: Any) -> None:
        """Take in one step's contact points, as rows of x, y, z and load."""
        self._in_air = 0 if len(points) else self._in_air + 1
        if self._sole is not None and points[:, 3].sum() > LOADED:
            on_foot = (points[:, :3] - self._sole[:3, 3]) @ self._sole[:3, :3]
            slid = np.hypot(*(on_foot @ sole[:3, :3].T + sole[:3, 3] - points[:, :3])[:, :2].T)
            self._metres += float(np.average(slid, weights=points[:, 3]))
        if self._in_air == 48 and self._metres:  # a fifth of a second
            self.steps.append(self._metres)
            self._metres = 0.0
        self._sole = sole
