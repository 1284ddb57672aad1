"""This module holds what every encoding has."""

import json
from typing import Any

import numpy as np

from animarium.core.kernels.base import Array, Mask
from animarium.core.stage import PartSettings
from animarium.runtime.engine.stages import Brains
from animarium.scenario.input_file import InputFile

Genome = Array
"""A genome is one row of bytes, or of real numbers."""
Population = Array
"""A population has a genome in each row."""


class Encoding:
    """A subclass sets `chromosomes`, and defines `champion` and `read`."""

    chromosomes: tuple[int, ...]
    """These are the lengths of a genome's parts, which cross over separately."""
    real = False
    """This says that a genome holds real numbers, and not bytes."""
    replaces = "genome"
    """The value that the scenario gives this setting goes unused."""
    barren = ""
    """This is the message for when hardly any genome can live."""

    def __init__(self, controller: PartSettings) -> None:
        self.settings = controller

    @property
    def length(self) -> int:
        return sum(self.chromosomes)

    def champion(self, genome: Genome) -> dict[str, Any]:
        """Return the content of a genome file."""
        raise NotImplementedError

    def read(self, champion: InputFile) -> Genome:
        """Undo `champion`, or raise InputError if the file does not fit."""
        raise NotImplementedError

    def viable(self, genomes: Population) -> Mask:
        """Return which of these genomes can live."""
        return np.ones(len(genomes), np.bool_)

    def controller(self, genome: Genome) -> PartSettings:
        """Return the settings that a viable genome stands for."""
        file = {"name": "champion.json", "text": json.dumps(self.champion(genome))}
        return self.settings.changed(genome=file)

    def brains(self, genomes: Population, chosen: Array) -> Brains:
        """Return the controllers of a batch, whose worlds have these rows of viable genomes."""
        return Brains([self.controller(genomes[0])], genomes[chosen])
