"""This module loads a scenario with overrides, and writes one that repeats a run."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from animarium.core.documents import dump_yaml
from animarium.core.errors import InputError, unknown
from animarium.core.settings import Origin, as_spelt, parse
from animarium.core.storage import write_atomically
from animarium.scenario.input_file import InputFolder
from animarium.scenario.own_code import own_sources
from animarium.scenario.schema import Scenario
from animarium.scenario.settings_file import SettingsFiles

_FILES = SettingsFiles(Scenario, "scenario", "config/scenarios")
shipped_scenarios, scenario_document, load_scenario = _FILES.shipped, _FILES.read, _FILES.load


def sent_scenario(
    scenario: str | dict[str, Any], overrides: Mapping[str, Any], origin: Origin
) -> Scenario:
    """Read a request's scenario, which may be a shipped name or a document but never a path."""
    scenario = as_spelt(scenario, shipped_scenarios())
    if isinstance(scenario, str) and scenario not in shipped_scenarios():
        raise InputError(unknown("scenario", scenario, shipped_scenarios()))
    document = _FILES.read(scenario) if isinstance(scenario, str) else scenario
    return parse(Scenario, _FILES.overridden(document, "scenario", overrides), "scenario", origin)


def physics_of(name_or_path: str | Path, overrides: Mapping[str, Any]) -> Any:
    """Return the physics that a file asks for, even if the rest of it is not valid."""
    world = _FILES.read(name_or_path, overrides).get("world")
    return world.get("physics") if isinstance(world, dict) else None


def write_scenario(scenario: Scenario, folder: Path) -> None:
    """Write scenario.yaml with every default filled in, and the files it names under inputs/."""
    inputs = InputFolder()
    for name, text in own_sources(scenario.own_types).items():
        inputs.keep(name, text)
    document = scenario.model_dump(mode="json", context=inputs)
    for path, text in inputs.files.items():
        write_atomically(folder / path, text)
    write_atomically(folder / "scenario.yaml", dump_yaml(document))
