"""These panels control time, and choose the scenario or experiment."""

from collections.abc import Callable
from typing import Any

import viser

from animarium.lab.catalogue import catalogue
from animarium.lab.experiments import Experiments
from animarium.lab.page import markup
from animarium.lab.page.request_queue import RequestQueue
from animarium.scenario.files import shipped_scenarios
from animarium.viz.live_world import LiveWorld

SPEEDS = {"¼": 0.25, "½": 0.5, "1": 1, "2": 2, "3": 3, "4": 4, "8": 8, "as fast as it can": 0}
CHOOSE = "choose one"
STEP_SECONDS = 0.1


class Clock:
    def __init__(
        self, gui: viser.GuiApi, queue: RequestQueue, world: LiveWorld, experiments: Experiments
    ) -> None:
        self._world = world
        buttons: dict[str, Callable[[], None]] = {
            "Run": lambda: world.pause(False),
            "Pause": lambda: world.pause(True),
            "Step": lambda: world.step(STEP_SECONDS),
            "Reset": experiments.reset,
        }
        queue.on_change(gui.add_button_group("Time", list(buttons)), lambda name: buttons[name]())
        self._speed: Any = gui.add_dropdown("Speed", list(SPEEDS), initial_value="1")
        queue.on_change(self._speed, self._set_speed)
        queue.polls.append(self._refresh)

    def _set_speed(self, name: str) -> None:
        self._world.set_speed(SPEEDS[name])
        self._world.await_frame()

    def _refresh(self) -> None:
        if frame := self._world.reader.frame:
            names = (name for name, speed in SPEEDS.items() if speed == frame.speed)
            if (name := next(names, self._speed.value)) != self._speed.value:
                self._speed.value = name


class Choices:
    def __init__(
        self,
        gui: viser.GuiApi,
        queue: RequestQueue,
        experiments: Experiments,
        select: Callable[[str | None], None],
    ) -> None:
        self._experiments, self._select, self._shown = experiments, select, experiments.current
        self._scenario, self._preset = (
            queue.on_change(gui.add_dropdown(label, [CHOOSE, *names]), begin)
            for label, names, begin in (
                ("Scenario", shipped_scenarios(), self._begin_scenario),
                ("Experiment", catalogue().presets, self._begin_experiment),
            )
        )
        self._note = gui.add_html("")
        self._introduce()
        queue.polls.append(self._refresh)

    def _begin_scenario(self, name: str) -> None:
        self._scenario.value = CHOOSE  # so that the same can be chosen again
        if name != CHOOSE:
            self._experiments.begin_scenario(name)
            self._select(None)

    def _begin_experiment(self, name: str) -> None:
        self._preset.value = CHOOSE
        if name != CHOOSE:
            self._experiments.begin(name)
            self._introduce()

    def _refresh(self) -> None:
        if self._experiments.current is not self._shown:
            self._introduce()

    def _introduce(self) -> None:
        """Say what to watch for and select its creature, whoever has begun the experiment."""
        self._shown = preset = self._experiments.current
        self._note.content = markup.paragraphs([preset.watch_for] if preset else [])
        if preset:
            self._select(preset.select)
