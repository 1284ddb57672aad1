"""These panels control time, and choose the scenario or experiment."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

import viser

from animarium.core.errors import InputError
from animarium.lab import markup
from animarium.lab.catalogue import Preset, catalogue
from animarium.lab.own_world import OwnWorld
from animarium.lab.request_queue import RequestQueue
from animarium.ros.client import RemoteWorld
from animarium.scenario.files import shipped_scenarios

SPEEDS = {"¼": 0.25, "½": 0.5, "1": 1, "2": 2, "3": 3, "4": 4, "8": 8, "as fast as it can": 0}
CHOOSE = "choose one"
STEP_SECONDS = 0.1
BRAKING_SECONDS, FULL_SPEED = 0.7, 40
"""A pause may take this many wall seconds to arrive. This speed is assumed where none is set."""
CALM_SECONDS = 12.0
"""A creature spends this long alone before it is carried on, so that passing memories fade."""


def load_preset(world: RemoteWorld, preset: Preset) -> str | None:
    """Load an experiment, paused at its start, and return the creature carried into it."""
    if preset.carry_to and preset.select not in world.reader.scene.frame.agents:
        raise InputError(
            f"there is no {preset.select} to carry over; first run the experiment before"
        )
    carried = preset.carry_to and world.ask("save", {"agent": preset.select})
    world.pause(True)
    if carried:
        world.ask("load", {"scenario": {"world": {"size": [12, 12]}}})
        world.send("load", json.dumps(carried | {"pose": [0, 0, 0]}))
        world.step(CALM_SECONDS)
        carried = world.ask("save", {"agent": preset.select}) | {"pose": preset.carry_to}
    world.ask("load", {"scenario": preset.scenario, "set": preset.set})
    if carried:
        world.send("load", json.dumps(carried))
    return json.dumps(carried) if carried else None


class Experiment(NamedTuple):
    episode: int
    seconds: float
    """The world is paused once it reaches this time."""
    carried: str | None


class Clock:
    def __init__(self, gui: viser.GuiApi, queue: RequestQueue, world: RemoteWorld) -> None:
        self._world = world
        self._experiment: Experiment | None = None
        self._pausing = False
        queue.on_change(
            gui.add_button_group("Time", ("Run", "Pause", "Step", "Reset")), self._press
        )
        self._speed: Any = gui.add_dropdown("Speed", list(SPEEDS), initial_value="1")
        queue.on_change(self._speed, lambda name: world.set_speed(SPEEDS[name]))
        queue.polls.append(self._refresh)

    def _press(self, what: str) -> None:
        if what == "Step":
            self._world.step(STEP_SECONDS)
        elif what == "Reset":
            self._reset()
        else:
            self._world.pause(what == "Pause")

    def time(self, seconds: float, carried: str | None) -> None:
        """Set the time at which the experiment that has just been loaded is to pause."""
        self._world.await_frame()
        self._experiment = Experiment(self._world.reader.scene.frame.episode, seconds, carried)
        self._pausing = True

    def _current(self) -> Experiment | None:
        experiment, frame = self._experiment, self._world.reader.frame
        return experiment if experiment and frame and experiment.episode == frame.episode else None

    def _reset(self) -> None:
        experiment = self._current()
        self._world.reset()
        if experiment:
            if experiment.carried:
                self._world.send("load", experiment.carried)
            self.time(experiment.seconds, experiment.carried)

    def _refresh(self) -> None:
        if frame := self._world.reader.frame:
            self._speed.value = next(
                (n for n, s in SPEEDS.items() if s == frame.speed), self._speed.value
            )
            ahead = BRAKING_SECONDS * (frame.speed or FULL_SPEED) * (not frame.paused)
            if self._pausing and (own := self._current()) and frame.time + ahead >= own.seconds:
                self._pausing = False
                self._stop_at(own.seconds)

    def _stop_at(self, seconds: float) -> None:
        """Pause, and step the rest, so that an experiment ends at the same moment every time."""
        self._world.pause(True)
        self._world.await_frame()
        if (left := seconds - self._world.reader.scene.frame.time) > 0:
            self._world.step(left)


class Choices:
    def __init__(
        self, gui: viser.GuiApi, queue: RequestQueue, world: RemoteWorld, clock: Clock,
        select: Callable[[str | None], None], own: OwnWorld | None,
    ) -> None:  # fmt: skip
        self._world, self._clock, self._select, self._own = world, clock, select, own
        self._scenario = queue.on_change(
            gui.add_dropdown("Scenario", [CHOOSE, *shipped_scenarios()]), self._begin
        )
        self._preset = queue.on_change(
            gui.add_dropdown("Experiment", [CHOOSE, *catalogue().presets]), self._experiment
        )
        self._note = gui.add_html("")

    def _prepare(self, note: str) -> None:
        self._scenario.value = self._preset.value = CHOOSE  # so that the same can be chosen again
        self._note.content = markup.paragraphs([note])
        if self._own:
            self._own.revive()

    def _begin(self, name: str) -> None:
        if name != CHOOSE:
            self._prepare(f"Loading {name}")
            try:
                self._world.ask("load", {"scenario": name})
            finally:
                self._note.content = ""
            self._select(None)
            self._world.pause(False)

    def _experiment(self, name: str) -> None:
        if preset := catalogue().presets.get(name):
            self._prepare("")
            carried = load_preset(self._world, preset)
            self._world.set_speed(preset.speed)
            self._clock.time(preset.seconds, carried)
            self._note.content = markup.paragraphs([name, preset.watch_for])
            self._select(preset.select)
            self._world.pause(False)
