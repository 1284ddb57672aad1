"""This module keeps a run folder current: its tables, summary.json and state.npz."""

import io
import math
import time
from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from animarium import __version__
from animarium.core import limits
from animarium.core.errors import InputError, RunError
from animarium.core.state import State, pack
from animarium.core.storage import write_atomically, write_json
from animarium.runtime.session import Session
from animarium.runtime.simulation import Observer, Simulation
from animarium.runtime.tables import Tables
from animarium.world.world import Event, World

FORMAT = 1
SCENES = 60
ZIPPED = (".csv", ".json", ".npz", ".urdf", ".yaml", ".bvh")
FLUSH_SECONDS = 1.0
SAVE_SECONDS = 30.0
"""The tables are flushed, and the state is saved, at these intervals of wall time."""
SAVE_SHARE = 0.05
"""Saving may take this share of wall time, since thousands of agents take seconds."""


class RunFolder(Observer):
    def __init__(self, folder: Path, session: Session, saved: State | None = None) -> None:
        self._folder = folder
        self._session = session
        self._began = saved["began"] if saved else session.simulation.scenario.document()
        """This is what scenario.yaml holds. A load can give the simulation another scenario."""
        try:
            session.wall_seconds = float(saved["wall_seconds"]) if saved else 0.0
            self._tables = Tables(folder, saved and saved["tables"])
        except (KeyError, TypeError) as error:
            raise InputError(f"{folder / 'state.npz'}: damaged: {error!r}") from None
        self._flush_at = self._save_at = 0.0
        self._scene_tick = -1
        self._renewal: State | None = saved.get("renewal") if saved else None
        """This is the state from which `catch_up` repeats. With none, it starts afresh."""
        self._episode, self._renewed = session.simulation.episode, (0, 0.0)
        world = session.simulation.world
        if saved and world.settings.physics == "bullet" and world.renewed == world.tick > 0:
            self._renewal = {key: own for key, own in saved.items() if key != "renewal"}

    def exchanged(self, simulation: Simulation) -> None:
        self._tables.exchanged(simulation)

    def observe(self, simulation: Simulation, events: Sequence[Event]) -> None:
        self._tables.observe(simulation, events)
        if simulation.world.tick % simulation.world.settings.rate == 0:
            self._keep_scene(simulation.world)
            if simulation.renews and self._renewed != (at := (simulation.episode, simulation.time)):
                self._renewal, self._renewed = deepcopy(simulation.save_state()), at
        if self._episode != simulation.episode:
            self._episode = simulation.episode
            loaded = simulation.time and simulation.world.settings.physics == "bullet"
            self._renewal = deepcopy(simulation.save_state()) if loaded else None
        now = time.monotonic()
        if now >= self._save_at:
            self.save_state()
            self.write_summary("running")
            self._save_at = now + max(SAVE_SECONDS, (time.monotonic() - now) / SAVE_SHARE)
        elif now >= self._flush_at:
            self._tables.flush()
            self._flush_at = now + FLUSH_SECONDS

    def _keep_scene(self, world: World) -> None:
        """Keep the cells for `render` to film. Scenes of an earlier episode are written over."""
        duration = self._session.duration
        thinning = 2 ** math.ceil(math.log2(max(world.time / duration, 1)))  # a lab runs on
        period = world.settings.rate * math.ceil(duration / SCENES) * thinning
        if world.tick % period == 0 and world.tick != self._scene_tick and (cells := world.cells()):
            self._scene_tick = world.tick
            write_atomically(self._folder / f"scenes/{world.tick:012d}.npz", pack(cells._asdict()))

    def save_state(self) -> None:
        """Write state.npz. Call this only between steps."""
        session = self._session
        state = session.simulation.save_state()
        state |= {
            "began": self._began,
            "renewal": self._renewal,
            "tables": self._tables.save(),
            "wall_seconds": session.wall_seconds,
        }
        try:
            content = pack(state)
        except TypeError as error:
            raise RunError(
                f"the state of a stage, sensor or rule cannot be saved: {error}"
            ) from None
        write_atomically(self._folder / "state.npz", content)

    def zipped(self) -> bytes:
        """Return a zip of the tables, and of what `plot` needs besides."""
        self.save_state()
        self.write_summary("running")
        paths = [p for p in self._folder.rglob("*") if p.is_file() and p.suffix in ZIPPED]
        if sum(path.stat().st_size for path in paths) > limits.RESULT_BYTES:
            raise InputError(f"the results are too large to send; they are in {self._folder}")
        with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for path in paths:
                archive.write(path, path.relative_to(self._folder))
        return content.getvalue()

    def write_summary(self, ended: str, error: str | None = None) -> dict[str, Any]:
        self._tables.flush()
        simulation = self._session.simulation
        try:
            results = simulation.summary()
        except RunError:
            if not error:
                raise
            results = {"agents": {}}  # these may be what failed
        summary = {
            "format": FORMAT,
            "version": __version__,
            "ended": ended,
            **({"error": error} if error else {}),
            "sim_seconds": simulation.world.time,
            "wall_seconds": self._session.wall_seconds,
            "episode_starts": self._tables.episode_starts,
            **results,
        }
        for name, text in simulation.world.documents().items():
            write_atomically(self._folder / name, text)
        write_json(self._folder / "summary.json", summary)
        return summary
