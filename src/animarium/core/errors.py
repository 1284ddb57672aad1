"""These errors reach users as one message. The functions give them a common wording."""

import difflib
import sysconfig
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

_LIBRARIES = f"{Path(__file__).parents[1]}/", *map(sysconfig.get_path, ("stdlib", "purelib"))


def is_users(filename: str) -> bool:
    """Return whether a file of code is neither ours nor a library's."""
    return not filename.startswith(_LIBRARIES)


class AnimariumError(Exception):
    """A user can act on this error, so the command prints it without a traceback."""

    exit_status = 1


class InputError(AnimariumError, ValueError):
    """A file, flag or request cannot be accepted. Nothing has been changed."""

    exit_status = 2


class RunError(AnimariumError):
    """A run could not start or go on."""


class StorageError(RunError):
    """A file could not be written, as on a full disk."""


class AnimariumWarning(UserWarning):
    """Something is probably a mistake, but the run can go on."""


class StageError(RunError):
    """Somebody's code raised. The message names it, the exception and the line."""

    def __init__(self, culprit: str, cause: BaseException | None = None) -> None:
        if cause is not None:
            frames = traceback.extract_tb(cause.__traceback__)
            # Name the user's own line, or else the one that broke our checks.
            outer = [f for f in frames if "/animarium/core/" not in f.filename] or frames
            users = [f for f in outer if is_users(f.filename)]
            frame = (users or outer)[-1]
            place = f"{frame.filename}, line {frame.lineno}"
            culprit = f"{culprit} failed: {type(cause).__name__}: {cause} ({place})"
        super().__init__(culprit)


@contextmanager
def blaming(culprit: str) -> Iterator[None]:
    """Turn an exception in somebody's code into one message that names the part and the line."""
    try:
        yield
    except AnimariumError:
        raise
    except (Exception, SystemExit) as error:
        raise StageError(culprit, error) from error


def suggestion(found: object, names: Iterable[str]) -> str:
    """Return a hint that names the likeliest of `names`, in any letter case, or else nothing."""
    spellings = {name.lower(): name for name in names}
    close = difflib.get_close_matches(str(found)[:200].lower().strip(), spellings, n=1)
    return f" (did you mean '{spellings[close[0]]}'?)" if close else ""


def unknown(what: str, found: object, accepted: Iterable[str]) -> str:
    """Answer a wrong name with the right ones."""
    names = sorted(accepted)
    listed = ", ".join(names[:40]) + (", ..." if len(names) > 40 else "")
    return f"unknown {what} {brief(found)}{suggestion(found, names)}; accepted: {listed or 'none'}"


def brief(value: object) -> str:
    """Return a value as a message shows it: quoted, on one line, and short."""
    text = repr(value)
    return text if len(text) <= 70 else text[:67] + "..."


@contextmanager
def no_exiting() -> Iterator[None]:
    """Turn a `sys.exit` anywhere in somebody's code into an error that names its line."""
    try:
        yield
    except SystemExit as leaving:
        raise StageError("the code that was given", leaving) from None
