"""The forager's genome is two chromosomes of bytes."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from animarium.control.networks.base import other_senses
from animarium.control.reflex import OBSTACLE_NAMES
from animarium.core.errors import InputError
from animarium.core.kernels.base import Array, Mask
from animarium.creatures.forager.controller import SPLIT, NeuromodulatedSettings
from animarium.creatures.forager.genome import GENE_BYTES, MOTORS, as_genes, count_neurons
from animarium.creatures.forager.genome_file import FORMAT, parse_genome
from animarium.creatures.forager.perception import added_sensors, sense_names
from animarium.evolution.encodings.base import Encoding, Genome, Population
from animarium.runtime.engine.stages import Brains
from animarium.scenario.agents import AgentSettings
from animarium.scenario.input_file import InputFile


class ChromosomeEncoding(Encoding):
    """The network has an afferent neuron for each of the paper's senses, and for each added one."""

    barren = "evolution.genes: too few for this many senses; allow about eight per sense"

    @staticmethod
    def fits(agent: AgentSettings) -> bool:
        return isinstance(agent.controller, NeuromodulatedSettings)

    def __init__(
        self, agent: AgentSettings, percept: Callable[[AgentSettings], Sequence[str]], genes: int
    ) -> None:
        super().__init__(agent.controller)
        try:
            self._papers = sense_names(agent.anatomy)
        except ValueError as error:
            raise InputError(f"agents.{agent.name}.controller: {error}") from None
        offered = percept(agent) if added_sensors(agent.anatomy) else ()
        added = (name for name in offered if name not in (*self._papers, *OBSTACLE_NAMES))
        self.senses = (*self._papers, *added)
        self.chromosomes = GENE_BYTES * SPLIT, GENE_BYTES * genes

    def viable(self, genomes: Population) -> Mask:
        return count_neurons(as_genes(genomes)[:, SPLIT:])[1] >= len(self.senses) + MOTORS

    def brains(self, genomes: Population, chosen: Array) -> Brains:
        return Brains([self.controller(genomes[0])], as_genes(genomes)[chosen])

    def champion(self, genome: Genome) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "controller": "neuromodulated",
            "senses": list(self.senses),
            "parameters": genome[: self.chromosomes[0]].tobytes().hex(),
            "network": genome[self.chromosomes[0] :].tobytes().hex(),
        }

    def read(self, champion: InputFile) -> Genome:
        """Return a founder. One with only the paper's senses passes that on to its descendants."""
        document = parse_genome(champion.text, champion.name)
        if document.senses not in (self.senses, self._papers):
            raise InputError(other_senses(champion.name, document.senses, self.senses))
        if len(document.chromosomes[1]) != self.chromosomes[1]:
            genes = len(document.genome.network)
            raise InputError(f"{champion.name} has {genes} genes; set evolution.genes to that")
        self.senses = document.senses
        return np.frombuffer(b"".join(document.chromosomes), np.uint8)
