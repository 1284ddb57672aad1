"""This module defines the `evolution` section of a scenario."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from animarium.core.errors import brief
from animarium.core.settings import Fraction, Name, Settings
from animarium.scenario.genome_files import BrainFile
from animarium.scenario.input_file import CommandLineText, InputFile


class FitnessFunction(Settings):
    """This is written `FILE.py:FUNCTION`. The file travels to workers by content."""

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


class EvolutionSettings(Settings):
    agent: Name | None = None
    """This agent or group evolves. By default it is the first, with lone agents before groups."""
    opponent: Name | None = None
    """This agent or group evolves too, against the other's hall of fame."""
    algorithm: Literal["ga", "cma"] = "ga"
    sigma: float = Field(default=0.5, gt=0, le=1e6)
    """Real numbers start with this standard deviation."""
    mutation_sigma: float = Field(default=0.2, gt=0, le=1e6)
    """A mutation adds noise of this standard deviation to a real number."""
    generations: int = Field(default=100, ge=1, le=1_000_000)
    population: int = Field(default=100, ge=2, le=100_000)
    genes: int = Field(default=100, ge=1, le=1000)
    """The network's chromosome of `neuromodulated` has this many genes."""
    crossover: Fraction = 0.6
    mutation: Fraction = 0.006
    """Each bit flips with this chance."""
    elites: int = Field(default=20, ge=0)
    """This many of the best are copied unchanged. By default they are a fifth of all."""
    trials: int = Field(default=5, ge=1, le=1000)
    """Each genome meets this many layouts in a generation."""
    shared_layouts: bool = True
    """A generation's genomes all meet the same layouts."""
    lifetime: float = Field(default=300.0, gt=0, le=1e6)
    """A trial lasts at most this many simulated seconds."""
    physics: Literal["bullet", "planar"] = "planar"
    """Unless it is given, the scenario makes this `bullet` where planar physics cannot serve."""
    finalists: int = Field(default=10, ge=1)
    validation_trials: int = Field(default=10, ge=1, le=10_000)
    """The champion is the best of the last generation's finalists over this many layouts."""
    test_trials: int = Field(default=100, ge=1, le=10_000)
    """The champion is reported on this many unseen layouts."""
    fitness: FitnessFunction | None = None
    parameters: dict[str, tuple[float, float]] = Field(default={}, max_length=1000)
    """These numeric settings of the controller evolve, each between its two values."""
    start_from: BrainFile | None = None
    opponent_fitness: FitnessFunction | None = None
    opponent_parameters: dict[str, tuple[float, float]] = Field(default={}, max_length=1000)
    opponent_start_from: BrainFile | None = None

    @field_validator("agent", "opponent", mode="before")
    @classmethod
    def _one_name(cls, value: Any) -> Any:
        if isinstance(value, list):
            raise ValueError(
                f"found the list {brief(value)}; name one agent or group. To evolve two against "
                "each other, name the second as evolution.opponent"
            )
        return value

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
        if self.algorithm == "cma" and self.population < 4:
            raise ValueError(f"population: found {self.population}; `cma` needs 4 or more")
        if self.opponent and self.opponent == self.agent:
            raise ValueError(f"opponent: '{self.agent}' cannot be its own; name another")
        for key in ("opponent_fitness", "opponent_parameters", "opponent_start_from"):
            if getattr(self, key) and not self.opponent:
                raise ValueError(f"{key}: it needs `opponent`, the name of an agent or a group")
        for key in ("parameters", "opponent_parameters"):
            for name, (low, high) in getattr(self, key).items():
                if low >= high:
                    raise ValueError(f"{key}.{name}: found [{low}, {high}]; give [low, high]")
        return self
