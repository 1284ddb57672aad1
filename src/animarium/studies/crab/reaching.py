"""Roger reaches for random goals, and is judged against the true room, which he only sees."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import ndimage

from animarium.api import simulate
from animarium.core.seeds import stream
from animarium.creatures.crab.kinematics import SIDES, Arm, measure
from animarium.creatures.crab.places import Capsule, clearance_of
from animarium.world.world import World

ROOM = {"world.objects": [{"count": 12, "in_view": True}], "agents.roger.controller.weigh": False}
ROOM_TO_PASS = 0.03
"""A goal is reachable if some way to it keeps this many metres from every object."""
GRID = 200
SECONDS_PER_GOAL = 25


class _Truth:
    """This models one arm among the true objects."""

    def __init__(self, arm: Arm, world: World) -> None:
        capsules: list[Capsule] = []
        for placed in world.objects.placed().values():
            points = [complex(x, y) for x, y in placed.outline.tolist()]
            capsules += [(points[i - 1], point, 0.0) for i, point in enumerate(points)]
        self._arm, self._clearance = arm, clearance_of(arm, capsules)
        axes = [np.linspace(lower, upper, GRID) for lower, upper in arm.limits]
        grid = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, 2)
        self._regions, _ = ndimage.label(self._clearance(grid).reshape(GRID, GRID) > ROOM_TO_PASS)

    def _region(self, angles: Any) -> int:
        lower, upper = self._arm.limits.T
        return int(
            self._regions[
                tuple(np.rint((angles - lower) / (upper - lower) * (GRID - 1)).astype(int))
            ]
        )

    def reaches(self, point: complex) -> bool:
        home = self._region(self._arm.rest)
        return any(self._region(angles) == home for angles in self._arm.inverse(point))

    def goes_straight(self, point: complex) -> bool:
        lines = [np.linspace(self._arm.rest, angles, 300) for angles in self._arm.inverse(point)]
        return any(self._clearance(line).min() > 0 for line in lines)


def _goals(world: World, seed: int, each: int) -> Iterator[tuple[str, complex]]:
    """Return as many goals with every straight joint path blocked as without, then two too far."""
    _, arms = measure(world.bodies["roger"].agent.body.robot)
    truths, random = [_Truth(arm, world) for arm in arms.values()], stream(seed, "goals")
    found: dict[str, list[complex]] = {"blocked": [], "open": []}
    for x, y in random.uniform(-1.2, 1.2, (4000, 2)).round(3).tolist():
        if any(truth.reaches(point := complex(x, y)) for truth in truths):
            found["open" if any(t.goes_straight(point) for t in truths) else "blocked"].append(
                point
            )
    for pair in list(zip(*found.values(), strict=False))[:each]:
        yield from zip(found, pair, strict=True)
    nearest = min(world.objects.placed().values(), key=lambda at: math.hypot(at.x, at.y))
    yield from (("unreachable", point) for point in (complex(nearest.x, nearest.y), 1.3 + 0j))


def reaching_trial(seed: int, each: int) -> list[dict[str, Any]]:
    with simulate("crab", seed=seed, overrides=ROOM) as sim:
        goals = list(_goals(sim.world, seed, each))
    changes = ROOM | {"agents.roger.controller.goals": [[p.real, p.imag] for _, p in goals]}
    rows: list[dict[str, Any]] = [
        {
            "seed": seed,
            "goal": kind,
            "x": p.real,
            "y": p.imag,
            "report": "",
            "error": math.inf,
            "touched": False,
        }
        for kind, p in goals
    ]
    seconds = 30 + SECONDS_PER_GOAL * len(goals)
    with simulate("crab", seed=seed, duration=seconds, overrides=changes) as sim:
        world, reported = sim.world, 0
        body = world.bullet.bodies["roger"]
        for _ in sim.steps():
            if world.contacts:  # on the way back it counts against the goal just left
                rows[reported - (world.bodies["roger"].behaviour == "retract")]["touched"] = True
            if len(reports := sim.events("goal")) > reported:
                hands = [body.transform_link_to_map(f"{side}_hand")[:2, 3] for side in SIDES]
                error = min(abs(complex(*hand) - goals[reported][1]) for hand in hands)
                rows[reported] |= {"report": reports[reported].detail.split()[0], "error": error}
                if (reported := reported + 1) == len(goals):
                    break
    return rows
