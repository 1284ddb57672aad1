"""The 3D view shows the arena, and its creatures with their trails and names."""

from collections import defaultdict, deque
from collections.abc import Iterator
from typing import Any

import numpy as np
import viser

from animarium.core.shapes import HILL_COLOUR
from animarium.lab import figures
from animarium.lab.solids import Batches, Piece, as_light
from animarium.ros.viewers.scene_reader import SceneReader
from animarium.viz.scene import BOND_COLOUR, AgentState, Layout, Scene

TRAIL_POINTS = 3000
"""The agents' trails share this many points."""
TRAIL_STEP = 0.03
NAMED = 12
"""With more agents than this, only the selected one shows its name."""
VIEWPOINT = np.array([0, -0.95, 1.0])
FIELD_OF_VIEW = 0.6
"""The camera sees this many radians, from top to bottom."""
MARK_COLOUR = (1.0, 0.55, 0.0)


class View:
    def __init__(self, server: viser.ViserServer, reader: SceneReader) -> None:
        self._server, self._canvas, self._reader = server, server.scene, reader
        self._batches = Batches(server.scene)
        self.selected: str | None = None
        self.thoughts: list[Any] = []
        """The selected creature draws these lines, in its body's frame."""
        self.shows = {"trails": True, "fields": True, "needs": False}
        self._trails = defaultdict[str, deque[tuple[float, ...]]](deque)
        self._labels: dict[str, viser.LabelHandle] = {}
        self._hills: list[viser.MeshHandle] = []
        self._layout: Layout | None = None
        self._moment, self._drawn = (0, 0.0), tuple[Any, ...]()
        self._lines = {
            name: server.scene.add_line_segments(
                f"/{name}", np.zeros((1, 2, 3)), np.zeros((1, 2, 3), np.uint8), thickness=width,
                thickness_units="screen", visible=False,
            )
            for name, width in (("trails", 2.5), ("thoughts", 2.0), ("bonds", 1.5))
        }  # fmt: skip
        server.scene.configure_environment_map(None)
        server.scene.configure_default_lights(False, False)
        server.scene.add_light_ambient("/lights/ambient", intensity=1.3)
        server.scene.add_light_directional("/lights/sun", intensity=1.6, position=(-1, -2, 4))
        server.on_client_connect(self.frame_scene)

    def frame_scene(self, client: viser.ClientHandle) -> None:
        length, width = self._layout.size if self._layout else (4, 4)
        extent = max(
            0.9 * width,
            1.12 * length * client.camera.image_height / max(client.camera.image_width, 1),
        )
        distance = 0.62 * extent / np.tan(FIELD_OF_VIEW / 2)
        with client.atomic():
            client.camera.fov = FIELD_OF_VIEW
            client.camera.position = tuple(distance * VIEWPOINT / np.linalg.norm(VIEWPOINT))
            client.camera.look_at, client.camera.up_direction = (0, 0, 0), (0, 0, 1)

    def draw(self) -> None:
        if not self._reader.ready:
            return
        scene = self._reader.scene
        wanted = scene.layout, scene.frame, self.selected, self.thoughts, dict(self.shows)
        if wanted == self._drawn and not scene.layout.has_cells:
            return
        self._drawn, agents, bonds = wanted, scene.agents(), scene.cells.bonds[..., :3]
        with self._server.atomic():
            if scene.layout is not self._layout:
                self._arrange(scene.layout)
            self._batches.show([*figures.surroundings(scene), *self._creatures(scene)])
            colours = np.broadcast_to(np.divide(BOND_COLOUR, 255), bonds.shape)
            self._show_lines("bonds", np.dstack([bonds, colours]))
            self._extend_trails(scene)
            self._show_thoughts(agents.get(self.selected or ""))
            self._name(scene)

    def _arrange(self, layout: Layout) -> None:
        before, self._layout = self._layout, layout
        if not before or layout.size != before.size:
            for client in self._server.get_clients().values():
                self.frame_scene(client)
        meshes = [hill.triangles().reshape(-1, 3).astype(np.float32) for hill in layout.hills]
        if [m.tobytes() for m in meshes] != [hill.vertices.tobytes() for hill in self._hills]:
            while self._hills:
                self._hills.pop().remove()
            for number, corners in enumerate(meshes):
                name, faces = f"/hills/{number}", np.arange(len(corners)).reshape(-1, 3)
                mesh = self._canvas.add_mesh_simple(name, corners, faces, color=HILL_COLOUR)
                self._hills.append(mesh)

    def _creatures(self, scene: Scene) -> Iterator[Piece]:
        agents = scene.agents()
        for number, (name, state) in enumerate(agents.items()):
            sensing = self.shows["fields"] and (len(agents) <= NAMED or name == self.selected)
            yield from figures.creature(scene, name, sensing, number / len(agents))
            if name == self.selected:
                size, (x, y) = 1.3 * min(scene.layout.robot(name).radius, 0.12), state.pose[:2]
                yield Piece("cylinder", (x, y, 0), (size, size, figures.LIFT), MARK_COLOUR)

    def _show_lines(self, name: str, segments: Any) -> None:
        """Draw lines, given as rows of two ends, each a place and then a colour."""
        handle = self._lines[name]
        handle.visible = bool(len(segments))
        if len(segments):
            handle.points = segments[..., :3].astype(np.float32)
            handle.colors = as_light(segments[..., 3:])

    def _extend_trails(self, scene: Scene) -> None:
        layout, frame, agents = scene.layout, scene.frame, scene.agents()
        if frame.episode != self._moment[0] or frame.time < self._moment[1]:
            self._trails.clear()
        self._moment, segments = (frame.episode, frame.time), [np.zeros((0, 2, 6))]
        for name in self._trails.keys() - agents.keys():
            del self._trails[name]
        for name, state in agents.items():
            trail, (x, y) = self._trails[name], state.pose[:2]
            if not trail or abs(complex(x - trail[-1][0], y - trail[-1][1])) > TRAIL_STEP:
                colour = (self.shows["needs"] and state.tint) or layout.agents[name].colour
                trail.append((x, y, 3 * figures.LIFT, *colour))
            while len(trail) > TRAIL_POINTS // len(agents) + 1:
                trail.popleft()
            points = np.array(trail)
            segments.append(np.stack([points[:-1], points[1:]], axis=1)[~layout.jumps(points)])
        self._show_lines(
            "trails", np.concatenate(segments if self.shows["trails"] else segments[:1])
        )

    def _show_thoughts(self, state: AgentState | None) -> None:
        segments, root = [np.zeros((0, 2, 6))], state.root if state else np.eye(4)
        for points, colour in self.thoughts if state else ():
            placed = np.reshape(points, (-1, 3)) @ root[:3, :3].T + root[:3, 3]
            ends = np.hstack([placed, np.tile(colour, (len(placed), 1))])
            segments.append(np.stack([ends[:-1], ends[1:]], axis=1))
        self._show_lines("thoughts", np.concatenate(segments))

    def _name(self, scene: Scene) -> None:
        layout, agents = scene.layout, scene.agents()
        named = {n: s for n, s in agents.items() if len(agents) <= NAMED or n == self.selected}
        for name in self._labels.keys() - named.keys():
            self._labels.pop(name).remove()
        for name, state in named.items():
            if name not in self._labels:
                self._labels[name] = self._canvas.add_label(
                    f"/names/{name}", name, anchor="bottom-center"
                )
            label, title = self._labels[name], layout.agents[name].label or name
            label.text = f"{title[:40]}: {state.doing.replace('_', ' ')}".removesuffix(": ")
            label.position = state.pose[0], state.pose[1], layout.robot(name).height + 0.08
