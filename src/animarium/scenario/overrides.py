"""`--set PATH=VALUE` changes a scenario document before it is validated."""

from collections.abc import Iterable, Mapping
from typing import Any

from animarium.core import limits
from animarium.core.documents import parse_yaml
from animarium.core.errors import InputError, unknown
from animarium.core.settings import as_spelt
from animarium.scenario.input_file import CommandLineText


def with_flags(overrides: Mapping[str, Any] | None, **flags: Any) -> dict[str, Any]:
    """Return the overrides, followed by those of the flags that were given."""
    return {**(overrides or {}), **{path: v for path, v in flags.items() if v is not None}}


def parse_assignment(text: str) -> tuple[str, Any]:
    """Split `PATH=VALUE`, reading the value as YAML."""
    path, equals, value = text.partition("=")
    if not equals or not path.strip():
        raise InputError(f"--set {text}: should be PATH=VALUE, as in world.physics=planar")
    value = value.strip()
    if path.strip().endswith("label") or (value[:1] not in "[{'\"" and set(value) & set("#:")):
        return path.strip(), value  # free text or a path, of which YAML would drop or split a part
    return path.strip(), parse_yaml(value, f"--set {text}")


def parse_assignments(texts: Iterable[str]) -> dict[str, Any]:
    """Return the assignments in their order of effect: a repeated path counts where it is last."""
    overrides: dict[str, Any] = {}
    for path, value in map(parse_assignment, texts):
        overrides.pop(path, None)
        overrides[path] = value
    return overrides


def parse_sweep(text: str) -> tuple[str, list[Any]]:
    """Split `PATH=A,B`, reading the values as a YAML list."""
    path, _, values = text.partition("=")
    if not (path.strip() and values.strip()):
        raise InputError(f"--sweep {text}: should be PATH=A,B, as in evolution.elites=0,2")
    return path.strip(), list(parse_yaml(f"[{values}]", f"--sweep {text}"))


def apply_override(document: dict[str, Any], path: str, value: Any) -> None:
    """Set one value. List entries are addressed by name, kind, type or index."""
    *steps, last = path.split(".")
    holder: Any = document
    try:
        for step, following in zip(steps, [*steps[1:], last], strict=False):
            key = _locate(holder, step)
            child = holder[key] if isinstance(holder, list) else holder.get(key)
            if child is None and following.isdecimal():
                raise ValueError(f"'{step}' is not in the file, so set the whole list")
            if step == "body" and isinstance(child, str):
                child = {"file": child}
            # A copy, because YAML aliases let several places share one value.
            child = {} if child is None else child.copy() if hasattr(child, "copy") else child
            holder[key] = child
            holder = child
        holder[_locate(holder, last)] = _as_typed(value)
    except ValueError as error:
        raise InputError(f"--set {path}: {error}") from None


def _locate(holder: Any, step: str) -> Any:
    if isinstance(holder, dict):
        return as_spelt(step, holder)
    if not isinstance(holder, list):
        raise ValueError(f"'{step}' is asked of {holder!r}, which has no parts")
    if step.isdecimal() and int(step) < len(holder):
        return int(step)
    if (step := as_spelt(step, _labels(holder))) not in _labels(holder):
        _spell_out_group(holder, step)
    labels = _labels(holder)
    if labels.count(step) > 1:
        raise ValueError(f"several entries are '{step}'; address one by its index")
    if step not in labels:
        raise ValueError(unknown("entry", step, labels))
    return labels.index(step)


def short_name(type_name: object) -> str:
    """Return what a rule of this type is called: `winter` for `seasons:Winter`."""
    return str(type_name).rpartition(":")[2].lower()


def _labels(entries: list[Any]) -> list[str]:
    mappings = [entry if isinstance(entry, dict) else {} for entry in entries]
    return [
        short_name(own["type"]) if "type" in own else str(own.get("name", own.get("kind", index)))
        for index, own in enumerate(mappings)
    ]


def _spell_out_group(entries: list[Any], member: str) -> None:
    """Replace the group that `member` belongs to by its members, so that one can differ."""
    group = member.rpartition("_")[0]
    for index, entry in enumerate(entries):
        if isinstance(entry, dict) and entry.get("name") == group:
            count = entry.get("count")
            if isinstance(count, int) and count <= limits.AGENTS:
                shared = {"pose": "random"} | entry | {"count": None}
                members = [shared | {"name": f"{group}_{number}"} for number in range(count)]
                entries[index : index + 1] = members
            return


def _as_typed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_typed(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_typed(item) for item in value]
    return (
        CommandLineText(value) if isinstance(value, str) or hasattr(value, "__fspath__") else value
    )
