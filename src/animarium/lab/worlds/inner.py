"""This module is the process of one world on `direct`: its simulation, and its pages."""

import base64
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any

from animarium.api import running
from animarium.core import limits
from animarium.core.errors import AnimariumError
from animarium.lab.experiments import Experiments
from animarium.lab.page.whole import Page
from animarium.lab.serving.pages import PageServer
from animarium.lab.uploads import load_file
from animarium.lab.worlds.jobs import Job, Order, Status
from animarium.lab.worlds.local import LocalWorld
from animarium.lab.worlds.notebook import Notebook
from animarium.runtime.run_folder import RunFolder
from animarium.runtime.session import Session
from animarium.scenario.files import load_scenario

CLASS_LIMITS = {"AGENTS": 100, "ITEMS": 2000, "OBSTACLES": 200, "OBJECTS": 100}
CLASS_LIMITS["STATE_BYTES"] = 128 * 2**20
FOLDER_BYTES = 2**30
ALONE_SECONDS, UNTOUCHED_SECONDS = 15, 600
"""A student's world pauses after this long with no browser, or with nothing done in one."""
NOTE_SECONDS = 30
GLANCE_SECONDS = 0.25
"""Requests wake the session at once, so it need seldom look up by itself."""


def run_world(job: Job, news: str, requests: Connection, reports: Connection, share: Any) -> None:
    """Run until told to quit, or the lab has gone. `news` says why it failed last time."""
    if job.in_class:
        limits.narrow(**CLASS_LIMITS)
    resumed = (job.folder / "state.npz").is_file()
    keeper = Keeper(job, news, requests, reports, share, started=resumed)
    launch = running.Launch("direct", 1.0, True, keeper=os.getppid(), client=keeper.keeping)
    try:
        if resumed:
            running.carry_on(job.folder, running.load_resumed(job.folder, None), launch)
        else:
            shutil.rmtree(job.folder, ignore_errors=True)  # it was stopped before its first step
            scenario = load_scenario(job.scenario, job.overrides)
            running.start(scenario, job.scenario, job.folder, launch)
    except AnimariumError as error:
        reports.send(error)
    except KeyboardInterrupt:
        pass


class Keeper:
    """A keeper answers the lab, and tends the world and its pages, each in a thread."""

    def __init__(
        self,
        job: Job,
        news: str,
        requests: Connection,
        reports: Connection,
        share: Any,
        started: bool,
    ) -> None:
        self._job, self._news, self._share, self._started = job, news, share, started
        self._requests, self._reports = requests, reports
        self._watched_at = self._touched_at = time.monotonic()
        self._report_at = self._note_at = 0.0
        self._ended = self._full = False

    @contextmanager
    def keeping(self, session: Session) -> Iterator[None]:
        self._session, session.glance = session, GLANCE_SECONDS
        self._world = LocalWorld(session)
        self._notebook = Notebook(self._job.folder, session.simulation)
        session.simulation.observers += [self._world, self._notebook]
        self._experiments = Experiments(self._world)
        self._experiments.carried = self._notebook.carried
        self._pages = pages = PageServer(self._experiments, self._job.title)
        pages.greet = self._greet
        pages.queue.polls.append(self._tend)
        Thread(target=pages.serve, args=[lambda: self._ended], daemon=True).start()
        Thread(target=self._answer, daemon=True).start()
        try:
            yield
            self._notebook.carried = self._experiments.carried
            self._notebook.write()
        finally:
            self._ended = True
            self._world.client.close()
            pages.close()

    def _greet(self, page: Page) -> None:
        if self._news:
            page.tell("This world was started again, as it was last saved", self._news, True)
        elif not self._started:  # its first visitor sees it from the start
            self._world.pause(False)
        self._news, self._started = "", True

    def _write_notes(self) -> None:
        """Write the notes, and the state with them so that a killed world resumes as they say."""
        self._notebook.carried = self._experiments.carried
        if self._notebook.write():
            observers = self._session.simulation.observers
            next(own for own in observers if isinstance(own, RunFolder)).save_state()

    def _tend(self) -> None:
        pages, now = list(self._pages.pages.values()), time.monotonic()
        self._pages.share = self._share.value
        self._world.frame_seconds = 0.8 * self._pages.frame_seconds if pages else GLANCE_SECONDS
        if now < self._report_at:
            return
        self._report_at, (layout, frame, *_) = now + 1, self._world.reader.scene
        with suppress(OSError):  # the lab has gone
            self._reports.send(Status(layout.label, frame.time, frame.paused, len(pages)))
        if now >= self._note_at:
            self._note_at = now + NOTE_SECONDS
            self._world.client.run(self._write_notes)
            tables = self._job.folder.rglob("*.csv")
            self._full = sum(path.stat().st_size for path in tables) > FOLDER_BYTES
        if pages:
            self._watched_at = now
            self._touched_at = max(self._touched_at, *(page.queue.asked_at for page in pages))
        idle = now > min(self._watched_at + ALONE_SECONDS, self._touched_at + UNTOUCHED_SECONDS)
        if self._job.in_class and (idle or self._full) and not frame.paused:
            self._world.pause(True)
            why = "Its tables have reached 1 GiB." if self._full else "Press Run to go on."
            self._pages.tell("The world has paused", why, self._full)

    def _answer(self) -> None:
        """Carry out the lab's requests. Each is the name of a method, and its arguments."""
        with suppress(EOFError, OSError):
            self._requests.send(self._pages.address)
            while True:
                name, *arguments = self._requests.recv()
                try:
                    self._requests.send(getattr(self, name)(*arguments))
                except AnimariumError as error:
                    self._requests.send(error)
        self._session.quitting = True

    def quit(self) -> None:
        raise EOFError

    def pause(self, paused: bool) -> None:
        self._started, self._touched_at = True, time.monotonic()
        self._world.pause(paused)
        if paused:
            self._pages.tell("The teacher has paused every world", "", False)

    def note(self) -> None:
        self._world.client.run(self._write_notes)

    def obey(self, order: Order) -> None:
        """Load what the teacher has sent, unless that has been done. It then waits, paused."""
        if order.number <= self._notebook.obeyed:
            return
        self._notebook.obeyed, self._started = order.number, True
        paused = self._session.paused
        self._world.pause(True)
        try:
            if order.kind == "experiment":
                self._world.set_speed(self._experiments.load(order.name).speed)
            elif order.kind == "scenario":
                self._world.ask("load", {"scenario": order.name})
                self._world.set_speed(1)
            else:
                load_file(self._world, order.name, base64.b64decode(order.content))
        except AnimariumError:
            self._world.pause(paused)
            raise
        self._pages.tell(f"The teacher has sent {order.name}", "Press Run to begin.", False)
        self.note()
