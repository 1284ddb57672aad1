"""This panel looks inside the selected creature or cell, and shows whatever that declares."""

import base64
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import viser

from animarium.core.errors import AnimariumError, InputError
from animarium.lab.catalogue import catalogue
from animarium.lab.page import diagrams, markup
from animarium.lab.page.request_queue import RequestQueue
from animarium.lab.page.settings import CreatureSettings
from animarium.lab.view.canvas import View
from animarium.viz.live_world import LiveWorld

if TYPE_CHECKING:
    from animarium.ros.recording.replay import Replay

NOBODY = "nobody"
LISTED = 200
RETINA_ROWS = 16
PARTS = ("controls", "pictures", "views", "senses")
INVITATION = markup.paragraphs(["Click a creature, or a cell."])


def _pixels(picture: dict[str, Any]) -> Any:
    pixels = np.frombuffer(base64.b64decode(picture["bytes"]), np.uint8).reshape(picture["shape"])
    pixels = pixels if pixels.ndim == 3 else np.dstack([pixels] * 3)
    return pixels.repeat(RETINA_ROWS if len(pixels) == 1 else 1, axis=0)


def _title(topic: str) -> str:
    return topic.rpartition("/")[2].replace("_", " ").capitalize()


def _diagram(views: dict[str, dict[str, float]]) -> tuple[str, str]:
    """Return the name of the view that has a diagram, and that diagram. Both may be empty."""
    for name, diagram in catalogue().diagrams.items():
        if diagrams.fits(diagram, views.get(name, {})):
            return name, diagrams.levels(diagram, views[name])
    if {"activity", "weights"} <= views.keys():
        return "weights", diagrams.network(views["activity"], views["weights"])
    return "", ""


class Inside:
    def __init__(
        self,
        gui: viser.GuiApi,
        queue: RequestQueue,
        view: View,
        source: "LiveWorld | Replay",
        settings: viser.GuiTabHandle,
    ) -> None:
        self._gui, self._queue, self._view, self._source = gui, queue, view, source
        self._choice = queue.on_change(gui.add_dropdown("Creature", [NOBODY]), self.select)
        self._top = gui.add_html("")
        self._panel, self._settings_tab = gui.add_folder(None), settings
        self._sections: list[Any] = []
        self._forms: list[Any] = []
        """These two hold the folders of this tab, and of the settings' tab."""
        self._shown: dict[tuple[str, str], Any] = {}
        self._settings: CreatureSettings | None = None
        self.select(None)
        queue.polls.append(self._refresh)

    def select(self, name: str | None) -> None:
        """Select a creature. One that has just been made may take a moment to be in the layout."""
        view = self._view
        view.selected, view.thoughts, view.marked = None if name == NOBODY else name, ([], []), None
        self._awaited_until = time.monotonic() + 2
        self._cell: tuple[int, dict[str, Any]] | None = None
        """This is an episode, and the request that finds the selected cell in it."""
        self._top.content = "" if view.selected else INVITATION
        self._clear()

    def select_cell(self, place: list[float]) -> None:
        self.select(None)
        self._cell = self._source.reader.scene.frame.episode, {"at": place}

    def _follow_cell(self, episode: int, request: dict[str, Any]) -> None:
        if episode != self._source.reader.scene.frame.episode:
            self.select(None)
            return
        try:
            found = self._source.inspect(request)
        except InputError:
            self.select(None)
            self._top.content = markup.paragraphs(["That cell has died."])
            return
        self._top.content = markup.listing(found["text"])
        if "cell" in found:
            self._cell = episode, {"at": found["at"], "cell": found["cell"]}
            self._view.marked = [*found["at"], found["radius"]]

    def _clear(self) -> None:
        _remove(self._sections)
        _remove(self._forms)
        self._shown.clear()
        self._settings = None
        self._sections_for: Any = None
        self._forms_for: Any = None

    def _refresh(self) -> None:
        reader, name = self._source.reader, self._view.selected
        agents = reader.scene.layout.agents if reader.ready else {}
        options = tuple(dict.fromkeys([NOBODY, *list(agents)[:LISTED], name or NOBODY]))
        if (options, name or NOBODY) != (self._choice.options, self._choice.value):
            self._choice.options, self._choice.value = options, name or NOBODY
        if self._cell and reader.ready:
            self._follow_cell(*self._cell)
        if not name or name not in agents or name not in reader.scene.frame.agents:
            if name and time.monotonic() > self._awaited_until:
                self.select(None)
            return
        try:
            found: dict[str, Any] = {part: {} for part in PARTS} | self._source.inspect(
                {"agent": name}
            )
        except AnimariumError:  # it has just gone
            return
        self._awaited_until = time.monotonic() + 2  # for a reset may take it away for a moment
        drawn, self._top.content = _diagram(found["views"])
        # Senses come and go, as after a move, and that must not take a box from one who types.
        sections = [list(found[part]) for part in PARTS if part != "controls"]
        forms = agents[name].kind, list(found["controls"])
        if (sections, forms) != (self._sections_for, self._forms_for):
            self._view.selected = None  # which it stays if this fails, or it would fail for ever
            self._build_sections(found, drawn)
            if forms != self._forms_for:
                self._build_forms(name, found["controls"])
            self._view.selected, self._sections_for, self._forms_for = name, sections, forms
        self._show(found)

    def _show(self, found: dict[str, Any]) -> None:
        self._view.thoughts = found.get("pose", []), found.get("lines", [])
        for (part, key), handle in self._shown.items():
            if part == "pictures":
                handle.image = _pixels(found[part][key])
            else:
                caption = found.get("captions", {}).get(key, "")
                handle.content = markup.view(found[part][key], caption)
        if self._settings:
            self._settings.refresh(found["controls"])

    def _folder(self, folders: list[Any], label: str | None) -> Any:
        folders.append(folder := self._gui.add_folder(label))
        return folder

    def _build_sections(self, found: dict[str, Any], drawn: str) -> None:
        _remove(self._sections)
        self._shown.clear()
        gui = self._gui
        with self._panel:
            for part, key, title in _sections(found, drawn):
                with self._folder(self._sections, title):
                    self._shown[part, key] = (
                        gui.add_image(_pixels(found[part][key]), format="png")
                        if part == "pictures"
                        else gui.add_html("")
                    )

    def _build_forms(self, name: str, controls: dict[str, Any]) -> None:
        _remove(self._forms)
        if isinstance(self._source, LiveWorld):
            self._settings = CreatureSettings(
                self._gui, self._queue, self._source, name, self.select
            )
            with self._settings_tab:
                if any(path.startswith("levels.") for path in controls):
                    with self._folder(self._forms, "Set its state"):
                        self._settings.add_levels(controls)
                with self._folder(self._forms, None):
                    self._settings.add_parameters(controls)


def _remove(folders: list[Any]) -> None:
    while folders:
        folders.pop().remove()


def _sections(found: dict[str, Any], drawn: str) -> Iterator[tuple[str, str, str]]:
    """Yield each section's part of an answer, its key there and its title."""
    sensed = [list(values) for values in found["senses"].values()]
    for key, values in found["views"].items():
        if key != drawn and list(values) not in sensed:
            yield "views", key, _title(key)
    for part in ("pictures", "senses"):
        yield from ((part, key, f"Sense: {_title(key).lower()}") for key in found[part])
