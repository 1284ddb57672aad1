"""The `evolution` section of a scenario."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, ValidationInfo, model_validator

from animarium.core.settings import Fraction, Name, Settings
from animarium.scenario.input_file import CommandLineText, InputFile


class FitnessFunction(Settings):
    """Written `FILE.py:FUNCTION`. The file travels by content, so a cluster needs no copy."""

    file: InputFile
    function: str

    @model_validator(mode="before")
    @classmethod
    def _split(cls, value: Any, info: ValidationInfo) -> Any:
        if not isinstance(value, str):
            return value
        path, _, function = value.rpartition(":")
        if Path(path).suffix != ".py" or not function.isidentifier():
            raise ValueError(f"found '{value}'; should be FILE.py:FUNCTION")
        typed = isinstance(value, CommandLineText)
        return {"file": CommandLineText(path) if typed else path, "function": function}


class ChampionFile(InputFile):
    shipped_as = ("config/brains", ".json")


class EvolutionSettings(Settings):
    agent: Name | None = None
    """Whose controller evolves. By default the first agent's."""
    generations: int = Field(default=100, ge=1, le=1_000_000)
    population: int = Field(default=100, ge=2, le=100_000)
    genes: int = Field(default=100, ge=1, le=1000)
    """The length of a network's chromosome."""
    crossover: Fraction = 0.6
    mutation: Fraction = 0.006
    """Per bit."""
    elites: int = Field(default=20, ge=0)
    """The best genomes, copied unchanged. A fifth of the population unless given."""
    trials: int = Field(default=5, ge=1, le=1000)
    """Layouts per genome and generation."""
    shared_layouts: bool = True
    """A generation's genomes all meet the same layouts."""
    lifetime: float = Field(default=300.0, gt=0, le=1e6)
    """The longest trial, in simulated seconds."""
    physics: Literal["bullet", "planar"] = "planar"
    finalists: int = Field(default=10, ge=1)
    validation_trials: int = Field(default=10, ge=1, le=10_000)
    """The champion is the best of the last generation's finalists over this many layouts."""
    test_trials: int = Field(default=100, ge=1, le=10_000)
    """Unseen layouts on which the champion is reported."""
    fitness: FitnessFunction | None = None
    parameters: dict[str, tuple[float, float]] = Field(default={}, max_length=1000)
    """Numeric settings of the controller to evolve, each with its lowest and highest value."""
    start_from: ChampionFile | None = None

    @model_validator(mode="before")
    @classmethod
    def _scale_elites(cls, data: Any) -> Any:
        if isinstance(data, dict) and isinstance(size := data.get("population"), int | float):
            return {"elites": max(size // 5, 0), **data}
        return data

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.elites >= self.population:
            raise ValueError(f"elites: found {self.elites}; should be less than the population")
        for name, (low, high) in self.parameters.items():
            if low >= high:
                raise ValueError(f"parameters.{name}: found [{low}, {high}]; give [low, high]")
        return self
