"""This module follows the shipped brain of `t_maze` through a life."""

from typing import NamedTuple

import numpy as np

from animarium.api import simulate
from animarium.core.kernels.base import Array

AGENT = "khepera"


class Choice(NamedTuple):
    time: float
    left: bool
    large: bool


class Life(NamedTuple):
    swap: float
    """The rewards changed places at this many seconds."""
    choices: list[Choice]
    times: Array
    modulation: Array
    weights: Array
    """These two have a row for each of `times`."""


def watch(plasticity: str, seed: int) -> Life:
    overrides = {f"agents.{AGENT}.controller.plasticity": plasticity}
    swap, choices, rows, ended = 0.0, [], [], False
    with simulate("t_maze", seed=seed, overrides=overrides) as simulation:
        for _ in simulation.steps():
            senses = simulation.signals(AGENT)["sensors/maze"].columns()
            if senses["end"] and not ended:
                left = simulation.pose(AGENT)[0] < 0
                choices.append(Choice(simulation.time, left, senses["reward"] == 1))
            ended = bool(senses["end"])
            if not simulation.summary()["rules"]["swap"]["by_time"]:
                swap = simulation.time
            weights = simulation.stage(AGENT).weights.flatten()
            rows.append((simulation.time, simulation.view(AGENT, "modulation").values, weights))
    return Life(swap, choices, *map(np.array, zip(*rows, strict=True)))


def changes_its_choice(plasticity: str, seed: int) -> bool:
    """Return whether it has found the large reward before the swap, and again by its life's end."""
    life = watch(plasticity, seed)
    before = [choice.large for choice in life.choices if choice.time <= life.swap][-3:]
    after = [choice.large for choice in life.choices if choice.time > life.swap][-3:]
    return before == after == [True] * 3
