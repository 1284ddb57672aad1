"""A world on `direct` has a process of its own, so that nothing in it can disturb another."""

import multiprocessing
import os
import sys
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Lock, RLock
from typing import Any

import psutil

from animarium.core.errors import AnimariumError, RunError
from animarium.lab.serving.address import Address
from animarium.lab.worlds.jobs import Job, Status

TEMPLATE_SCENARIO = "ANIMARIUM_LAB_TEMPLATE"
MEMORY_BYTES = 2**30
STOP_SECONDS = 20
_CONTEXT: Any = multiprocessing.get_context("forkserver" if sys.platform == "linux" else "spawn")
SHARE = _CONTEXT.RawValue("d", 0.25)
"""Each world may spend this share of the time on drawing."""


def share_memory(scenario: Path) -> None:
    """Have worlds start from a process that has run this scenario, where the system can fork."""
    os.environ[TEMPLATE_SCENARIO] = str(scenario)
    # glibc would keep the 30 MB of each PyBullet that a reset frees, and a heap for each thread.
    os.environ.update(MALLOC_MMAP_THRESHOLD_="131072", MALLOC_ARENA_MAX="1")
    _CONTEXT.set_forkserver_preload(["animarium.lab.worlds.template"])


def _run(*arguments: Any) -> None:
    from animarium.lab.worlds.inner import run_world

    run_world(*arguments)


class WorldProcess:
    """The process starts when it is first needed, and again whenever it has ended."""

    def __init__(self, job: Job) -> None:
        self.job, self._lock, self._hearing = job, RLock(), Lock()
        self.status: Status | None = None
        self.trouble = ""
        """This says why it last ended, if it failed."""
        self._process: Any = None
        self._requests: Connection
        self._reports: Connection
        self._failure: AnimariumError
        self._closed = False

    @property
    def running(self) -> bool:
        return bool(self._process and self._process.is_alive())

    def address(self) -> Address:
        with self._lock:
            if not self.running:
                self._start()
            return self._address

    def _start(self) -> None:
        if self._closed:
            raise RunError("the lab is closing")
        self.hear()
        if self._process and self._process.exitcode and not self.trouble:
            self.trouble = "It stopped unexpectedly."
        (requests, theirs), (reports, reporter) = _CONTEXT.Pipe(), _CONTEXT.Pipe(duplex=False)
        arguments = self.job, self.trouble, theirs, reporter, SHARE
        with theirs, reporter, self._hearing:
            process = _CONTEXT.Process(target=_run, args=arguments)
            process.start()
            self._process, self._requests, self._reports = process, requests, reports
            self.trouble, self._failure = "", RunError("the world has stopped")
        self._address: Address = self._reply()

    def _reply(self) -> Any:
        try:
            reply = self._requests.recv()
        except (EOFError, OSError):
            self._process.join()
            self.hear()
            raise self._failure from None
        if isinstance(reply, AnimariumError):
            raise reply
        return reply

    def ask(self, request: str, *arguments: Any) -> None:
        """Call a method of the world's `Keeper`, if it is running."""
        with self._lock:
            if self.running:
                with suppress(OSError):
                    self._requests.send((request, *arguments))
                self._reply()

    def hear(self) -> None:
        """Take in the world's reports. Those of a student's are checked against its memory."""
        with self._hearing, suppress(EOFError, OSError, psutil.Error):
            if not self._process:
                return
            while self._reports.poll():
                if isinstance(report := self._reports.recv(), AnimariumError):
                    self.trouble, self._failure = str(report), report
                else:
                    self.status = report
            memory = psutil.Process(self._process.pid).memory_info().rss
            if self.job.in_class and memory > MEMORY_BYTES:
                self.trouble = "It went over its limit of 1 GiB of memory."
                self._process.kill()

    def rest(self) -> None:
        """Save the world and end its process, unless it is in use."""
        if self._lock.acquire(blocking=False):
            try:
                self._quit()
                self.wait()
            finally:
                self._lock.release()

    def close(self) -> None:
        """Ask it to save the world and end, for good."""
        self._closed = True
        self._quit()

    def _quit(self) -> None:
        if self.running:
            with suppress(OSError):
                self._requests.send(("quit",))

    def wait(self) -> None:
        if self._process:
            self._process.join(STOP_SECONDS)
            if self._process.is_alive():
                self._process.kill()
                self._process.join()
