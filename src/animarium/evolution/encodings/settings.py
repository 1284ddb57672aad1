"""Any controller's numeric settings can be a genome."""

from typing import Any

import numpy as np

from animarium.core.documents import parse_json
from animarium.core.errors import InputError, brief, unknown
from animarium.core.kernels.base import Array, Mask
from animarium.core.settings import parse
from animarium.core.stage import PartSettings
from animarium.evolution.encodings.base import Encoding, Genome, Population
from animarium.runtime.engine.stages import Brains
from animarium.scenario.genome_files import FORMAT, SettingsGenome
from animarium.scenario.input_file import InputFile

LARGEST_CODE = 2**16 - 1


def is_numeric(value: Any) -> bool:
    """Return whether a setting is a number, or a list of numbers."""
    numbers = value if isinstance(value, list | tuple) else [value]
    return bool(numbers) and all(type(number) in (int, float) for number in numbers)


class SettingsEncoding(Encoding):
    """Each number is 16 bits of Gray code between its bounds, or a real with ±1 at its bounds.

    With no `bounds`, the genome is the controller's list of `weights` as they are.
    """

    replaces = ""
    barren = "evolution.parameters: the controller accepts almost no values in these ranges"

    def __init__(
        self, controller: PartSettings, bounds: dict[str, tuple[float, float]], real: bool
    ) -> None:
        super().__init__(controller)
        fields = type(controller).model_fields
        numeric = [n for n, value in controller if is_numeric(value) and not fields[n].frozen]
        for name in bounds:
            if name not in numeric:
                problem = unknown("numeric setting", name, numeric)
                if name in fields and fields[name].frozen:
                    problem = f"'{name}' is fixed at birth, so it cannot evolve; use --sweep for it"
                raise InputError(f"evolution.parameters: {problem}")
        self._shapes = {n: np.shape(getattr(controller, n)) for n in bounds or ["weights"]}
        self._whole = {name for name in bounds if fields[name].annotation is int}
        for name, bound in ((key, end) for key, ends in bounds.items() for end in ends):
            try:
                controller.changed(**{name: np.full(self._shapes[name], bound).tolist()})
            except InputError as error:
                raise InputError(f"evolution.parameters.{error}") from None
        self._sizes = [int(np.prod(shape)) for shape in self._shapes.values()]
        self._bounds = np.repeat(list(bounds.values()), self._sizes, 0).T if bounds else None
        self.real = real or not bounds
        self.chromosomes = (sum(self._sizes) * (1 if self.real else 2),)

    def _numbers(self, genome: Genome) -> Array:
        if self._bounds is None:
            return genome
        low, high = self._bounds
        if self.real:  # beyond ±1 it is reflected, so that a search meets no flat ground
            return np.asarray(np.minimum(low + (high - low) * abs((genome + 3) % 4 - 2) / 2, high))
        codes = np.frombuffer(genome.tobytes(), ">u2").astype(np.int64)
        for shift in (1, 2, 4, 8):
            codes ^= codes >> shift
        return np.asarray(np.minimum(low + (high - low) * codes / LARGEST_CODE, high))

    def _values(self, genome: Genome) -> dict[str, Any]:
        parts = np.split(self._numbers(genome), np.cumsum(self._sizes)[:-1])
        return {
            name: round(part.item()) if name in self._whole else part.reshape(shape).tolist()
            for (name, shape), part in zip(self._shapes.items(), parts, strict=True)
        }

    def controller(self, genome: Genome) -> PartSettings:
        return self.settings.changed(**self._values(genome))

    def viable(self, genomes: Population) -> Mask:
        viable = super().viable(genomes)
        for row, genome in enumerate(genomes):
            try:
                self.controller(genome)
            except InputError:  # the controller forbids this combination
                viable[row] = False
        return viable

    def brains(self, genomes: Population, chosen: Array) -> Brains:
        controllers = {row: self.controller(genomes[row]) for row in set(chosen.tolist())}
        return Brains([controllers[row] for row in chosen.tolist()])

    def champion(self, genome: Genome) -> dict[str, Any]:
        values = self._values(genome)
        return {"format": FORMAT, "controller": self.settings.type, "settings": values}

    def read(self, champion: InputFile) -> Genome:
        document = parse_json(champion.text, champion.name)
        given = dict(self.settings) | parse(SettingsGenome, document, champion.name).settings
        for name, shape in self._shapes.items():
            if not (is_numeric(given[name]) and np.shape(given[name]) == shape):
                wanted = f"a list of {shape[0]} numbers" if shape else "a number"
                raise InputError(
                    f"{champion.name}: {name}: found {brief(given[name])}; give {wanted}"
                )
        numbers = np.hstack([given[name] for name in self._shapes], dtype=float)
        if self._bounds is None:
            return np.asarray(numbers)
        low, high = self._bounds
        for at in np.flatnonzero(~((low <= numbers) & (numbers <= high))):
            name = np.repeat(list(self._shapes), self._sizes)[at]
            raise InputError(
                f"{champion.name}: {name}: found {numbers[at]}; outside [{low[at]}, {high[at]}]"
            )
        shares: Array = (numbers - low) / (high - low)
        if self.real:
            return np.asarray(2 * shares - 1)
        codes = np.rint(shares * LARGEST_CODE).astype(np.int64)
        return np.frombuffer((codes ^ codes >> 1).astype(">u2").tobytes(), np.uint8)
