"""A genome file holds what evolution found for a controller: its weights, or its settings."""

from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationInfo, model_validator

from animarium.core import limits
from animarium.core.documents import parse_json
from animarium.core.errors import InputError
from animarium.core.settings import Settings, parse
from animarium.scenario.input_file import InputFile

FORMAT = 1
LARGEST_WEIGHT = 1e12
"""No sum of weights up to this size can overflow."""


class SettingsGenome(Settings):
    """These evolved settings replace the scenario's."""

    format: Literal[1]
    controller: str
    settings: dict[str, Any]
    evolved: dict[str, Any] = {}
    """This records how the genome was evolved. No code reads it."""


class WeightsGenome(SettingsGenome):
    """These are a network's weights. Its `settings` apply wherever the scenario gives none."""

    senses: tuple[str, ...]
    outputs: tuple[str, ...]
    weights: tuple[Annotated[float, Field(ge=-LARGEST_WEIGHT, le=LARGEST_WEIGHT)], ...] = Field(
        max_length=limits.WEIGHTS
    )


@lru_cache(maxsize=64)
def _document(text: str, source: str) -> Any:
    return parse_json(text, source)


@lru_cache(maxsize=64)
def parse_weights(text: str, source: str) -> WeightsGenome:
    return parse(WeightsGenome, _document(text, source), source)


class BrainFile(InputFile):
    """This file is a genome of any kind."""

    shipped_as = ("config/brains", ".json")


class WeightsFile(BrainFile):
    @property
    def content(self) -> WeightsGenome:
        return parse_weights(self.text, self.name)

    @model_validator(mode="after")
    def _check(self) -> Self:
        parse_weights(self.text, self.name)
        return self


def with_genome(controller: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
    """Return a controller's document with the settings that its `genome` file holds."""
    try:
        file = BrainFile.model_validate(controller.get("genome"), context=info.context)
        document = _document(file.text, file.name)
    except ValueError:
        return controller  # it has no such file, or the controller's own check will say why not
    if not (isinstance(document, dict) and "controller" in document and "format" in document):
        return controller
    if str(wanted := document["controller"]).lower() != str(controller.get("type")).lower():
        raise InputError(
            f"controller.genome: {file.name} is a genome for the controller '{wanted}', and this "
            f"one is '{controller.get('type')}'; change the type, or leave out the genome"
        )
    if "weights" in document:
        return parse_weights(file.text, file.name).settings | controller
    if "settings" not in document:
        return controller
    rest = {key: value for key, value in controller.items() if key != "genome"}
    return rest | parse(SettingsGenome, document, file.name).settings
