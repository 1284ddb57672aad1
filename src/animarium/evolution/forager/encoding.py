"""The forager's genome, as the genetic algorithm handles it."""

import json
from typing import Any

from animarium.core.errors import InputError
from animarium.core.stage import PartSettings
from animarium.creatures.forager.controller import NeuromodulatedSettings, grow
from animarium.creatures.forager.genome import GENE_BYTES, MOTORS, PARAMETERS
from animarium.creatures.forager.genome_file import FORMAT, parse_genome
from animarium.creatures.forager.perception import eye_of, sense_names
from animarium.scenario.agents import AgentSettings
from animarium.scenario.evolution import EvolutionSettings
from animarium.scenario.input_file import InputFile


class NetworkEncoding:
    """The forager's two chromosomes. The network has as many afferents as the agent has senses."""

    replaces = "genome"
    barren = "evolution.genes: too few for this many senses; allow about eight per sense"

    def __init__(self, agent: AgentSettings, settings: EvolutionSettings) -> None:
        if not isinstance(agent.controller, NeuromodulatedSettings):
            raise InputError(
                f"evolution.parameters: the controller '{agent.controller.type}' has no genome, so "
                "name the settings to evolve, as {SETTING: [LOW, HIGH]}"
            )
        self._controller = agent.controller
        try:
            self.senses = sense_names(eye_of(agent.anatomy))
        except ValueError as error:
            raise InputError(f"agents.{agent.name}.controller: {error}") from None
        if settings.genes < len(self.senses) + MOTORS:
            raise InputError(
                f"evolution.genes: found {settings.genes}; {len(self.senses)} senses need more. "
                "About one gene in seven is a standard neuron"
            )
        self.chromosomes: tuple[int, ...] = (
            GENE_BYTES * len(PARAMETERS),
            GENE_BYTES * settings.genes,
        )

    def controller(self, genome: bytes) -> PartSettings | None:
        file = {"name": "champion.json", "text": json.dumps(self.champion(genome))}
        settings = self._controller.changed(genome=file)
        try:
            grow(settings)
        except ValueError:
            return None
        return settings

    def champion(self, genome: bytes) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "controller": "neuromodulated",
            "senses": list(self.senses),
            "parameters": genome[: self.chromosomes[0]].hex(),
            "network": genome[self.chromosomes[0] :].hex(),
        }

    def read(self, champion: InputFile) -> bytes:
        document = parse_genome(champion.text, champion.name)
        if document.senses != self.senses:
            raise InputError(
                f"{champion.name} has the senses {', '.join(document.senses)}, but this agent "
                f"has {', '.join(self.senses)}"
            )
        if len(document.chromosomes[1]) != self.chromosomes[1]:
            genes = len(document.genome.network)
            raise InputError(f"{champion.name} has {genes} genes; set evolution.genes to that")
        return b"".join(document.chromosomes)
