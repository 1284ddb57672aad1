"""The `body` of an agent is a shipped name, a URDF or a xacro file."""

from pathlib import Path
from typing import Any, Self

from pydantic import ValidationInfo, model_validator

from animarium.core.settings import Origin, Settings, parse
from animarium.robot import packages
from animarium.robot.description import Robot
from animarium.robot.urdf import parse_urdf
from animarium.robot.urdf_import import plain_urdf
from animarium.scenario.input_file import InputFile


class _Options(Settings):
    file: Any
    args: dict[str, bool | str] = {}
    """These arguments are passed to xacro."""
    wheels: tuple[str, str] | None = None
    """These name the left and right wheel joints."""


class BodyFile(InputFile):
    """This file always holds plain URDF. Xacro runs code, so only a file on disk is expanded."""

    shipped_as = ("urdf", ".urdf")

    @classmethod
    def resolve(cls, value: Any, info: ValidationInfo) -> Any:
        if isinstance(value, InputFile) or (isinstance(value, dict) and "text" in value):
            return value
        options = parse(_Options, value if isinstance(value, dict) else {"file": value}, "")
        file, folder = options.file, Origin.of(info).folder
        if isinstance(file, str) and file.startswith(packages.SCHEME) and folder is not None:
            file = str(packages.locate(file, folder).absolute())
        path = cls.path_of(file, info)
        arguments = {
            k: v if isinstance(v, str) else str(v).lower() for k, v in options.args.items()
        }
        name = Path(path.name.removesuffix(".xacro")).stem + ".urdf"
        return {"name": name, "text": plain_urdf(path, arguments, options.wheels)}

    @property
    def robot(self) -> Robot:
        return parse_urdf(self.text, self.name)

    @model_validator(mode="after")
    def _check(self) -> Self:
        parse_urdf(self.text, self.name)
        return self
