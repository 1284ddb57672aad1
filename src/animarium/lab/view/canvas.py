"""The 3D view shows the arena, and its creatures with their trails and names."""

import time
from collections.abc import Iterator
from typing import Any

import numpy as np
import viser

from animarium.core.shapes import HILL_COLOUR
from animarium.lab.view.batches import Batches, as_light
from animarium.lab.view.camera import aim, camera_of
from animarium.lab.view.labels import Label, Labels
from animarium.lab.view.trails import Trails
from animarium.viz.live_world import LatestScene
from animarium.viz.scene import BOND_COLOUR, AgentState, Layout, Posture, Scene
from animarium.viz.solids import figures, ground
from animarium.viz.solids.camera import overview
from animarium.viz.solids.pieces import Piece

MARK_COLOUR = (1.0, 0.55, 0.0)
LINE_WIDTHS = {"trails": 2.5, "thoughts": 2.0, "bonds": 3.0, "outlines": 1.2, "mark": 4.0}
TRAIL_SECONDS = 0.3
"""Trails are long, so they are sent no more often than this."""
_NO_LINES = np.zeros((0, 2, 6))


class View:
    def __init__(self, client: viser.ClientHandle, reader: LatestScene) -> None:
        self._client, self._reader, canvas = client, reader, client.scene
        self.selected: str | None = None
        self.thoughts: tuple[list[float], list[Any]] = [], []
        """This is a pose of the selected creature, and the lines that it drew in that frame."""
        self.marked: list[float] | None = None
        """The selected cell has this x, y, z and radius."""
        self.shows = {"trails": True, "fields": True, "needs": False}
        self.trails, self._labels = Trails(), Labels(canvas)
        self._still, self._moving = Batches(canvas, "still"), Batches(canvas, "moving")
        self._hills: list[viser.MeshHandle] = []
        self._drawn: dict[str, Any] = {}
        self._trails_due = 0.0
        self._lines = {
            name: canvas.add_line_segments(
                f"/{name}", np.zeros((1, 2, 3)), np.zeros((1, 2, 3), np.uint8), thickness=width,
                thickness_units="screen", visible=False,
            )
            for name, width in LINE_WIDTHS.items()
        }  # fmt: skip

    def frame_scene(self) -> None:
        self._drawn.pop("framing", None)

    def _differs(self, part: str, *sources: Any) -> bool:
        """Return whether what a part is drawn from has changed since this was last asked."""
        differs, self._drawn[part] = self._drawn.get(part) != sources, sources
        return differs

    def draw(self) -> None:
        if not self._reader.ready:
            return
        scene, camera, shows = self._reader.scene, camera_of(self._client), dict(self.shows)
        layout, frame, cells, _ = scene
        with self._client.atomic():
            if self._differs("framing", layout.label, layout.size, camera.aspect):
                aim(self._client, overview(layout, camera.aspect))
            if self._differs("layout", layout):
                self._arrange(layout)
            if self._differs("things", layout, frame.items, frame.objects, _Same(cells.spheres)):
                self._still.show(figures.surroundings(scene))
                bonds = cells.bonds[..., :3]
                ink = np.broadcast_to(np.divide(BOND_COLOUR, 255), bonds.shape)
                self._show_lines("bonds", np.dstack([bonds, ink]))
            if self._differs("creatures", layout, frame.agents, self.selected, shows, camera):
                postures = {name: scene.posture(name) for name in scene.agents()}
                self._moving.show(self._creatures(scene, postures))
                self._labels.show(self._names(scene, postures), camera)
            self._draw_trails(scene)
            if self._differs("thoughts", self.thoughts if self.thoughts[1] else None):
                self._show_lines("thoughts", _placed(*self.thoughts))
            if self._differs("mark", self.marked):
                self._show_lines("mark", _rings(self.marked) if self.marked else _NO_LINES)

    def _arrange(self, layout: Layout) -> None:
        self._show_lines("outlines", ground.outlines(layout))
        meshes = [hill.triangles().reshape(-1, 3).astype(np.float32) for hill in layout.hills]
        if self._differs("hills", *(mesh.tobytes() for mesh in meshes)):
            while self._hills:
                self._hills.pop().remove()
            for number, corners in enumerate(meshes):
                name, faces = f"/hills/{number}", np.arange(len(corners)).reshape(-1, 3)
                mesh = self._client.scene.add_mesh_simple(name, corners, faces, color=HILL_COLOUR)
                self._hills.append(mesh)

    def _creatures(self, scene: Scene, postures: dict[str, Posture]) -> Iterator[Piece]:
        for number, (name, posture) in enumerate(postures.items()):
            few = len(postures) <= figures.SENSING
            sensing = self.shows["fields"] and (few or name == self.selected)
            yield from figures.creature(scene, name, posture, sensing, number / len(postures))
            if name == self.selected:
                size, (x, y, z) = (
                    1.3 * min(posture.robot.radius, 0.12),
                    scene.frame.agents[name].pose[:3],
                )
                place = x, y, ground.height_under(scene.layout, x, y, z)
                yield Piece("cylinder", place, (size, size, figures.LIFT), MARK_COLOUR)

    def _names(self, scene: Scene, postures: dict[str, Posture]) -> dict[str, Label]:
        labels = {}
        for name in sorted(postures, key=lambda name: name != self.selected):
            state, (robot, _, links) = scene.frame.agents[name], postures[name]
            top = max(link[2, 3] for link in links.values()) + min(robot.height, 0.25) + 0.05
            title, doing = scene.layout.agents[name].label or name, state.doing.replace("_", " ")
            labels[name] = Label(title[:40], doing, (state.pose[0], state.pose[1], top))
        return labels

    def _draw_trails(self, scene: Scene) -> None:
        if self.trails.extend(scene, self.shows["needs"]):
            self._drawn.pop("trails", None)
        if time.monotonic() >= self._trails_due and self._differs("trails", self.shows["trails"]):
            self._trails_due = time.monotonic() + TRAIL_SECONDS
            shown = self.trails.segments(scene) if self.shows["trails"] else _NO_LINES
            self._show_lines("trails", shown)

    def _show_lines(self, name: str, segments: Any) -> None:
        """Draw lines, given as rows of two ends, each a place and then a colour."""
        handle = self._lines[name]
        handle.visible = bool(len(segments))
        if len(segments):
            handle.points = segments[..., :3].astype(np.float32)
            handle.colors = as_light(segments[..., 3:])


class _Same:
    """Two of these are equal if they hold the very same array."""

    def __init__(self, array: Any) -> None:
        self.array = array

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.array is self.array


def _line(points: Any, colour: Any) -> Any:
    ends = np.hstack([points, np.tile(colour, (len(points), 1))])
    return np.stack([ends[:-1], ends[1:]], axis=1)


def _placed(pose: list[float], lines: list[Any]) -> Any:
    root = AgentState(pose, []).root if lines else np.eye(4)
    placed = (
        _line(np.reshape(points, (-1, 3)) @ root[:3, :3].T + root[:3, 3], colour)
        for points, colour in lines
    )
    return np.concatenate([_NO_LINES, *placed])


def _rings(sphere: list[float]) -> Any:
    angles = np.linspace(0, 2 * np.pi, 25)
    ring = 1.6 * sphere[3] * np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])
    return np.concatenate([_line(np.roll(ring, n, 1) + sphere[:3], (1, 0, 0)) for n in range(3)])
