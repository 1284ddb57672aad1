"""A body's results say how it has fared, for summary.json and for fitness functions."""

from typing import Any

import numpy as np

from animarium.core.kernels.base import Array, Indices
from animarium.world.arrays import WorldArrays
from animarium.world.body import Body


def result_arrays(worlds: WorldArrays, bodies: Indices) -> dict[str, Any]:
    """Return the results that every body has, each as an array with an entry per body."""
    alive, meals = worlds.alive[bodies], worlds.ate[bodies].T
    listed = dict.fromkeys(item.kind for item in worlds.settings.items)
    listed |= {worlds.kinds[kind]: None for kind in np.flatnonzero(meals.any(axis=1))}
    end: Array = np.where(alive, worlds.tick[bodies // len(worlds.agents)], worlds.died[bodies])
    return {
        "alive": alive,
        "lifespan": (end - worlds.born[bodies]) / worlds.settings.rate,
        "distance": worlds.distance[bodies],
        "ate": {kind: meals[worlds.kinds.index(kind)] for kind in listed},
        "collisions": worlds.collisions[bodies],
        "pose": worlds.pose[bodies, :3],
    }


def body_results(worlds: WorldArrays, bodies: Indices) -> list[dict[str, Any]]:
    """Return the results that every body has. `ate` lists the scenario's kinds, and any eaten."""
    listed = dict.fromkeys((item.kind for item in worlds.settings.items), 0)
    arrays = result_arrays(worlds, bodies) | {"ate": worlds.ate[bodies]}
    rows = zip(*(array.tolist() for array in arrays.values()), strict=True)
    lives: list[dict[str, Any]] = [dict(zip(arrays, row, strict=True), goals=[]) for row in rows]
    for life in lives:
        life["ate"] = listed | {k: n for k, n in zip(worlds.kinds, life["ate"], strict=True) if n}
    return lives


def own_results(body: Body, ate: dict[str, int]) -> dict[str, Any]:
    """Return the results that are not in the arrays: its other meals, its goals and its visits."""
    visited = {"visited": sorted(body.visited)} if body.visited else {}
    fell = {"fell": True} if body.fell else {}
    return {"ate": ate | body.other_meals, "goals": list(body.goals), **visited, **fell}
