"""This module writes results so that a crash or a full disk never leaves half a file."""

import csv
import io
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from operator import methodcaller
from pathlib import Path
from typing import Any, BinaryIO

from animarium.core.errors import InputError, RunError, StorageError, brief
from animarium.core.system import lock_folder


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn a failure to write `path` into a message."""
    try:
        yield
    except OSError as error:
        raise StorageError(f"{path}: cannot be written: {error.strerror}") from None


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a file whose content replaces `path` whole at the end, or else leaves it as it was."""
    partial = path.with_name(f".{path.name}.partial")
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


def write_atomically(path: Path, content: str | bytes) -> None:
    with replacing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def note_failure(folder: Path, error: BaseException) -> None:
    """Have a summary say that its run failed. It is written over in place, so it needs no room."""
    with suppress(OSError, ValueError), (folder / "summary.json").open("r+b") as file:
        summary = json.load(file)
        if summary.get("ended") == "running":
            file.seek(0)
            file.write(json.dumps(summary | {"ended": "failed", "error": str(error)}).encode())
            file.truncate()


def write_json(path: Path, document: Any) -> None:
    write_atomically(path, json.dumps(document, indent=2, ensure_ascii=False) + "\n")


def as_plain_data(document: Any, source: str) -> dict[str, Any]:
    """Return a mapping as it would come back from JSON, with NumPy's values as Python's."""
    try:
        return dict(json.loads(json.dumps(document, default=methodcaller("tolist"))))
    except (AttributeError, TypeError, ValueError) as error:
        found = getattr(error, "obj", error)
        raise RunError(
            f"{source} should be numbers, text, lists or dicts: {brief(found)}"
        ) from None


def csv_text(rows: Iterable[Sequence[Any]]) -> str:
    """Return CSV in which a spreadsheet will not take text for a formula."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_as_text, row) for row in rows)
    return text.getvalue()


def table_text(rows: Sequence[Mapping[str, Any]]) -> str:
    """Return CSV with a column for every key that any row has."""
    header = list(dict.fromkeys(key for row in rows for key in row))
    return csv_text([header, *([row.get(key, "") for key in header] for row in rows)])


def unguarded(row: list[str]) -> list[str]:
    """Return a row of `csv_text` without the apostrophes that guard against formulas."""
    return [cell[1:] if cell[:1] == "'" and _as_text(cell[1:]) == cell else cell for cell in row]


def _as_text(cell: Any) -> Any:
    risky = isinstance(cell, str) and cell.startswith(("=", "+", "-", "@", "\t", "\r"))
    return f"'{cell}" if risky and not re.fullmatch(r"-\d+(\.\d+)?(e[-+]\d+)?", cell) else cell


def check_unused(folder: Path, problem: str | None = None) -> None:
    """Refuse a place that already holds something. What a killed write left does not count."""
    if folder.exists() and (
        not folder.is_dir()
        or any(p.suffix != ".partial" and not p.is_dir() for p in folder.rglob("*"))
    ):
        resumable = ", or --resume it" * any(folder.glob("*.npz"))
        problem = problem or f"already exists and is not empty; choose another --out{resumable}"
        raise InputError(f"{folder} {problem}")


def new_folder(folder: Path | None, name: str) -> Path:
    """Make `folder`, which must be unused, or else a fresh one under `runs/`."""
    try:
        if folder is not None:
            check_unused(folder)
            folder.mkdir(parents=True, exist_ok=True)
            return folder
        stem = f"{name}-{datetime.now():%Y%m%d-%H%M%S}"
        Path("runs").mkdir(exist_ok=True)
        for copy in count(1):
            fresh = Path("runs", stem if copy == 1 else f"{stem}-{copy}")
            try:
                fresh.mkdir()
                break
            except FileExistsError:
                continue
    except OSError as error:
        raise InputError(f"{folder or 'runs'}: cannot be made: {error.strerror}") from None
    return fresh


@contextmanager
def exclusive(folder: Path) -> Iterator[None]:
    """Keep a second command from writing to `folder`. The lock dies with the process.

    If the disk fills, the summary says so.
    """
    try:
        handle = lock_folder(folder)
    except BlockingIOError:
        raise InputError(f"{folder} is being written by another Animarium command") from None
    try:
        yield
    except StorageError as error:
        note_failure(folder, error)
        raise
    finally:
        os.close(handle)
