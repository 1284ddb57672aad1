"""Users' modules that are lone files are kept with the results that they made."""

import ast
import sys
from collections.abc import Iterable
from pathlib import Path

from animarium.core.documents import read_text


def own_sources(types: Iterable[str]) -> dict[str, str]:
    """Return the text of these `module:Class` types' files, and of the neighbours they import."""
    modules = [sys.modules[name.partition(":")[0]] for name in sorted(types)]
    paths = [Path(m.__file__) for m in modules if not m.__package__ and m.__file__]
    sources = {}
    for path in paths:
        if path.name not in sources:
            sources[path.name] = text = read_text(path)
            neighbours = (path.with_name(f"{name}.py") for name in _imported(text))
            paths += filter(Path.is_file, neighbours)
    return sources


def _imported(source: str) -> list[str]:
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.append(node.module)
    return names
