"""This panel places, moves and removes things, by a click or at random."""

import math
import random
from itertools import count
from typing import Any

import viser

from animarium.core.errors import InputError
from animarium.lab.catalogue import catalogue
from animarium.lab.page.boxes import NumberBox
from animarium.lab.page.request_queue import RequestQueue
from animarium.lab.view import picking
from animarium.lab.view.canvas import View
from animarium.lab.view.picking import Ray
from animarium.viz.live_world import LiveWorld

LOOK, PLACE, MOVE, REMOVE = TOOLS = ("looks inside", "places", "moves the selected", "removes")
OBSTACLE, OBJECT = "obstacle", "loose object"
OBSTACLE_SIDE = 0.3
"""An obstacle of magnitude 1 is this many metres across."""
CREATURE = "creature: "


class Placing:
    def __init__(
        self, gui: viser.GuiApi, queue: RequestQueue, world: LiveWorld, view: View
    ) -> None:
        self._world, self._view = world, view
        self.tool: Any = gui.add_dropdown("A click", TOOLS)
        self._what = queue.on_change(gui.add_dropdown("What", ["food"]), self._take_up)
        hint = "How much there is of an item, or how large an obstacle is"
        self._magnitude = NumberBox(gui, queue, "Magnitude", 1.0, (0.05, 100), hint)
        x, y = NumberBox(gui, queue, "At x", 0.5), NumberBox(gui, queue, "At y", 0.0)
        queue.on_click(gui.add_button("Place it there"), lambda: self._spawn([[x.value, y.value]]))
        many = NumberBox(gui, queue, "How many", 5, (1, 100))
        queue.on_click(
            gui.add_button("Scatter them"), lambda: self._spawn([None] * int(many.value))
        )
        queue.polls.append(self._refresh)

    def _take_up(self, _: str) -> None:
        self.tool.value = PLACE

    def _refresh(self) -> None:
        if (layout := self._world.reader.layout) and layout.kinds:
            creatures = (CREATURE + name for name in catalogue().creatures)
            if (options := (*layout.kinds, OBSTACLE, OBJECT, *creatures)) != self._what.options:
                self._what.options = options

    def click(self, ray: Ray) -> None:
        scene, at, selected = self._world.reader.scene, ray.on_ground(), self._view.selected
        if self.tool.value == REMOVE:
            if name := picking.thing_at(scene, ray):
                self._world.ask("remove", name)
        elif at and self.tool.value == PLACE:
            self._spawn([at])
        elif not selected or selected not in scene.frame.agents:
            raise InputError("first select a creature")
        elif at:
            root = scene.frame.agents[selected].root
            pose = [*at, math.atan2(root[1, 0], root[0, 0])]
            self._world.ask("change", {"agent": selected, "path": "pose", "value": pose})

    def _spawn(self, places: list[Any]) -> None:
        """Add the chosen thing at a place, or with None at a random one."""
        what, magnitude = self._what.value, self._magnitude.value
        if not (layout := self._world.reader.scene.layout).takes_placed_items:
            raise InputError("nothing can be placed in this world")
        if what.startswith(CREATURE):
            kind = what.removeprefix(CREATURE)
            names = (name for n in count(1) if (name := f"{kind}_{n}") not in layout.agents)
            born = [{"name": next(names), "pose": [*at, 0] if at else "random"} for at in places]
            self._world.ask(
                "spawn", {"agents": [catalogue().creatures[kind] | own for own in born]}
            )
            self._world.await_frame()  # so that the next one's name is free
        elif what == OBSTACLE:
            side = OBSTACLE_SIDE * math.sqrt(magnitude)
            boxes = [
                {"at": at or self._clear_place(side), "size": [side, side, 0.2]} for at in places
            ]
            self._world.ask("spawn", {"obstacles": boxes})
        elif what == OBJECT:
            self._world.ask("spawn", {"objects": [{"at": at} for at in places]})
        else:
            self._world.ask(
                "spawn",
                {"items": [{"kind": what, "at": at, "magnitude": magnitude} for at in places]},
            )

    def _clear_place(self, side: float) -> list[float]:
        scene = self._world.reader.scene
        bodies = [(s.pose[:2], scene.layout.robot(n).radius) for n, s in scene.agents().items()]
        for _ in range(1000):
            at = [random.uniform(-0.5, 0.5) * (extent - side) for extent in scene.layout.size]
            if all(math.dist(at, place) > side + radius for place, radius in bodies):
                return at
        raise InputError("there is no room for an obstacle")
