"""This module writes the CSV files of a run folder."""

import os
import zlib
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import numpy as np

from animarium.core.errors import InputError
from animarium.core.kernels.forms import parts_of
from animarium.core.signals import Image, Scan, Signal
from animarium.core.stage import BEHAVIOUR, EVENT
from animarium.core.state import State
from animarium.core.storage import csv_text, writing
from animarium.runtime.simulation import Observer, Simulation
from animarium.scenario.prisms import Prism
from animarium.world.body import Body
from animarium.world.geometry import YAW
from animarium.world.items import Item
from animarium.world.object_placing import Placed
from animarium.world.world import Event, World

HEADERS = {
    "trajectory.csv": ("time", "agent", "x", "y", "z", "yaw"),
    "events.csv": ("time", "agent", "event", "detail"),
    "items.csv": ("time", "item", "kind", "x", "y"),
    "objects.csv": ("time", "object", "shape", "size", "shade", "mass", "x", "y", "yaw"),
}
POPULATION, POSES = "population.csv", "poses.csv"
MAX_TRACED_RAYS = 64


def _fixed(value: float) -> str:
    """Return a number to the micrometre or microradian, and never as minus zero."""
    return f"{round(value, 6) + 0.0:.6f}"


def _object_cells(prism: Prism, *pose: float) -> str:
    return ",".join(map(str, [*dict(prism).values(), *(round(value, 3) + 0.0 for value in pose)]))


def _is_traced(signal: Signal) -> bool:
    """Return whether a signal is traced. Pictures and long scans would swamp the table."""
    many_rays = isinstance(signal, Scan) and len(signal.ranges) > MAX_TRACED_RAYS
    return not (many_rays or isinstance(signal, Image))


def _checksum(path: Path, size: int) -> int:
    """Return the CRC-32 of a table's first bytes, or raise InputError if a crash has zeroed any."""
    checksum = 0
    with path.open("rb") as file:
        while block := file.read(min(size - file.tell(), 2**20)):
            if bytes(8) in block:
                raise InputError(f"{path}: damaged: it has zero bytes, as after a crash")
            checksum = zlib.crc32(block, checksum)
    return checksum


class _Trace(NamedTuple):
    """While a body's signals have this layout, these of their values fill this format."""

    body: Body
    layout: list[Any]
    form: str
    picked: list[int]


class Tables(Observer):
    """The tables buffer whole lines, so that the files never end in half of one."""

    def __init__(self, folder: Path, saved: State | None = None) -> None:
        self._folder = folder
        self._pending: dict[str, list[str]] = {}
        self._sizes: dict[str, int] = {}
        self._checksums: dict[str, int] = {}
        self._columns: dict[str, list[str]] = {}
        self._traced: dict[str, _Trace] = {}
        self._items: dict[int, Item] = {}
        self._objects: dict[str, str] = {}
        """This holds the cells of each object's latest row."""
        self._placed: dict[str, Placed] = {}
        self._roster: object = None
        self._viewers_of: object = None
        """`_viewed` lists those of these agents whose views are recorded."""
        self._row: tuple[int, int] | None = None
        self._episode: int | None = None
        self.episode_starts: dict[str, int] = {}
        """The latest reset or load took effect at this byte of each file."""
        self._resuming = saved is not None
        if saved is None:
            for name, header in HEADERS.items():
                self._pending[name] = [csv_text([header])]
        else:
            self._rewind(saved)

    def _rewind(self, saved: State) -> None:
        """Drop the rows written after the state was saved; the run will write them again."""
        self._sizes, self._columns = dict(saved["sizes"]), dict(saved["columns"])
        self.episode_starts, self._objects = dict(saved["episode_starts"]), dict(saved["objects"])
        found = (path.relative_to(self._folder).as_posix() for path in self._folder.rglob("*.csv"))
        present, expected = set(found), saved.get("checksums", {})
        for name, size in self._sizes.items():
            path = self._folder / name
            if name not in present or not path.is_file() or path.stat().st_size < size:
                raise InputError(f"{path}: missing, or shorter than when state.npz was saved")
            self._checksums[name] = checksum = _checksum(path, size)
            if checksum != expected.get(name, checksum):
                raise InputError(f"{path}: damaged, or changed since state.npz was saved")
        for name, size in self._sizes.items():
            with writing(self._folder / name):
                os.truncate(self._folder / name, size)

    def save(self) -> State:
        self.flush()
        return {
            "sizes": self._sizes,
            "checksums": self._checksums,
            "columns": self._columns,
            "episode_starts": self.episode_starts,
            "objects": self._objects,
        }

    def flush(self) -> None:
        for name in list(self._pending):
            path, size = self._folder / name, self._sizes.get(name, 0)
            content = "".join(self._pending[name]).encode()
            with writing(path):
                path.parent.mkdir(parents=True, exist_ok=True)
                try:
                    with path.open("ab" if size else "wb") as file:
                        file.write(content)
                except OSError:
                    os.truncate(path, size)
                    raise
            self._sizes[name] = size + len(content)
            self._checksums[name] = zlib.crc32(content, self._checksums.get(name, 0))
            del self._pending[name]

    def _append(self, name: str, line: str) -> None:
        self._pending.setdefault(name, []).append(line)

    def exchanged(self, simulation: Simulation) -> None:
        if not simulation.on_row:
            return
        for name, link in simulation.roster.traced.items():
            if link.body.alive:
                latest = simulation.latest(name)
                topics = (*link.body.sensors, "joint_commands", "actions")
                signals = [(t, latest[t]) for t in topics if t in latest and _is_traced(latest[t])]
                self._trace_agent(link.body, simulation.world.time, signals)

        if self._viewers_of is not simulation.world.worlds.agents:
            self._viewers_of = simulation.world.worlds.agents
            self._viewed = [b for b in simulation.world.bodies.values() if b.agent.record]
        for body in (body for body in self._viewed if body.alive):
            self._write_views(simulation, body)

    def _write_views(self, simulation: Simulation, body: Body) -> None:
        for stage in simulation.transport.inspect(body.name).values():
            for view, values in stage["views"].items():
                if view in body.agent.record and values:
                    name = f"views/{body.name}/{quote(view, safe='')}.csv"
                    columns = self._columns_of(name, values)
                    cells = (f"{values[key]:.7g}" if key in values else "" for key in columns)
                    self._append(name, f"{simulation.time!r},{','.join(cells)}\n")

    def _trace_agent(self, body: Body, time: float, signals: list[tuple[str, Signal]]) -> None:
        """Write a row by one format, for as long as the signals keep their columns."""
        layout, numbers, name = list[Any](), list[float](), f"signals/{body.name}.csv"
        for topic, signal in signals:
            own, values = parts_of(signal)
            layout += topic, own
            numbers.extend(values)
        known = self._traced.get(body.name)
        if not (known and known.body is body and known.layout == layout):
            named = ((topic, column) for topic, signal in signals for column in signal.columns())
            places = {
                f"{topic}/{column}": place
                for place, (topic, column) in enumerate(named)
                if not column.startswith((BEHAVIOUR, EVENT))  # events.csv has those
            }
            if known and known.body is not body:
                self._make_way(name, places)
            columns = self._columns_of(name, places)
            form = "%r," + ",".join("%.7g" * (column in places) for column in columns) + "\n"
            picked = [places[column] for column in columns if column in places]
            known = self._traced[body.name] = _Trace(body, layout, form, picked)
        self._append(name, known.form % (time, *map(numbers.__getitem__, known.picked)))

    def _make_way(self, name: str, values: dict[str, int]) -> None:
        """Move a trace aside if a creature with other columns has taken its agent's name."""
        if name in self._columns and not values.keys() <= set(self._columns[name]):
            self.flush()
            earlier = next(
                n for copy in count(1) if (n := name.replace(".", f".{copy}.")) not in self._sizes
            )
            with writing(self._folder / name):
                (self._folder / name).rename(self._folder / earlier)
            self._sizes[earlier] = self._sizes.pop(name)
            self._checksums[earlier] = self._checksums.pop(name)
            del self._columns[name]
            self.episode_starts.pop(name, None)

    def _columns_of(self, name: str, wanted: Iterable[str]) -> list[str]:
        """Return a table's columns. A new table begins with those that are wanted."""
        if name not in self._columns:
            self._columns[name] = list(wanted)
            self._append(name, csv_text([["time", *wanted]]))
        return self._columns[name]

    def observe(self, simulation: Simulation, events: Sequence[Event]) -> None:
        world = simulation.world
        if self._resuming:  # the files already describe this moment
            self._resuming, self._items = False, dict(world.items)
            self._episode, self._row = simulation.episode, (simulation.episode, world.tick)
        if self._episode not in (None, simulation.episode):
            self.flush()
            self.episode_starts, self._objects = dict(self._sizes), {}
        if events:
            rows: list[Any] = [(round(e.tick / world.settings.rate, 6), *e[1:]) for e in events]
            self._append("events.csv", csv_text(rows))
        if world.items.changed or self._episode != simulation.episode:
            self._write_items(simulation)
        if simulation.on_row and self._row != (simulation.episode, world.tick):
            self._row = simulation.episode, world.tick
            self._write_objects(world)
            if world.tick % world.settings.rate == 0 and (census := world.census()):
                columns = self._columns_of(POPULATION, census)
                cells = (f"{census[column]:.12g}" if column in census else "" for column in columns)
                self._append(POPULATION, f"{world.time!r},{','.join(cells)}\n")
            if world.bodies:
                self._write_trajectory(world)
            if world.bodies and world.settings.physics == "bullet":
                self._write_poses(world)

    def _write_poses(self, world: World) -> None:
        self._columns_of(POSES, ("agent", "qx", "qy", "qz", "qw", "joints"))
        for name in world.bodies:
            angles, (_, turned) = world.physics.joints(name).position, world.physics.placement(name)
            numbers = ("%.5f," * 4 + " ".join(["%.4f"] * len(angles))) % (*turned, *angles)
            self._append(POSES, f"{world.time!r},{name},{numbers}\n")

    def _write_trajectory(self, world: World) -> None:
        """Write every body's row by one format, since a swarm has thousands."""
        if self._roster is not world.worlds.agents:
            self._roster = world.worlds.agents
            self._rows = "".join(f"@,{name},%.6f,%.6f,%.6f,%.6f\n" for name in world.bodies)
        numbers = np.column_stack([world.physics.positions(), world.worlds.pose[:, YAW]])
        rows = (self._rows % tuple(numbers.ravel().tolist())).replace("-0.000000", "0.000000")
        self._append("trajectory.csv", rows.replace("@", repr(world.time)))

    def _write_objects(self, world: World) -> None:
        """Write a row where an object appears, changes or moves, and an empty one where it goes."""
        placed, before = world.objects.placed(), self._placed
        if placed == before and placed.keys() == self._objects.keys():
            return
        self._placed, present = (
            placed,
            {
                name: self._objects[name]
                if name in self._objects and own == before.get(name)
                else _object_cells(*own)
                for name, own in placed.items()
            },
        )
        for name in self._objects | present:
            if (cells := present.get(name, "," * 6)) != self._objects.get(name):
                self._append("objects.csv", f"{world.time!r},{name},{cells}\n")
        self._objects = present

    def _write_items(self, simulation: Simulation) -> None:
        """Write a row where an item appears or moves, and one without a place where it goes."""
        world, items = simulation.world, simulation.world.items
        slots, time = items.changed, round(world.time, 6)
        if self._episode != simulation.episode:
            self._episode, self._items, slots = simulation.episode, {}, set(dict(items))
        for slot in sorted(slots):
            old, new = self._items.pop(slot, None), items.get(slot)
            if old and (new is None or new.name != old.name):
                self._append("items.csv", f"{time},{old.name},{old.kind},,\n")
            if new:
                self._items[slot] = new
            if new and new != old:
                place = f"{_fixed(new.x)},{_fixed(new.y)}"
                self._append("items.csv", f"{time},{new.name},{new.kind},{place}\n")
        items.changed.clear()
