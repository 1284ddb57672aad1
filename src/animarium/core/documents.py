"""This module reads YAML and JSON text as its author meant it, within limits."""

import json
import re
from pathlib import Path
from typing import Any, cast

import yaml

from animarium.core import limits
from animarium.core.errors import InputError, brief

_TAG = "tag:yaml.org,2002:"
_SCALARS = {  # YAML 1.2, where `1e-3` is a number, `no` is text and `010` is ten
    "null": r"~|null|Null|NULL|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": r"[-+]?[0-9]{1,100}",
    "float": r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?"
    r"|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN)",
    "merge": r"<<",
}


_HINTS = {
    r"^ *\t": "indent with spaces, not tabs",
    r"^```": "remove the lines of backquotes around it",
    r"(^ *|: ?|- ?)\u00a0": "it holds a no-break space, as text pasted from a page may",
}


class _Loader(yaml.CSafeLoader):
    """This safe loader has the scalars of YAML 1.2, and refuses a repeated key."""

    yaml_implicit_resolvers: dict[Any, Any] = {}

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode) and key.tag != _TAG + "merge":
                if key.value in seen:
                    problem = f"the key {brief(key.value)} appears twice"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


class _Dumper(yaml.CSafeDumper):
    """This dumper quotes any text that either version of YAML would read as something else."""

    def ignore_aliases(self, data: Any) -> bool:
        return True


for _name, _pattern in _SCALARS.items():
    for _side in (_Loader, _Dumper):
        _side.add_implicit_resolver(_TAG + _name, re.compile(f"^(?:{_pattern})$"), None)
_Loader.add_constructor(_TAG + "int", lambda _, node: int(node.value))


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise InputError(f"{path}: cannot be read: {reason}") from None
    if len(content) > limit:
        raise InputError(f"{path}: is larger than the limit of {limit // 2**20} MiB")
    return content


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> str:
    """Return the text of a UTF-8 file, without its byte-order mark."""
    return decode_text(read_bytes(path, limit), str(path), limit)


def decode_text(content: bytes, source: str, limit: int) -> str:
    if len(content) > limit:
        raise InputError(f"{source}: larger than the limit of {limit // 2**20} MiB")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise _not_text(source, content[: error.start]) from None


def _not_text(source: str, before: bytes) -> InputError:
    line = before.count(b"\n") + 1
    return InputError(f"{source}: line {line} is not UTF-8 text; save it as UTF-8")


def parse_yaml(text: str | bytes, source: str) -> Any:
    """Parse one YAML document, whose bytes the library decodes. `source` names it in messages."""
    if len(text) > limits.YAML_BYTES:
        raise InputError(f"{source}: larger than the limit of {limits.YAML_BYTES // 2**20} MiB")
    try:
        _check_expansion(text)
        return yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        context = f" {error.context}" if error.context else ""
        shown = text if isinstance(text, str) else text.decode(errors="replace")
        hint = next((f" ({h})" for sign, h in _HINTS.items() if re.search(sign, shown, re.M)), "")
        raise InputError(f"{source}: {line}{error.problem}{context}{hint}") from None
    except (yaml.YAMLError, ValueError, KeyError, AttributeError) as error:
        if isinstance(error, yaml.reader.ReaderError) and isinstance(text, bytes):
            raise _not_text(source, text[: error.position]) from None
        raise InputError(f"{source}: not valid YAML: {' '.join(str(error).split())}") from None


def _check_expansion(text: str | bytes) -> None:
    """Measure the document with its aliases expanded, before anything is built from it."""
    nodes = 0
    sizes: dict[str | None, int] = {}
    unclosed: list[tuple[str | None, int]] = []
    for event in yaml.parse(text, _Loader):
        problem = None
        if isinstance(event, yaml.AliasEvent):
            nodes += sizes.get(event.anchor, 1)
            if any(anchor == event.anchor for anchor, _ in unclosed):
                problem = f"the alias *{event.anchor} contains itself"
        elif isinstance(event, yaml.CollectionStartEvent):
            unclosed.append((event.anchor, nodes))
            nodes += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = unclosed.pop()
            sizes[anchor] = nodes - before
        else:
            nodes += 1
        if len(unclosed) > limits.NESTING:
            problem = f"nested deeper than the limit of {limits.NESTING}"
        if nodes > limits.YAML_NODES:
            problem = f"more than the limit of {limits.YAML_NODES} values, counting aliases"
        if problem:
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=cast(Any, event.start_mark))


def dump_yaml(document: Any) -> str:
    """Return YAML that `parse_yaml` reads back unchanged."""
    return yaml.dump(
        document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, default_flow_style=None
    )


def parse_json(text: str, source: str) -> Any:
    """Parse JSON, refusing a repeated key."""
    try:
        return json.loads(text.removeprefix("\ufeff"), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise InputError(f"{source}: line {error.lineno}: not valid JSON: {error.msg}") from None
    except RecursionError:
        raise InputError(f"{source}: nested too deeply") from None
    except ValueError as error:
        raise InputError(f"{source}: {error}") from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in pairs:
        if key in mapping:
            raise ValueError(f"the key {brief(key)} appears twice")
        mapping[key] = value
    return mapping


def check_format(document: Any, source: str, newest: int) -> None:
    """Refuse what is not a mapping, or comes from a later version, before reading any field."""
    place = f"{source}: " if source else ""
    if not isinstance(document, dict):
        raise InputError(f"{place}found {brief(document)}; expected a mapping of keys to values")
    found = document.get("format")
    if isinstance(found, int | float) and found > newest:
        raise InputError(
            f"{place}format {found} comes from a newer Animarium; this one reads up to "
            f"format {newest}. Upgrade to open it."
        )
