"""This panel sets the selected creature's state, parameters, name, place and colour."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import viser

from animarium.core.shapes import TRAIL_COLOUR
from animarium.lab.catalogue import catalogue
from animarium.lab.page import markup
from animarium.lab.page.boxes import Box, read_number
from animarium.lab.page.request_queue import RequestQueue
from animarium.viz.live_world import LiveWorld

GROUPS = {"controller": "Parameters", "sensors": "Body"}
AXES = ("x", "y", "Heading")
OTHER = "its own"
COLOURS = {
    "blue": TRAIL_COLOUR,
    "red": (0.8, 0.15, 0.1),
    "orange": (0.9, 0.6, 0.0),
    "green": (0.0, 0.6, 0.45),
    "purple": (0.55, 0.25, 0.7),
    "pink": (0.9, 0.5, 0.7),
    "black": (0.1, 0.1, 0.1),
}


class CreatureSettings:
    """These controls are built for one creature, so no request of theirs can reach another.

    What changes by itself, as hunger and the place do, is shown beside an empty box.
    """

    def __init__(
        self,
        gui: viser.GuiApi,
        queue: RequestQueue,
        world: LiveWorld,
        name: str,
        select: Callable[[str], None],
    ) -> None:
        self._gui, self._queue, self._world, self._name = gui, queue, world, name
        self._select, self._shown = select, dict[str, Any]()

    def add_levels(self, controls: dict[str, Any]) -> None:
        for path, control in controls.items():
            if path.startswith("levels."):
                label = control["label"]
                Box(self._gui, self._queue, label, partial(self._type, path, label, control))

    def add_parameters(self, controls: dict[str, Any]) -> None:
        for group, label in GROUPS.items():
            if own := {path: c for path, c in controls.items() if path.startswith(group)}:
                with self._gui.add_folder(label):
                    for path, control in own.items():
                        self._shown[path] = self._control(path, control)
        with self._gui.add_folder("Name, place and colour"):
            self._add_identity()

    def _control(self, path: str, control: dict[str, Any]) -> Any:
        gui, title, value = self._gui, path.rpartition(".")[2].replace("_", " "), control["value"]
        gui.add_html(markup.paragraphs([control["label"]], "faint hint"))
        if isinstance(value, bool):
            handle: Any = gui.add_checkbox(title, value)
        elif control["choices"]:
            handle = gui.add_dropdown(title, control["choices"], initial_value=value)
        else:
            return Box(gui, self._queue, title, partial(self._type, path, title, control))
        return self._queue.on_change(handle, partial(self._change, path))

    def _type(self, path: str, title: str, control: dict[str, Any], text: str) -> None:
        if isinstance(control["value"], str):
            self._change(path, text)
        else:
            whole = isinstance(control["value"], int)
            self._change(path, read_number(title, text, control["low"], control["high"], whole))

    def _change(self, path: str, value: Any) -> None:
        name = self._world.ask("change", {"agent": self._name, "path": path, "value": value})
        self._world.await_frame()
        if name != self._name:
            self._select(name)

    def _add_identity(self) -> None:
        gui, queue = self._gui, self._queue
        look = self._world.reader.scene.layout.agents[self._name]
        Box(gui, queue, "Name", lambda text: self._change("name", text.strip())).show(self._name)
        self._shown["label"] = Box(gui, queue, "Caption", partial(self._change, "label"))
        self._place = gui.add_html("")
        for axis in AXES:
            Box(gui, queue, axis, partial(self._move, axis))
        self._shown["colour"] = queue.on_change(
            gui.add_dropdown("Colour", [OTHER, *COLOURS]),
            lambda name: None if name == OTHER else self._change("colour", COLOURS[name]),
        )
        kinds = {
            own["controller"]["kind"]: own
            for own in catalogue().creatures.values()
            if own["controller"]["type"] == look.type and "kind" in own["controller"]
        }
        if look.kind in kinds:
            choice = gui.add_dropdown(
                "Kind", list(kinds), initial_value=look.kind, hint="It is born anew"
            )
            self._shown["kind"] = queue.on_change(choice, lambda kind: self._become(kinds[kind]))

    def _become(self, creature: dict[str, Any]) -> None:
        self._change("controller", creature["controller"])
        self._change("colour", creature.get("colour"))

    def _pose(self) -> dict[str, float]:
        root = self._world.reader.scene.frame.agents[self._name].root
        heading = math.degrees(math.atan2(root[1, 0], root[0, 0]))
        return dict(zip(AXES, (float(root[0, 3]), float(root[1, 3]), heading), strict=True))

    def _move(self, axis: str, text: str) -> None:
        x, y, heading = (self._pose() | {axis: read_number(axis, text)}).values()
        self._change("pose", [x, y, math.radians(heading)])

    def refresh(self, controls: dict[str, Any]) -> None:
        look = self._world.reader.scene.layout.agents[self._name]
        colour = next((name for name, own in COLOURS.items() if own == look.colour), OTHER)
        values = {path: control["value"] for path, control in controls.items()}
        values |= {"label": look.label, "colour": colour, "kind": look.kind}
        for path, handle in self._shown.items():
            if isinstance(handle, Box):
                value = values[path]
                handle.show(f"{value:.10g}" if isinstance(value, float) else str(value))
            elif handle.value != values[path]:
                handle.value = values[path]
        place = "It is at x {:.2f} m and y {:.2f} m, with a heading of {:.0f}°."
        self._place.content = markup.paragraphs([place.format(*self._pose().values())])
