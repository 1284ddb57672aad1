"""Commands forked from a process that has done their imports, which saves seconds on each."""

import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["forked", "preloaded"])
_OWN_PATH = list(sys.path)


def _become_command(arguments, folder, environment, outputs):
    from animarium.cli import main

    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for stream, path in zip((1, 2), outputs, strict=True):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), stream)
    sys.path[:], sys.argv[:] = _OWN_PATH, ["animarium", *arguments]
    main()


class Forked:
    """As much of `subprocess.Popen` as the tests use. `outputs` are two existing files."""

    def __init__(self, arguments, outputs):
        job = list(map(str, arguments)), str(Path.cwd()), dict(os.environ), outputs
        self._process = _CONTEXT.Process(target=_become_command, args=job)
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, seconds=None):
        self._process.join(seconds)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("animarium", seconds)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)
