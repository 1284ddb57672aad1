"""The page holds a view, and the panels that go with a live world or with a recording."""

import contextlib
import io
import socket
import time
from functools import cache, partial
from typing import Any

import viser

from animarium.core.errors import InputError
from animarium.lab import markup, picking
from animarium.lab.files import Files
from animarium.lab.inside import Inside
from animarium.lab.own_world import OwnWorld
from animarium.lab.picking import Ray
from animarium.lab.placing import LOOK, Placing
from animarium.lab.request_queue import RequestQueue
from animarium.lab.running import Choices, Clock
from animarium.lab.slider import Slider
from animarium.lab.view import View
from animarium.ros.client import RemoteWorld
from animarium.ros.recording.replay import Replay

FRAME_SECONDS = 0.05
DRAWING_SHARE = 0.25
SHOWS = {"trails": "Trails", "fields": "Fields of sense", "needs": "Trails show needs"}


class Server(viser.ViserServer):
    def request_share_url(self, verbose: bool = True) -> None:
        """Do nothing. Even with its button hidden, a page could ask for a tunnel to the outside."""


def open_server(host: str, port: int) -> Server:
    """Start a server on this port, or on the next one that is free."""
    try:  # viser would wait for ever on an address that it cannot have
        socket.create_server(
            (host, 0), family=socket.AF_INET6 if ":" in host else socket.AF_INET
        ).close()
    except OSError as error:
        raise InputError(f"--host {host}: cannot listen there: {error.strerror}") from None
    with contextlib.redirect_stdout(io.StringIO()):
        server = Server(host, port, "Animarium", verbose=False)
    server.gui.configure_theme(
        control_layout="fixed", control_width="large", show_logo=False, show_share_button=False
    )
    return server


class Page:
    def __init__(self, server: Server, source: RemoteWorld | Replay, own: OwnWorld | None) -> None:
        self._server, self._source, self._queue = server, source, RequestQueue(server)
        self._view, self._placing, gui = View(server, source.reader), None, server.gui
        self._faults: set[str] = set()
        self._status = gui.add_html("")
        clock = Clock(gui, self._queue, source) if isinstance(source, RemoteWorld) else None
        self._slider = Slider(gui, self._queue, source) if isinstance(source, Replay) else None
        tabs = gui.add_tab_group()
        world_tab, inside_tab = tabs.add_tab("World"), tabs.add_tab("Inside")
        with (settings_tab := tabs.add_tab("Settings")):
            gui.add_html(
                markup.paragraphs(
                    ["Of the selected creature." if clock else "A recording has none."]
                )
            )
        with inside_tab:
            self._inside = Inside(gui, self._queue, self._view, source, settings_tab)
        if clock and isinstance(source, RemoteWorld):
            with world_tab:
                Choices(gui, self._queue, source, clock, self._inside.select, own)
                with gui.add_folder("Place and remove"):
                    self._placing = Placing(gui, self._queue, source, self._view)
            with tabs.add_tab("Files"):
                Files(gui, self._queue, source, self._view)
        with world_tab:
            with gui.add_folder("Show", expand_by_default=not clock):
                for key, label in SHOWS.items():
                    box = gui.add_checkbox(label, self._view.shows[key])
                    self._queue.on_change(box, partial(self._view.shows.__setitem__, key))
                self._queue.button("Frame the scene", self._view.frame_scene)
            with gui.add_folder("Latest events"):
                self._events = gui.add_html("")
        server.scene.on_click()(self._hear_click)
        self._queue.polls.append(self._report)
        if own:  # polls begin with the first visitor, who then sees it from the start
            self._queue.polls.append(cache(own.release))

    def _hear_click(self, event: Any) -> None:
        self._queue.later(partial(self._click, Ray(event.ray_origin, event.ray_direction)))

    def _click(self, ray: Ray) -> None:
        if not self._source.reader.ready:
            return
        scene = self._source.reader.scene
        if self._placing and self._placing.tool.value != LOOK:
            self._placing.click(ray)
        elif cell := picking.nearest_cell(scene, ray):
            self._inside.read_cell(cell)
        else:
            self._inside.select(picking.creature_at(scene, ray))

    def _report(self) -> None:
        reader = self._source.reader
        if isinstance(self._source, RemoteWorld) and not self._source.present:
            lines = ["No world is running."]
        elif reader.ready:
            layout, frame, cells, _ = reader.scene
            count = f", {len(cells.spheres):,} cells" * layout.has_cells
            lines = [layout.label, f"{frame.time:.1f} s{count}{', paused' * frame.paused}"]
        else:
            lines = ["Waiting for the world."]
        self._status.content = markup.paragraphs(lines)
        self._events.content = markup.events(tuple(reader.events), self._view.selected)

    def _draw(self) -> None:
        """Draw the scene. A fault here must not end the world, so each is reported once."""
        try:
            self._view.draw()
        except Exception as error:
            if repr(error) not in self._faults:
                self._faults.add(repr(error))
                self._queue.tell("This cannot be drawn", repr(error), trouble=True)

    def serve(self) -> None:
        """Serve the page until interrupted."""
        self._queue.start()
        try:
            while True:
                began = time.monotonic()
                if self._slider:
                    self._slider.advance()
                if self._server.get_clients():
                    self._draw()
                spent = time.monotonic() - began
                time.sleep(max(FRAME_SECONDS, spent / DRAWING_SHARE) - spent)
        finally:
            self._queue.close()
