"""Each browser has a page: a view, and the panels of a live world or of a recording."""

import time
import traceback
from functools import partial
from typing import Any

import viser

from animarium.lab.experiments import Experiments
from animarium.lab.page import markup
from animarium.lab.page.events import story
from animarium.lab.page.files import Files
from animarium.lab.page.inside import Inside
from animarium.lab.page.key import key
from animarium.lab.page.placing import LOOK, Placing
from animarium.lab.page.request_queue import RequestQueue
from animarium.lab.page.running import Choices, Clock
from animarium.lab.page.slider import Playhead, Slider
from animarium.lab.view import picking
from animarium.lab.view.canvas import View
from animarium.lab.view.picking import Ray
from animarium.viz.live_world import LiveWorld

SHOWS = {"trails": "Trails", "fields": "Fields of sense", "needs": "Trails show needs"}
PATIENCE = 1.5
"""After a request has taken this many seconds, the page says that it is working."""
WORKING = "A scenario's first start compiles its code, which can take half a minute."


class Page:
    def __init__(self, client: viser.ClientHandle, shown: Experiments | Playhead) -> None:
        self.client, self.queue, self._shown = client, RequestQueue(self.tell), shown
        self._source = source = shown.world if isinstance(shown, Experiments) else shown.replay
        self._view, gui, queue = View(client, source.reader), client.gui, self.queue
        self._placing: Placing | None = None
        self._working: viser.NotificationHandle | None = None
        self._faults, self._jumps = set[str](), 0
        self._told: tuple[Any, ...] = ()
        self._keyed: tuple[Any, ...] = ()
        self._status, self._key = gui.add_html(""), gui.add_html("")
        if isinstance(shown, Experiments):
            Clock(gui, queue, shown.world, shown)
        else:
            Slider(gui, queue, shown)
        tabs = gui.add_tab_group()
        world_tab, inside_tab = tabs.add_tab("World"), tabs.add_tab("Inside")
        with (settings_tab := tabs.add_tab("Settings")):
            live = isinstance(shown, Experiments)
            note = "Of the selected creature. Enter applies a value."
            gui.add_html(markup.paragraphs([note if live else "A recording has none."]))
        with inside_tab:
            self._inside = Inside(gui, queue, self._view, source, settings_tab)
        if isinstance(shown, Experiments):
            with world_tab:
                Choices(gui, queue, shown, self._inside.select)
                with gui.add_folder("Place and remove"):
                    self._placing = Placing(gui, queue, shown.world, self._view)
            with tabs.add_tab("Files"):
                Files(client, queue, shown.world, self._view)
        with world_tab, gui.add_folder("Show", expand_by_default=not live):
            for name, label in SHOWS.items():
                box = gui.add_checkbox(label, self._view.shows[name])
                queue.on_change(box, partial(self._view.shows.__setitem__, name))
            queue.on_click(gui.add_button("Frame the scene"), self._view.frame_scene)
        with tabs.add_tab("Events"):
            self._events = gui.add_html("")
        client.scene.on_click()(self._hear_click)
        queue.polls.append(self._report)
        queue.start()

    def tell(self, title: str, text: str, trouble: bool) -> None:
        seconds, colour = (12, (224, 49, 49)) if trouble else (5, None)
        self.client.add_notification(title, text, auto_close_seconds=seconds, color=colour)

    def _hear_click(self, event: Any) -> None:
        self.queue.later(partial(self._click, Ray(event.ray_origin, event.ray_direction)))

    def _click(self, ray: Ray) -> None:
        if not self._source.reader.ready:
            return
        scene = self._source.reader.scene
        if self._placing and self._placing.tool.value != LOOK:
            self._placing.click(ray)
        elif cell := picking.nearest_cell(scene, ray):
            self._inside.select_cell(cell)
        else:
            self._inside.select(picking.creature_at(scene, ray))

    def _report(self) -> None:
        reader, selected = self._source.reader, self._view.selected
        if isinstance(self._source, LiveWorld) and not self._source.present:
            self._status.content = markup.paragraphs(["No world is running."])
            return
        if not reader.ready:
            self._status.content = markup.paragraphs(["Waiting for the world."])
            return
        layout, frame, cells, _ = scene = reader.scene
        count = f", {len(cells.spheres):,} cells" * layout.has_cells
        status = f"{frame.time:.1f} s{count}{', paused' * frame.paused}"
        self._status.content = markup.paragraphs([status])
        if self._keyed != (keyed := (layout, frame.items.keys(), self._view.shows["needs"])):
            self._key.content, self._keyed = key(scene, keyed[2]), keyed
        events = tuple(reader.events)
        if self._told != (told := (len(events), events[-1:], frame.began, selected)):
            lines = story(events, frame.began, selected) or ["Nothing has happened yet."]
            self._events.content, self._told = markup.paragraphs(lines), told

    def draw(self) -> None:
        """Draw the scene. A fault here must not end the world, so each is reported once."""
        if isinstance(self._shown, Playhead) and self._jumps != self._shown.jumps:
            self._jumps = self._shown.jumps
            self._view.trails.forget()
        try:
            self._view.draw()
        except Exception as error:
            if repr(error) not in self._faults:
                self._faults.add(repr(error))
                traceback.print_exc()
                self.tell("This cannot be drawn", "The lab's terminal has the details.", True)
        since = self.queue.busy_since
        if since and time.monotonic() > since + PATIENCE:
            self._working = self._working or self.client.add_notification(
                "Working", WORKING, loading=True
            )
        elif self._working:
            self._working.remove()
            self._working = None
