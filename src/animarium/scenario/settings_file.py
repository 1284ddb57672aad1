"""A command can name a YAML file of settings: a shipped one, or the user's own."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic

from animarium.core import limits
from animarium.core.documents import parse_yaml, read_bytes
from animarium.core.errors import InputError, unknown
from animarium.core.resources import shipped
from animarium.core.settings import Model, Origin, check_version, parse
from animarium.scenario.overrides import apply_override


@dataclass(frozen=True)
class SettingsFiles(Generic[Model]):
    """This finds and reads the settings files of one kind."""

    model: type[Model]
    noun: str
    shipped_in: str

    def shipped(self) -> dict[str, Path]:
        return shipped(self.shipped_in, ".yaml")

    def find(self, name_or_path: str | Path) -> Path:
        own = self.shipped()
        path = own.get(str(name_or_path), Path(name_or_path))
        if not path.is_file():
            path = own.get(str(name_or_path).lower(), path)
        if path.is_dir():
            raise InputError(f"{path}: is a folder; name a YAML file, such as one in it")
        if not (path.is_file() or path.suffix or len(path.parts) > 1):
            raise InputError(unknown(self.noun, str(name_or_path), own) + ", or a YAML file")
        return path

    def read(self, name_or_path: str | Path, overrides: Mapping[str, Any] | None = None) -> Any:
        """Return a file's document, of which only the format has been checked."""
        source = str(name_or_path)
        document = parse_yaml(read_bytes(self.find(name_or_path), limits.YAML_BYTES), source)
        return self.overridden(document, source, overrides)

    def overridden(self, document: Any, source: str, overrides: Mapping[str, Any] | None) -> Any:
        check_version(self.model, document, source)
        for where, value in (overrides or {}).items():
            apply_override(document, where, value)
        return document

    def load(self, name_or_path: str | Path, overrides: Mapping[str, Any] | None = None) -> Model:
        """Return a file's checked settings. `overrides` maps `--set` paths to values."""
        document, folder = self.read(name_or_path, overrides), self.find(name_or_path).parent
        return parse(self.model, document, str(name_or_path), Origin(folder))
