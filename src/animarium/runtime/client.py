"""A client makes requests of a running world from any thread. It needs no ROS."""

import base64
import json
import math
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from typing import Any, NamedTuple, TypeVar

from animarium.core.documents import parse_yaml
from animarium.core.errors import InputError
from animarium.runtime import inspection
from animarium.runtime.run_folder import RunFolder
from animarium.runtime.saved_documents import load_document
from animarium.runtime.session import Session


class Reply(NamedTuple):
    success: bool
    message: str
    document: str
    time: float


Value = TypeVar("Value")
Answer = tuple[str, str]
"""A request that succeeds is answered with a message and a document."""


class WorldClient:
    """A client passes on requests from anybody, so they can name no file and no new class."""

    def __init__(self, session: Session, wake: Callable[[], None] = lambda: None) -> None:
        """Attach to a session. `wake` cuts short its wait while it is idle."""
        self._session, self._simulation, self._wake = session, session.simulation, wake
        self._closed = Future[Reply]()

    def submit(self, request: str, *arguments: Any) -> Future[Reply]:
        """Have the session carry out a request, such as `spawn` with a text, between steps."""
        return self._between_steps(partial(self._answer, getattr(self, f"_{request}"), arguments))

    def _answer(self, handle: Callable[..., Answer], arguments: Any) -> Reply:
        try:
            success, (message, document) = True, handle(*arguments)
        except InputError as error:
            success, message, document = False, str(error), ""
        return Reply(success, message, document, self._simulation.time)

    def _between_steps(self, job: Callable[[], Value]) -> Future[Value]:
        future = Future[Value]()

        def work() -> None:
            value = job()
            self._simulation.notify()
            future.set_result(value)

        self._session.jobs.append(work)
        self._wake()
        return future

    def _awaited(self, future: Future[Value]) -> Value | None:
        wait(list[Future[Any]]([future, self._closed]), return_when="FIRST_COMPLETED")
        return future.result() if future.done() else None

    def call(self, request: str, *arguments: Any) -> Reply:
        """Submit a request and wait for its reply. The session must run in another thread."""
        return self._awaited(self.submit(request, *arguments)) or self._closed.result()

    def run(self, job: Callable[[], Value]) -> Value | None:
        """Have the session call a function between steps. Return None if the run ends first."""
        return self._awaited(self._between_steps(job))

    def close(self) -> None:
        """Refuse the calls that are waiting, and any later ones."""
        self._closed.set_result(Reply(False, "the run has ended", "", self._simulation.time))

    def _at(self, what: str, document: str = "") -> Answer:
        return f"{what} at {self._simulation.time:g} s", document

    def _pause(self, paused: bool) -> Answer:
        self._session.paused = paused
        return self._at("paused" if paused else "running")

    def _reset(self) -> Answer:
        self._simulation.reset()
        return "reset", ""

    def _step(self, seconds: float) -> Answer:
        if not 0 <= seconds < math.inf:
            raise InputError(f"duration: found {seconds}; should be 0 or more seconds")
        self._session.advance(seconds)
        return self._at("paused")

    def _spawn(self, text: str) -> Answer:
        names = self._simulation.spawn(parse_yaml(text, "document"), trusted=False)
        return f"spawned {len(names)}", json.dumps(names)

    def _remove(self, text: str) -> Answer:
        names = self._simulation.remove(parse_yaml(text, "document"))
        return f"removed {len(names)}", json.dumps(names)

    def _inspect(self, text: str) -> Answer:
        shown = inspection.inspect(self._simulation, parse_yaml(text, "document"))
        return "inspected", json.dumps(shown)

    def _change(self, text: str) -> Answer:
        name = inspection.change(self._simulation, parse_yaml(text, "document"))
        return f"changed {name}", json.dumps(name)

    def _save(self, text: str) -> Answer:
        if (what := parse_yaml(text, "document")) != "results":
            return self._at("saved", self._simulation.save(what))
        (folder,) = (own for own in self._simulation.observers if isinstance(own, RunFolder))
        return self._at("saved", base64.b64encode(folder.zipped()).decode())

    def _load(self, text: str) -> Answer:
        return self._at(f"loaded the {load_document(self._simulation, text)}")
