"""This module holds what the environments share: their spaces, actions and default reward."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from animarium.core.compiled import compiled
from animarium.core.errors import InputError, RunError, brief
from animarium.core.kernels.base import Array
from animarium.core.signals import Signals

try:
    import gymnasium as gymnasium
    from gymnasium.spaces import Box
except ImportError:
    raise RunError("environments need Gymnasium: pip install gymnasium") from None

Vector = NDArray[np.float32]
Results = Mapping[str, Any]
Reward = Callable[[Results, Results], Any]

BOUND = 1e6
FAR = 100.0
"""An infinite reading, as of nothing in range, becomes this."""


def nourishment(before: Results, after: Results) -> Any:
    """Return one for each thing eaten, and minus one for poison."""
    meals = ((kind, count - before["ate"].get(kind, 0)) for kind, count in after["ate"].items())
    return sum((-count if kind == "poison" else count for kind, count in meals), 0 * after["alive"])


def observation_box(names: Sequence[str]) -> Any:
    return Box(-BOUND, BOUND, (len(names),))


def action_box(names: Sequence[str]) -> Any:
    return Box(-1, 1, (len(names),))


@compiled
def _bound(values: Array, bounded: Vector) -> None:
    for index, value in enumerate(values):
        within = min(max(value, -BOUND), BOUND) if math.isfinite(value) else 0.0
        bounded[index] = math.copysign(FAR, value) if math.isinf(value) else within


def bounded(values: Array) -> Vector:
    """Return readings as observations, which are finite."""
    observations = np.empty(values.shape, np.float32)
    _bound(values.ravel(), observations.ravel())
    return observations


def observe(percept: Signals, names: Sequence[str]) -> Vector:
    """Return a percept's observation. A value that the first percept had and this lacks is zero."""
    known = percept.columns()
    return bounded(np.array([known.get(name, 0.0) for name in names], float))


def checked_actions(actions: Any, names: Sequence[str], *rows: int) -> Array:
    """Return actions within ±1, or raise InputError if they do not fit."""
    shape = (*rows, len(names))
    try:
        values = np.asarray(actions, float)
    except (TypeError, ValueError):
        found = brief(actions)
    else:
        if values.shape == shape and np.isfinite(values).all():
            return values.clip(-1, 1)
        found = "NaN or Inf" if values.shape == shape else f"the shape {values.shape}, not {shape}"
    raise InputError(f"an action is a finite number for each of: {', '.join(names)}; found {found}")
