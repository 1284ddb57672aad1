"""A file that a scenario names is read once, and from then on travels by content."""

import re
from pathlib import Path
from typing import Any, ClassVar

from pydantic import (
    SerializationInfo,
    ValidationInfo,
    field_validator,
    model_serializer,
    model_validator,
)

from animarium.core.documents import read_text
from animarium.core.errors import brief, suggestion
from animarium.core.resources import shipped
from animarium.core.settings import Origin, Settings


class CommandLineText(str):
    """This text was typed on the command line, so a path in it starts at the working directory."""

    __slots__ = ()


class InputFile(Settings):
    """A file is given as a path, as the name of a shipped one, or as `{name: ..., text: ...}`."""

    shipped_as: ClassVar[tuple[str, str] | None] = None
    """The shipped files of this kind have this folder and suffix."""

    name: str
    text: str

    @model_validator(mode="before")
    @classmethod
    def _read(cls, value: Any, info: ValidationInfo) -> Any:
        return cls.resolve(value, info)

    @classmethod
    def resolve(cls, value: Any, info: ValidationInfo) -> Any:
        if isinstance(value, dict | InputFile):
            return value
        path = cls.path_of(value, info)
        return {"name": path.name, "text": read_text(path)}

    @classmethod
    def path_of(cls, value: Any, info: ValidationInfo) -> Path:
        if not isinstance(value, str):
            raise ValueError(f"found {brief(value)}; should be the path of a file")
        own = shipped(*cls.shipped_as) if cls.shipped_as else {}
        if value in own:
            return own[value]
        here = Origin.of(info).folder
        if value.lower() in own and not (here and (here / value).is_file()):
            return own[value.lower()]
        others = f", or one of the shipped: {', '.join(own)}" if own else ""
        folder = Origin.of(info).folder
        if folder is None:
            raise ValueError(
                f"found {brief(value)}; a request cannot name a file. Send "
                f"{{name: ..., text: ...}}{others}"
            )
        path = (Path() if isinstance(value, CommandLineText) else folder) / Path(value).expanduser()
        if not path.is_file():
            beside = [other.name for other in path.parent.glob("*") if other.is_file()]
            hint = suggestion(path.name, [*own, *beside])
            raise ValueError(
                f"no file {brief(str(path))}{hint}; accepted: an existing file{others}"
            )
        return path

    @field_validator("name")
    @classmethod
    def _plain_name(cls, name: str) -> str:
        """The name becomes a file's name in a run folder."""
        return re.sub(r"[/\\\x00-\x1f]", "_", name).lstrip(".")[-100:] or "input"

    @model_serializer
    def _write(self, info: SerializationInfo) -> str | dict[str, str]:
        if isinstance(info.context, InputFolder):
            return info.context.keep(self.name, self.text)
        return {"name": self.name, "text": self.text}


class InputFolder:
    """This collects files as a scenario is written out, and answers with their relative paths."""

    def __init__(self) -> None:
        self.files: dict[str, str] = {}

    def keep(self, name: str, text: str) -> str:
        path, copy = f"inputs/{name}", 1
        while self.files.setdefault(path, text) != text:
            copy += 1
            path = f"inputs/{copy}/{name}"
        return path
