"""Running the real command in another process."""

import contextlib
import csv
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
from forked import fork_command

ANIMARIUM = (sys.executable, "-m", "animarium")
DEADLINE = 120


def _run_forked(arguments):
    with tempfile.NamedTemporaryFile("w+") as out, tempfile.NamedTemporaryFile("w+") as errors:
        process = fork_command(arguments, (out.name, errors.name))
        try:
            return subprocess.CompletedProcess(
                arguments, process.wait(600), out.read(), errors.read()
            )
        finally:
            process.kill()


def animarium(*arguments, status=0, cold=False):
    """With `cold` it gets a new interpreter, as a user's does."""
    command = [*ANIMARIUM, *map(str, arguments)]
    done = (
        subprocess.run(command, capture_output=True, text=True, timeout=600)
        if cold
        else _run_forked(arguments)
    )
    assert done.returncode == status, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done


def wait_for(condition, between=lambda: time.sleep(0.02), seconds=DEADLINE):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        between()
    return result


def rows(path):
    with Path(path).open() as file:
        return list(csv.DictReader(file))


def summary(folder):
    return json.loads(Path(folder, "summary.json").read_text())


def has_rows(path, count):
    return Path(path).exists() and Path(path).read_text().count("\n") > count


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Background:
    def __init__(self, *arguments, program=None, cold_hosts=False):
        self._log = tempfile.NamedTemporaryFile("w+")  # noqa: SIM115
        if program is None:
            self.process = fork_command(arguments, (self._log.name,) * 2, cold_hosts)
        else:
            self.process = subprocess.Popen(
                [*program, *map(str, arguments)],
                stdin=subprocess.DEVNULL,
                stdout=self._log,
                stderr=self._log,
                start_new_session=True,
            )
        self._family = []

    @property
    def output(self):
        return Path(self._log.name).read_text()

    def until(self, condition):
        """Wait for something that should happen while it runs."""
        wait_for(lambda: condition() or self.process.poll() is not None)
        assert condition(), self.output

    def children(self):
        self._family = psutil.Process(self.process.pid).children(recursive=True)
        return self._family

    def finish(self, status=0, seconds=DEADLINE):
        """Wait for the end, which must be clean and leave none of the children seen."""
        assert self.process.wait(seconds) == status, self.output
        wait_for(lambda: all(map(is_gone, self._family)), seconds=20)
        assert "Traceback" not in self.output
        return self.output

    def close(self):
        if self.process.poll() is None:
            self.children()
        for process in (self.process, *self._family):
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        self._log.close()


def recorded(folder):
    """Every table of a run folder."""
    return {
        str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*.csv")
    }
