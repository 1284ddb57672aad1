"""A world on ROS is another process, so that no browser can hold it up."""

import os
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

from animarium.core.errors import RunError
from animarium.ros.client import RemoteWorld
from animarium.ros.loop.processes import PYTHON


class OwnWorld:
    def __init__(
        self, world: RemoteWorld, namespace: str, arguments: Sequence[str], out: Path | None
    ) -> None:
        """`arguments` are those of `animarium run`, but for its folder."""
        self._world, self._arguments = world, [*arguments, f"--namespace={namespace}"]
        self._process = self._start([f"--out={out}"] if out else [])

    def _start(self, out: list[str]) -> subprocess.Popen[bytes]:
        """Start it in a session of its own, so that a Ctrl-C reaches it once, through `close`."""
        kept = ["--speed=1", "--paused", f"--keeper={os.getpid()}"]
        command = [*PYTHON, "animarium", "run", *self._arguments, *kept, *out]
        return subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)

    def wait(self) -> None:
        while not (self._world.present and self._world.reader.ready):
            if self._process.poll() is not None:
                raise RunError("the world could not start")
            time.sleep(0.05)

    def revive(self) -> None:
        """Start it again if a stage's fault has ended it."""
        if self._process.poll() is not None:
            self._world.reader.frame, self._process = None, self._start([])
            self.wait()

    def close(self) -> None:
        self._process.terminate()
        self._process.wait()
