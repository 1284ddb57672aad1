"""This module holds the base of every schema, and turns a schema's complaint into one message."""

import re
import typing
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from animarium.core.documents import check_format
from animarium.core.errors import InputError, brief, suggestion, unknown

Model = TypeVar("Model", bound=BaseModel)
_NAME = r"[a-z][a-z0-9_]{0,63}"


def check_name(name: str) -> str:
    if not re.fullmatch(_NAME, name):
        meant = re.sub(r"[ -]+", "_", name.strip().lower())
        hint = suggestion(meant, [meant] if re.fullmatch(_NAME, meant) else [])
        raise ValueError(
            f"found {brief(name)}{hint}; a name is a lower-case letter, then up to 63 lower-case "
            "letters, digits or underscores"
        )
    return name


def _refuse_truth(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"found {str(value).lower()}; should be a number")
    return value


def lower_keys(given: Any) -> Any:
    """Return a mapping with its names in lower case, unless two would then be the same."""
    if not isinstance(given, dict):
        return given
    spellings: dict[Any, Any] = {}
    for key in given:
        first = spellings.setdefault(key.lower() if isinstance(key, str) else key, key)
        if first != key:
            raise ValueError(f"{brief(first)} and {brief(key)} differ only in case; rename one")
    return {name: given[key] for name, key in spellings.items()}


def as_spelt(given: Any, accepted: Iterable[Any]) -> Any:
    """Return the accepted word that differs from a given one only in case, or else that itself."""
    if not isinstance(given, str) or given in (words := list(accepted)):
        return given
    return next((w for w in words if isinstance(w, str) and w.lower() == given.lower()), given)


Name = Annotated[str, AfterValidator(lambda name: check_name(name.lower()))]
"""A name may be given in any letter case, and is kept in lower case."""
Label = Annotated[
    str, BeforeValidator(lambda text: "" if text is None else text), Field(max_length=1000)
]
Coordinate = Annotated[float, BeforeValidator(_refuse_truth), Field(ge=-1e4, le=1e4)]
Length = Annotated[float, BeforeValidator(_refuse_truth), Field(gt=0, le=1e4)]
Fraction = Annotated[float, BeforeValidator(_refuse_truth), Field(ge=0, le=1)]


class Settings(BaseModel):
    """Settings are immutable and finite, and refuse unknown keys."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True
    )

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, data: Any) -> Any:
        if isinstance(data, dict):
            for key, value in data.items():
                if key not in cls.model_fields:
                    raise ValueError(unknown("key", key, cls.model_fields))
                if isinstance(value, bool) and not _admits_truth(cls.model_fields[key].annotation):
                    raise ValueError(f"{key}: found {str(value).lower()}, which it cannot be")
                if isinstance(value, dict) and _is_by_name(cls, key):
                    data = data | {key: lower_keys(value)}
                elif isinstance(value, str) and (words := _words_of(cls, key)):
                    data = data | {key: as_spelt(value, words)}
        return data

    def changed(self, **changes: Any) -> Self:
        """Return a copy with some fields replaced and checked."""
        return parse(type(self), dict(self) | changes, "")

    def document(self) -> dict[str, Any]:
        """Return plain data, with the content of every file in place of its path."""
        return self.model_dump(mode="json")


@cache
def _is_by_name(model: type[Settings], key: str) -> bool:
    return typing.get_args(model.model_fields[key].annotation)[:1] == (Name,)


@cache
def _words_of(model: type[Settings], key: str) -> tuple[Any, ...]:
    """Return the words of a field that is a choice among some."""
    annotation = model.model_fields[key].annotation
    choices = (annotation, *typing.get_args(annotation))
    return tuple(w for c in choices if typing.get_origin(c) is Literal for w in typing.get_args(c))


def _admits_truth(annotation: Any) -> bool:
    return annotation in (bool, Any, True) or any(map(_admits_truth, typing.get_args(annotation)))


def over_defaults(defaults: Mapping[str, Mapping[str, Any]], given: Any) -> Any:
    """Complete each named entry by the default of its name. Other input is left alone."""
    if not isinstance(given, dict):
        return given
    return dict(defaults) | {
        name: {**defaults.get(name, {}), **entry} if isinstance(entry, dict) else entry
        for name, entry in lower_keys(given).items()
    }


@dataclass(frozen=True)
class Origin:
    """An origin says where a document came from, which decides what it may refer to."""

    folder: Path | None = None
    """The document's paths are relative to this. Without a folder it may not name a file."""
    known_types: frozenset[str] = frozenset()
    """The document may use these `module:Class` types although it has no folder."""

    @staticmethod
    def of(info: ValidationInfo) -> "Origin":
        return info.context if isinstance(info.context, Origin) else Origin()


def check_version(model: type[BaseModel], data: Any, source: str) -> None:
    """Refuse a document whose `format` is not among the numbers that the model reads."""
    field = model.model_fields.get("format")
    if field and 1 in (numbers := typing.get_args(field.annotation)):
        check_format(data, source, max(numbers))


def parse(model: type[Model], data: Any, source: str, origin: Origin | None = None) -> Model:
    """Validate, or raise the first problem with its file, field and what is accepted."""
    check_version(model, data, source)
    try:
        return model.model_validate(data, context=origin)
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "value_error":
            problem = str(first["ctx"]["error"])
        elif first["type"] == "missing":
            problem = "missing, and it has no default"
        elif first["type"] == "literal_error":
            hint = suggestion(first["input"], re.findall(r"'(.*?)'", first["ctx"]["expected"]))
            problem = f"found {brief(first['input'])}{hint}; should be {first['ctx']['expected']}"
        elif first["type"] in ("model_type", "dict_type"):
            problem = f"found {brief(first['input'])}; should be a mapping of keys to values"
        else:
            wanted = first["msg"].removeprefix("Input ").replace(" after validation", "")
            wanted = wanted.replace("Tuple", "List").replace("tuple", "list")
            problem = f"found {brief(first['input'])}; {wanted[0].lower()}{wanted[1:]}"
        parts = (source, _field_path(first["loc"], data), problem)
        raise InputError(": ".join(part for part in parts if part)) from None


def _field_path(location: tuple[int | str, ...], data: Any) -> str:
    """Return a location as `--set` spells it, with list entries called by their names."""
    steps = []
    for step in location:
        try:
            data = data[step]
        except (LookupError, TypeError):
            data = None
        named = isinstance(step, int) and isinstance(data, dict) and data.get("name")
        if not (isinstance(step, str) and "[" in step):  # pydantic's label for a union's branch
            steps.append(str(named or step))
    return ".".join(steps)
