"""This panel looks inside the selected creature, and shows whatever that declares."""

import base64
import math
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import viser

from animarium.core.errors import AnimariumError
from animarium.lab import markup
from animarium.lab.catalogue import catalogue
from animarium.lab.request_queue import RequestQueue
from animarium.lab.view import View
from animarium.ros.client import RemoteWorld
from animarium.ros.recording.replay import Replay

NOBODY = "nobody"
LISTED = 200
HANDS_OFF = 1.0
"""A control that a person has moved is not refreshed for this many seconds."""
GROUPS = {"levels": "Internal state", "controller": "Parameters", "sensors": "Body"}
RETINA_ROWS = 16


def _pixels(picture: dict[str, Any]) -> Any:
    pixels = np.frombuffer(base64.b64decode(picture["bytes"]), np.uint8).reshape(picture["shape"])
    pixels = pixels if pixels.ndim == 3 else np.dstack([pixels] * 3)
    return pixels.repeat(RETINA_ROWS if len(pixels) == 1 else 1, axis=0)


class Inside:
    def __init__(
        self,
        gui: viser.GuiApi,
        queue: RequestQueue,
        view: View,
        source: RemoteWorld | Replay,
        settings: viser.GuiTabHandle,
    ) -> None:
        self._gui, self._queue, self._view, self._source = gui, queue, view, source
        self._choice = queue.on_change(gui.add_dropdown("Creature", [NOBODY]), self.select)
        self._text = gui.add_html("")
        self._panel, self._settings = gui.add_folder(None), settings
        self._parts: list[Any] = []
        self._shown: dict[tuple[str, str], Any] = {}
        self._built_for: Any = None
        self._touched: dict[str, float] = {}
        self._awaited_until = 0.0
        self.select(None)
        queue.polls.append(self._refresh)

    def select(self, name: str | None) -> None:
        """Select a creature. One that has just been made may take a moment to be in the layout."""
        self._view.selected, self._view.thoughts = None if name == NOBODY else name, []
        self._awaited_until, self._built_for = time.monotonic() + 2, None
        self._text.content = (
            "" if self._view.selected else markup.paragraphs(["Click a creature, or a cell."])
        )
        self._clear()

    def read_cell(self, place: list[float]) -> None:
        self._text.content = markup.listing(self._source.inspect({"at": place})["text"])

    def _clear(self) -> None:
        while self._parts:
            self._parts.pop().remove()
        self._shown.clear()

    def _refresh(self) -> None:
        reader, name = self._source.reader, self._view.selected
        agents = reader.scene.layout.agents if reader.ready else {}
        self._choice.options = list(dict.fromkeys([NOBODY, *list(agents)[:LISTED], name or NOBODY]))
        self._choice.value = name or NOBODY
        if not name or name not in agents or name not in reader.scene.frame.agents:
            if name and time.monotonic() > self._awaited_until:
                self.select(None)
            return
        try:
            found = self._source.inspect({"agent": name})
        except AnimariumError:  # it has just gone
            return
        parts = {kind: found.get(kind, {}) for kind in ("controls", "pictures", "views")}
        if self._built_for != (wanted := (name, agents[name].kind, *map(list, parts.values()))):
            self._view.selected = None  # which it stays if this fails, or it would fail for ever
            self._build(name, **parts)
            self._view.selected, self._built_for = name, wanted
        self._view.thoughts = found.get("lines", [])
        for key, values in parts["views"].items():
            self._shown["views", key].content = markup.view(values)
        for key, picture in parts["pictures"].items():
            self._shown["pictures", key].image = _pixels(picture)
        for path, control in parts["controls"].items():
            if time.monotonic() > self._touched.get(path, 0) + HANDS_OFF:
                value = control["value"]
                self._shown["controls", path].value = (
                    round(value, 3) if isinstance(value, float) else value
                )

    def _folder(self, label: str) -> Any:
        self._parts.append(folder := self._gui.add_folder(label))
        return folder

    def _build(
        self, name: str, controls: dict[str, Any], pictures: dict[str, Any], views: dict[str, Any]
    ) -> None:
        self._clear()
        for group, label in GROUPS.items():
            if own := {path: c for path, c in controls.items() if path.startswith(group)}:
                with self._panel if group == "levels" else self._settings, self._folder(label):
                    for path, control in own.items():
                        handle = self._control(
                            path.rpartition(".")[2], group == "levels", **control
                        )
                        self._shown["controls", path] = self._queue.on_change(
                            handle, partial(self._change, path)
                        )
        if isinstance(self._source, RemoteWorld):
            with self._settings, self._folder("Name, place and colour"):
                self._identity(name)
        with self._panel:
            for key, picture in pictures.items():
                with self._folder(key.rpartition("/")[2].replace("_", " ").capitalize()):
                    self._shown["pictures", key] = self._gui.add_image(
                        _pixels(picture), format="png"
                    )
            for key in views:
                with self._folder(key.replace("_", " ").capitalize()):
                    self._shown["views", key] = self._gui.add_html("")

    def _control(
        self, key: str, level: bool, label: str, value: Any, low: Any, high: Any, choices: list[str]
    ) -> Any:
        gui, title = self._gui, label if level else key.replace("_", " ")
        if label and not level:
            gui.add_html(
                f'<div style="margin-bottom:-.5em;opacity:.7">{markup.paragraphs([label])}</div>'
            )
        if isinstance(value, bool):
            return gui.add_checkbox(title, value)
        if isinstance(value, str):
            return (
                gui.add_dropdown(title, choices, initial_value=value)
                if choices
                else gui.add_text(title, value)
            )
        if low is not None and high is not None and (level or high - low <= 3):
            return gui.add_slider(
                title,
                float(low),
                float(high),
                0.001 if high <= 3 else 1.0,
                float(min(max(value, low), high)),
            )
        return gui.add_number(title, value, step=1 if isinstance(value, int) else 0.01)

    def _change(self, path: str, value: Any) -> None:
        assert isinstance(self._source, RemoteWorld)
        self._touched[path] = time.monotonic()
        name = self._source.ask(
            "change", {"agent": self._view.selected, "path": path, "value": value}
        )
        if name != self._view.selected:
            self.select(name)

    def _identity(self, name: str) -> None:
        gui, queue, scene = self._gui, self._queue, self._source.reader.scene
        agent, root = scene.layout.agents[name], scene.frame.agents[name].root

        def applied(label: str, path: str, value: Callable[[], Any]) -> None:
            queue.button(label, lambda _: self._change(path, value()))

        typed = gui.add_text("Name", name, hint="Lower-case letters, digits and underscores")
        applied("Rename", "name", lambda: typed.value)
        queue.on_change(gui.add_text("Caption", agent.label), partial(self._change, "label"))
        place = gui.add_vector2("Place", (round(root[0, 3], 2), round(root[1, 3], 2)), step=0.05)
        heading = gui.add_slider(
            "Heading", -180, 180, 1, round(math.degrees(math.atan2(root[1, 0], root[0, 0])))
        )
        applied("Put it there", "pose", lambda: [*place.value, math.radians(heading.value)])
        red, green, blue = (round(255 * part) for part in agent.colour)
        queue.on_change(
            gui.add_rgb("Trail", (red, green, blue)),
            lambda rgb: self._change("colour", [part / 255 for part in rgb]),
        )
        controllers = (creature["controller"] for creature in catalogue().creatures.values())
        kinds = {
            own["kind"]: own for own in controllers if own["type"] == agent.type and "kind" in own
        }
        if agent.kind in kinds:
            choice = gui.add_dropdown(
                "Kind", list(kinds), initial_value=agent.kind, hint="It is born anew"
            )
            queue.on_change(choice, lambda kind: self._change("controller", kinds[kind]))
