"""What a genome's bytes mean for a controller, and how a champion is written down."""

from typing import Any, Literal, Protocol

import numpy as np

from animarium.core.documents import parse_json
from animarium.core.errors import InputError, unknown
from animarium.core.settings import Settings, parse
from animarium.core.stage import PartSettings
from animarium.scenario.agents import AgentSettings
from animarium.scenario.evolution import EvolutionSettings
from animarium.scenario.input_file import InputFile

FORMAT = 1


class Encoding(Protocol):
    chromosomes: tuple[int, ...]
    """The length of each, in bytes."""
    replaces: str
    """The setting whose value in the scenario goes unused, if there is one."""
    barren: str
    """What to say if hardly any genome can live."""

    def controller(self, genome: bytes) -> PartSettings | None:
        """The settings that a genome stands for; None if it cannot live."""

    def champion(self, genome: bytes) -> dict[str, Any]:
        """The content of champion.json."""

    def read(self, champion: InputFile) -> bytes:
        """The inverse of `champion`."""


class SettingsChampion(Settings):
    format: Literal[1]
    controller: str
    settings: dict[str, float]
    evolved: dict[str, Any] = {}


class SettingsEncoding:
    """Numeric settings of any controller, each as 16 bits of Gray code between its bounds."""

    replaces = ""
    barren = "evolution.parameters: the controller accepts almost no values in these ranges"
    _LARGEST = 2**16 - 1

    def __init__(self, agent: AgentSettings, settings: EvolutionSettings) -> None:
        self._controller, self._bounds = agent.controller, settings.parameters
        self.chromosomes: tuple[int, ...] = (2 * len(self._bounds),)
        fields = type(agent.controller).model_fields
        numeric = [
            n for n, v in agent.controller if type(v) in (int, float) and not fields[n].frozen
        ]
        self._whole = {name for name in numeric if fields[name].annotation is int}
        for name, bounds in self._bounds.items():
            if name not in numeric:
                raise InputError(
                    f"evolution.parameters: {unknown('numeric setting', name, numeric)}"
                )
            for bound in bounds:
                try:
                    agent.controller.changed(**{name: bound})
                except InputError as error:
                    raise InputError(f"evolution.parameters.{error}") from None

    def _values(self, genome: bytes) -> dict[str, float]:
        codes = np.frombuffer(genome, ">u2").astype(np.int64)
        for shift in (1, 2, 4, 8):
            codes ^= codes >> shift
        values = {}
        for (name, (low, high)), code in zip(self._bounds.items(), codes.tolist(), strict=True):
            value = min(low + (high - low) * code / self._LARGEST, high)
            values[name] = round(value) if name in self._whole else value
        return values

    def controller(self, genome: bytes) -> PartSettings | None:
        try:
            return self._controller.changed(**self._values(genome))
        except InputError:  # a combination that the controller forbids
            return None

    def champion(self, genome: bytes) -> dict[str, Any]:
        values = self._values(genome)
        return {"format": FORMAT, "controller": self._controller.type, "settings": values}

    def read(self, champion: InputFile) -> bytes:
        document = parse_json(champion.text, champion.name)
        values = parse(SettingsChampion, document, champion.name).settings
        codes = []
        for name, (low, high) in self._bounds.items():
            value = values.get(name, getattr(self._controller, name))
            if not low <= value <= high:
                raise InputError(f"{champion.name}: {name}: found {value}; outside [{low}, {high}]")
            code = round((value - low) / (high - low) * self._LARGEST)
            codes.append(code ^ code >> 1)
        return np.array(codes, ">u2").tobytes()
