"""An experiment is a preset of the catalogue. Its world has its name as a label."""

import json
from collections.abc import Callable
from threading import Lock
from typing import Any

from animarium.core.errors import InputError
from animarium.lab.catalogue import Preset, catalogue
from animarium.viz.live_world import LiveWorld

BRAKING_SECONDS, FULL_SPEED = 0.7, 40
"""A pause may take this many wall seconds to arrive. This speed is assumed where none is set."""
CALM, CALM_SECONDS = "A quiet while between experiments", 12.0
"""A creature spends this long alone before it is carried on, so that passing memories fade."""


class Experiments:
    """This loads scenarios and experiments into one world, for all the browsers that show it."""

    def __init__(self, world: LiveWorld, revive: Callable[[], None] = lambda: None) -> None:
        """`revive` starts the world again, if a fault has ended it."""
        self.world, self._revive, self._busy = world, revive, Lock()
        self.carried: tuple[str, dict[str, Any]] | None = None
        """This is an experiment's name, and the saved creature that was carried into it."""
        self._seen = (-1, 0.0)
        """This is the episode and the time at the latest look."""

    @property
    def current(self) -> Preset | None:
        layout = self.world.reader.layout
        return catalogue().presets.get(layout.label) if layout else None

    def begin_scenario(self, name: str) -> None:
        with self._busy:
            self._revive()
            self.world.ask("load", {"scenario": name})
            self.world.pause(False)

    def load(self, name: str) -> Preset:
        """Load an experiment, paused at its start."""
        world, preset = self.world, catalogue().presets[name]
        with self._busy:
            self._revive()
            if preset.carry_to and preset.select not in world.reader.scene.frame.agents:
                raise InputError(
                    f"there is no {preset.select} to carry over; first run the experiment before"
                )
            carried = preset.carry_to and world.ask("save", {"agent": preset.select})
            world.pause(True)
            if carried:
                world.ask("load", {"scenario": {"label": CALM, "world": {"size": [12, 12]}}})
                world.send("load", json.dumps(carried | {"pose": [0, 0, 0]}))
                world.step(CALM_SECONDS)
                carried = world.ask("save", {"agent": preset.select}) | {"pose": preset.carry_to}
                self.carried = name, carried
            world.ask("load", {"scenario": preset.scenario, "set": preset.set | {"label": name}})
            if carried:
                world.send("load", json.dumps(carried))
            self._start_timing()
        return preset

    def begin(self, name: str) -> None:
        self.world.set_speed(self.load(name).speed)
        self.world.pause(False)

    def reset(self) -> None:
        """Reset the world. A creature that was carried in comes back, with its new parameters."""
        with self._busy:
            layout, frame, *_ = self.world.reader.scene
            if not (self.carried and self.carried[0] == layout.label):
                self.world.reset()
            else:
                self._reset_with(self.carried[1], self.carried[1]["name"] in frame.agents)
                self.world.pause(frame.paused)
            self._start_timing()

    def _reset_with(self, saved: dict[str, Any], present: bool) -> None:
        world, name = self.world, saved["name"]
        tuned = self._tuning(name) if present else {}
        world.pause(True)
        world.reset()
        world.send("load", json.dumps(saved))
        world.await_frame()
        for path, value in self._tuning(name).items():
            if tuned.get(path, value) != value:
                world.ask("change", {"agent": name, "path": path, "value": tuned[path]})

    def _tuning(self, name: str) -> dict[str, Any]:
        look = self.world.reader.scene.layout.agents[name]
        controls = self.world.inspect({"agent": name})["controls"]
        own = {path: c["value"] for path, c in controls.items() if path.startswith("controller.")}
        return own | {"label": look.label, "colour": look.colour}

    def _start_timing(self) -> None:
        self.world.await_frame()
        self._seen = self.world.reader.scene.frame.episode, 0.0

    def watch(self) -> None:
        """Pause an experiment as its time runs out. It ends at the same moment every time."""
        if not self._busy.acquire(blocking=False):
            return
        try:
            if (preset := self.current) and (frame := self.world.reader.frame):
                before = self._seen[1] if self._seen[0] == frame.episode else frame.time
                ahead = BRAKING_SECONDS * (frame.speed or FULL_SPEED)
                self._seen = frame.episode, frame.time
                if not frame.paused and before + 1e-6 < preset.seconds <= frame.time + ahead:
                    self._stop_at(preset.seconds)
                    self._seen = frame.episode, preset.seconds
        finally:
            self._busy.release()

    def _stop_at(self, seconds: float) -> None:
        self.world.pause(True)
        self.world.await_frame()
        if (left := seconds - self.world.reader.scene.frame.time) > 1e-6:
            self.world.step(left)
