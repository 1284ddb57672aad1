"""Commands forked from a process that has done their imports, which saves seconds on each."""

import multiprocessing
import os
import runpy
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["forked", "preloaded"])
_OWN_PATH = list(sys.path)


def _become_host(command, before):
    before()
    module = command.index("-m") + 1
    sys.argv[:] = command[module:]
    runpy.run_module(command[module], run_name="__main__")


def _fork_host(command, stdin, preexec_fn):
    """The real host module, in a real process that need not import everything again."""
    fork = multiprocessing.get_context("fork")
    return _Child(fork.Process(target=_become_host, args=(command, preexec_fn)))


def _become_command(arguments, folder, environment, outputs, cold_hosts):
    from animarium.cli import main
    from animarium.ros.loop import processes

    if not cold_hosts:
        processes.subprocess = SimpleNamespace(**vars(subprocess) | {"Popen": _fork_host})
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for stream, path in zip((1, 2), outputs, strict=True):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), stream)
    sys.path[:], sys.argv[:] = _OWN_PATH, ["animarium", *arguments]
    main()


def fork_command(arguments, outputs, cold_hosts=False):
    """`outputs` are two existing files. With `cold_hosts` its hosts start as a user's do."""
    job = list(map(str, arguments)), str(Path.cwd()), dict(os.environ), outputs, cold_hosts
    return _Child(_CONTEXT.Process(target=_become_command, args=job))


class _Child:
    """As much of `subprocess.Popen` as is used."""

    def __init__(self, process):
        self._process = process
        process.start()
        self.pid = process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired("animarium", timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)
