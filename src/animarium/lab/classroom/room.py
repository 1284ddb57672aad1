"""A room holds a class: its codes, its students and their worlds, all kept in one folder."""

import base64
import secrets
import time
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any, Literal

from pydantic import Field

from animarium.core import limits
from animarium.core.documents import parse_json, read_text
from animarium.core.errors import AnimariumError, InputError, unknown
from animarium.core.settings import Settings, parse
from animarium.core.storage import table_text, write_json
from animarium.core.system import usable_cores
from animarium.lab import CLASS_FILE
from animarium.lab.catalogue import catalogue
from animarium.lab.serving.address import Address
from animarium.lab.serving.gate import new_code
from animarium.lab.worlds.jobs import Job, Order
from animarium.lab.worlds.notebook import read_notes
from animarium.lab.worlds.process import SHARE, WorldProcess, share_memory
from animarium.scenario.files import shipped_scenarios

TEACHER = "Teacher"
STUDENTS, NAME_LENGTH = 100, 40
REST_SECONDS = 300
"""A world that has had no browser for this long is saved, and its process ends."""
DRAWING_SHARE = 0.2
"""All the worlds together may spend this share of the machine on drawing."""


class Member(Settings):
    name: str
    key: str = Field(default_factory=secrets.token_urlsafe)
    """A browser that has this is that person."""


class Register(Settings):
    format: Literal[1] = 1
    code: str = Field(default_factory=new_code)
    cookie: str = Field(default_factory=lambda: f"animarium_{secrets.token_hex(4)}")
    members: tuple[Member, ...] = Field(default_factory=lambda: (Member(name=TEACHER),))
    """The teacher is the first. Each has the world in `worlds/` that is named by their number."""
    order: Order | None = None


class Room:
    def __init__(self, folder: Path) -> None:
        """Open the class in a folder, or begin one there. It must hold a scenario.yaml."""
        self.folder, self._changing, self._sending = folder, Lock(), Lock()
        path = folder / CLASS_FILE
        saved = (
            parse_json(read_text(path, 2 * limits.FILE_BYTES), str(path)) if path.exists() else {}
        )
        self.register = parse(Register, saved, str(path))
        self.worlds = [self._world(*each) for each in enumerate(self.register.members)]
        self.refusals: dict[int, str] = {}
        """This says why a student's world could not take the latest order."""
        self._seen: dict[int, float] = {}
        share_memory(folder / "scenario.yaml")
        self._keep()

    def _world(self, number: int, member: Member) -> WorldProcess:
        folder, scenario = self.folder / f"worlds/{number}", self.folder / "scenario.yaml"
        return WorldProcess(Job(folder, str(scenario), title=member.name, in_class=True))

    def _keep(self, **changes: Any) -> None:
        register = self.register.model_copy(update=changes)
        write_json(self.folder / CLASS_FILE, register.document())
        self.register = register

    def join(self, typed: str) -> Member:
        name = " ".join(unicodedata.normalize("NFC", typed).split())
        if not 0 < len(name) <= NAME_LENGTH or any(
            unicodedata.category(c) in ("Cc", "Cs") for c in name
        ):
            raise InputError(f"Type a name of up to {NAME_LENGTH} letters.")
        with self._changing:
            members = self.register.members
            if any(name.casefold() == member.name.casefold() for member in members):
                raise InputError(
                    f"{name} has joined already. Choose another name, or if that was you in "
                    "another browser, ask the teacher for your link."
                )
            if len(members) > STUDENTS:
                raise InputError(f"This class has reached its limit of {STUDENTS} students.")
            member = Member(name=name)
            self.worlds[len(members) :] = [self._world(len(members), member)]
            self._keep(members=(*members, member))
        return member

    def enter(self, number: int) -> Address:
        """Start a world if need be, and bring it to where the teacher last sent the class."""
        self._seen[number] = time.monotonic()
        address = self.worlds[number].address()
        self._pass_on_order(number)
        return address

    def _pass_on_order(self, number: int) -> None:
        try:
            if self.register.order:
                self.worlds[number].ask("obey", self.register.order)
        except AnimariumError as error:
            self.refusals[number] = str(error)

    def _for_all(self, act: Callable[[int], None]) -> None:
        def try_to_act(number: int) -> None:
            with suppress(AnimariumError):  # that world has just ended, which its row will say
                act(number)

        with ThreadPoolExecutor(len(self.worlds)) as threads:
            list(threads.map(try_to_act, range(len(self.worlds))))

    def pause(self, paused: bool) -> None:
        self._for_all(lambda number: self.worlds[number].ask("pause", paused))

    def send_choice(self, name: str) -> None:
        if name not in (choices := [*catalogue().presets, *shipped_scenarios()]):
            raise InputError(unknown("scenario", name, choices))
        self._send("experiment" if name in catalogue().presets else "scenario", name)

    def send_file(self, name: str, content: bytes) -> None:
        self._send("file", name, base64.b64encode(content).decode())

    def _send(self, kind: Any, name: str, content: str = "") -> None:
        """Send all to something. The teacher's world goes first, so a refusal reaches no other."""
        with self._sending:
            order = Order(number=time.time_ns(), kind=kind, name=name, content=content)
            self.enter(0)
            self.worlds[0].ask("obey", order)
            with self._changing:
                self._keep(order=order)
            self.refusals.clear()
            self._for_all(self._pass_on_order)

    def results(self) -> str:
        """Return a table with a row for each creature in each episode of each world."""
        self._for_all(lambda number: self.worlds[number].ask("note"))
        rows = []
        for member, world in zip(self.register.members, self.worlds, strict=False):
            notes = read_notes(world.job.folder)
            rows += [{"student": member.name} | row for row in (*notes.finished, *notes.current)]
        return table_text(rows) if rows else "student\n"

    def tend(self) -> None:
        """Hear from the worlds, share out the drawing, and put away those that nobody watches."""
        now, watched = time.monotonic(), 0
        for number, world in enumerate(self.worlds):
            world.hear()
            if world.running and world.status and world.status.browsers:
                self._seen[number], watched = now, watched + 1
            elif world.running and now > self._seen[number] + REST_SECONDS:
                world.rest()
        SHARE.value = min(DRAWING_SHARE * usable_cores() / max(watched, 1), 0.25)

    def close(self) -> None:
        for world in self.worlds:
            world.close()
        for world in self.worlds:
            world.wait()
