"""A network's genome is its weights."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from animarium.control.networks.base import NetworkSettings, other_senses, outputs_of
from animarium.core import registry
from animarium.core.errors import InputError
from animarium.evolution.encodings.base import Encoding, Genome
from animarium.scenario.agents import AgentSettings
from animarium.scenario.genome_files import FORMAT, parse_weights
from animarium.scenario.input_file import InputFile
from animarium.world.parts import unfit


class WeightsEncoding(Encoding):
    real = True

    def __init__(self, agent: AgentSettings, senses: Sequence[str]) -> None:
        super().__init__(settings := agent.controller)
        assert isinstance(settings, NetworkSettings)
        self.senses, self._outputs = tuple(senses), outputs_of(settings, agent.anatomy)
        network = registry.find("controller", settings.type)
        try:
            self.chromosomes = (network.checked_size(settings, len(senses), len(self._outputs)),)
        except (Exception, SystemExit) as error:
            raise unfit(f"agents.{agent.name}.controller", error) from None
        self._shape = settings.model_dump(mode="json", exclude={"type", "genome"})

    def champion(self, genome: Genome) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "controller": self.settings.type,
            "settings": self._shape,
            "senses": list(self.senses),
            "outputs": list(self._outputs),
            "weights": genome.tolist(),
        }

    def read(self, champion: InputFile) -> Genome:
        own = parse_weights(champion.text, champion.name)
        if sorted(own.senses) != sorted(self.senses):
            raise InputError(other_senses(champion.name, own.senses, self.senses))
        if own.senses != self.senses:
            raise InputError(
                f"{champion.name} has the same senses in another order; list the sensors as it "
                f"does: {', '.join(dict.fromkeys(name.partition('/')[0] for name in own.senses))}"
            )
        found = own.controller, own.outputs, len(own.weights)
        if found != (wanted := (self.settings.type, self._outputs, self.length)):
            told = [f"'{c}' with {n} weights for {', '.join(o)}" for c, o, n in (found, wanted)]
            raise InputError(f"{champion.name} holds {told[0]}, and this agent has {told[1]}")
        return np.array(own.weights)
