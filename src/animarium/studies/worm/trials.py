"""These trials run the worm's scenarios, and measure its grips, loops and torques."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from animarium.api import simulate
from animarium.creatures.worm.settings import WormSettings

BLIND = {"agents.worm.sensors": {"head_eye": None, "tail_eye": None}}
LOOPED = {"agents.worm.body": "worm_loop"}


def worm_trial(scenario: str, seed: int, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Run the worm until it says that it has arrived or cannot. Lengths are in metres."""
    with simulate(scenario, seed=seed, overrides=changes) as sim:
        world, agent = sim.world, sim.world.bodies["worm"].agent
        body, start = world.bullet.bodies["worm"], float(world.bodies["worm"].pose[0])
        assert isinstance(agent.controller, WormSettings)
        gripped_at, drift, gap, torques = dict[str, Any](), 0.0, 0.0, []

        def place(link: str) -> Any:
            return body.transform_link_to_map(link)[:3, 3]

        for _ in sim.steps():
            for link in agent.controller.effectors:
                if world.bullet.grips.held("worm", link):
                    drift = max(
                        drift, math.dist(gripped_at.setdefault(link, place(link)), place(link))
                    )
                else:
                    gripped_at.pop(link, None)
            gap = max([gap, *(math.dist(*map(place, ends)) for ends in body.robot.loops)])
            torques.append(body.motors.measure().effort)
            if sim.events("goal"):
                break
        travelled = float(world.bodies["worm"].pose[0]) - start
        heights = [box.centre[2] + box.size[2] / 2 for box in world.obstacles.values()]
        heights += [
            float(field.heights[:, field.heights.shape[1] // 2].max())
            for field in world.heightfields
        ]
        limits = [joint.max_effort for joint in body.robot.moving_joints]
        return {
            "seed": seed,
            "reached": travelled > agent.controller.goal - 0.02,
            "seconds": world.time,
            "travelled": travelled,
            "height": max(heights, default=0.0),
            "grip_drift": drift,
            "loop_gap": gap,
            "saturated": float(np.mean(np.abs(torques) >= limits)),
        }
