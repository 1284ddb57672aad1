"""The `body` of an agent is a shipped name, a URDF or a xacro file."""

from pathlib import Path
from typing import Any, Self

from pydantic import ValidationInfo, model_validator

from animarium.core.documents import read_text
from animarium.core.settings import Origin, parse
from animarium.robot.description import Robot
from animarium.robot.importing.packages import SCHEME, Locator
from animarium.robot.importing.urdf import NO_WHEELS, BodyOptions, plain_urdf
from animarium.robot.urdf import parse_urdf
from animarium.scenario.input_file import InputFile


class _Options(BodyOptions):
    file: Any


class BodyFile(InputFile):
    """This file always holds plain URDF. Xacro runs code, so only a file on disk is expanded."""

    shipped_as = ("urdf", ".urdf")

    @classmethod
    def resolve(cls, value: Any, info: ValidationInfo) -> Any:
        if isinstance(value, InputFile) or (isinstance(value, dict) and "text" in value):
            return value
        options = parse(_Options, value if isinstance(value, dict) else {"file": value}, "")
        file, folder = options.file, Origin.of(info).folder
        if isinstance(file, str) and file.startswith(SCHEME) and folder is not None:
            file = str(Locator(folder).locate(file).absolute())
        path = cls.path_of(file, info)
        name = Path(path.name.removesuffix(".xacro")).stem + ".urdf"
        # What a run folder keeps is complete already, and must go on meaning what it did.
        kept = folder and str(value).startswith("inputs/") and (folder / "scenario.yaml").is_file()
        return {"name": name, "text": read_text(path) if kept else plain_urdf(path, options)}

    @property
    def robot(self) -> Robot:
        return parse_urdf(self.text, self.name)

    @property
    def fixed_by_default(self) -> bool:
        """This is true if it is fixed only because it has no wheels."""
        return f'<anchored because="{NO_WHEELS}"' in self.text

    @model_validator(mode="after")
    def _check(self) -> Self:
        parse_urdf(self.text, self.name)
        return self
