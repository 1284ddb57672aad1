"""The `animarium` command. Each command imports what it needs only when it runs."""

import signal
import sys
import warnings
from io import TextIOWrapper
from typing import cast

from animarium.core.exiting import whole_process


@whole_process()
def main() -> None:
    # Until a command has files to complete, SIGTERM unwinds as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    from animarium.core.errors import AnimariumError

    # What is printed may be saved as a Book or a table, and every file is read as UTF-8.
    cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8", errors="surrogateescape")
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    # rclpy reads the rest from sys.argv itself.
    own = sys.argv[1 : sys.argv.index("--ros-args")] if "--ros-args" in sys.argv else sys.argv[1:]
    try:
        from animarium.cli.app import app

        app(own, prog_name="animarium")
    except AnimariumError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(error.exit_status)
    except KeyboardInterrupt:
        sys.exit(130)
    finally:  # a signal that arrives as Python exits would change the status
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, signal.SIG_IGN)
