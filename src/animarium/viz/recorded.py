"""This module reads a run folder back. It never imports the code that a folder may hold."""

import csv
import io
import math
from collections import defaultdict
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from transforms3d.euler import euler2mat
from transforms3d.quaternions import mat2quat

from animarium.core import limits, registry
from animarium.core.documents import check_format, parse_json, parse_yaml, read_text
from animarium.core.errors import InputError
from animarium.core.settings import Origin, parse
from animarium.core.shapes import Sector
from animarium.core.signals import Attitude
from animarium.core.state import explaining_damage, read_state
from animarium.runtime.run_folder import FORMAT
from animarium.scenario.agents import AgentSettings
from animarium.scenario.body_file import BodyFile
from animarium.scenario.prisms import Prism
from animarium.scenario.world import Obstacle, WorldSettings
from animarium.viz.scene import AgentState, Frame, Layout, Scene
from animarium.viz.world_scene import world_layout
from animarium.world.bullet.scenery import Scenery
from animarium.world.geometry import make_pose
from animarium.world.object_placing import Placed
from animarium.world.terrain import Heightfield
from animarium.world.visuals import LooseObject
from animarium.world.world import World

Columns = dict[str, NDArray[np.float64]]
Row = dict[str, str]
TRAIL_SECONDS = 200
"""The agents share this length of trail, so that a crowd does not bury the arena."""


def read_summary(folder: Path) -> dict[str, Any]:
    path = folder / "summary.json"
    if not path.is_file():
        raise InputError(f"{folder}: holds no summary.json, so it is not a run or an evolution")
    summary: dict[str, Any] = parse_json(read_text(path), str(path))
    check_format(summary, str(path), FORMAT)
    return summary


def read_rows(path: Path, start: int = 0) -> list[Row]:
    """Return a table's rows from byte `start` on."""
    text = read_text(path, limits.STATE_BYTES)
    if start:
        text = text.partition("\n")[0] + "\n" + text.encode()[start:].decode()
    return list(csv.DictReader(io.StringIO(text)))


def without_rules(world: dict[str, Any]) -> dict[str, Any]:
    """Return a world's document without its rules, which may name classes in the folder's code."""
    return {key: value for key, value in world.items() if key != "rules"}


def as_columns(rows: list[Row], names: Any) -> Columns:
    return {name: np.array([float(row[name] or math.nan) for row in rows]) for name in names}


class RecordedRun:
    """This is the last episode of a run, as its folder recorded it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._summary = read_summary(folder)
        if "agents" not in self._summary:
            held = "a drive" if "driven" in self._summary else "an evolution"
            raise InputError(f"{folder}: holds {held}, not a run; `animarium plot` can draw it")
        self.agents: dict[str, AgentSettings]
        self._read_setting()
        with explaining_damage(path := folder / "trajectory.csv"):
            rows = defaultdict(list)
            for row in self._rows(path):
                rows[row["agent"]].append(row)
            names = ("time", "x", "y", "z", "yaw")
            self.paths = {agent: as_columns(own, names) for agent, own in rows.items()}
            self.agents = {name: own for name, own in self.agents.items() if name in self.paths}
            self.end = max((float(path["time"][-1]) for path in self.paths.values()), default=0.0)
        with explaining_damage(path := folder / "items.csv"):
            self._item_rows = [
                (float(r["time"]), r["item"], r["kind"], float(r["x"] or "nan"), float(r["y"] or 0))
                for r in self._rows(path)
                if self.world.kinds[r["kind"]]
            ]
        with explaining_damage(path := folder / "objects.csv"):
            self._object_rows = [
                (float(r["time"]), r["object"], _placed(r)) for r in self._rows(path)
            ]

    def _rows(self, path: Path) -> list[Row]:
        start = self._summary["episode_starts"].get(str(path.relative_to(self.folder)), 0)
        return read_rows(path, start)

    @cached_property
    def layout(self) -> Layout:
        agents = self.agents.values()
        return world_layout(self.label, self.world, self.obstacles, self.heightfields, agents)

    def scenery(self) -> Scenery:
        """Return the layout loaded into PyBullet's renderer. The caller closes it."""
        layout, robots = self.layout, {name: self.layout.robot(name) for name in self.agents}
        meshed = [name for name, robot in robots.items() if robot.urdf in self._own_bodies]
        return Scenery(layout.size, layout.boxes, layout.hills, layout.kinds, robots, meshed)

    def scene_at(self, time: float) -> Scene:
        agents, trails = {}, {}
        for name in self.agents:
            times = (path := self.paths[name])["time"]
            recent = (times <= time) & (times > time - TRAIL_SECONDS / len(self.paths))
            trails[name] = np.column_stack([path["x"][recent], path["y"][recent]])
            if times[0] <= time <= times[-1]:
                agents[name] = self._state_at(name, time)
        items = {name: (x, y, 1.0) for name, (_, x, y) in self.items_at(time).items()}
        frame = Frame(time, 0, agents, items, self.objects_at(time))
        return Scene(self.layout, frame, trails=trails)

    @cached_property
    def _fields(self) -> dict[str, dict[str, list[Sector]]]:
        """A folder holds no sensor fields, so each body is made anew and asked for its own."""
        with closing(World(self.world, self.seed)) as world:
            poses = dict.fromkeys(self.agents, make_pose(0, 0, 0))
            world.add_bodies(self.agents.values(), poses=poses)
            bodies = world.bodies.values()
            return {b.name: {t: sensor.fields() for t, sensor in b.sensors.items()} for b in bodies}

    @cached_property
    def _signals(self) -> dict[str, Columns]:
        return {name: self.signals(name) for name in self.agents}

    def _state_at(self, name: str, time: float) -> AgentState:
        path, signals, tilt = self.paths[name], self._signals[name], np.eye(3)
        row = int(np.searchsorted(path["time"], time))
        if parts := [
            v for n, v in signals.items() if n.startswith("sensors/attitude/orientation/")
        ]:
            nearest = np.abs(signals["time"] - time).argmin()
            tilt = Attitude([values[nearest] for values in parts]).rotation
        turned = euler2mat(0, 0, path["yaw"][row] - np.arctan2(tilt[1, 0], tilt[0, 0])) @ tilt
        pose = [*(path[axis][row] for axis in "xyz"), *np.roll(mat2quat(turned), -1)]
        joints = []
        for joint in self.layout.robot(name).moving_joints:
            trace = signals.get(f"joint_states/{joint.name}/position")
            joints.append(joint.start if trace is None else np.interp(time, signals["time"], trace))
        return AgentState(pose, joints, fields=self._fields[name])

    def _read_setting(self) -> None:
        """Read the setting from state.npz, and what was removed on the way from scenario.yaml."""
        with explaining_damage(path := self.folder / "scenario.yaml"):
            scenario = parse_yaml(read_text(path), str(path))
            agents, obstacles = scenario["agents"], scenario["world"]["obstacles"]
            origin, self.heightfields = Origin(self.folder), list[Heightfield]()
            self._own_bodies = {parse(BodyFile, a["body"], str(path), origin).text for a in agents}
            """Only these bodies' meshes are drawn. One that came in a request must open no file."""
            if (path := self.folder / "state.npz").exists():
                state = read_state(path)
                scenario, obstacles = state["scenario"], state["world"]["obstacles"].values()
                self.heightfields = list(map(Heightfield.restored, state["world"]["heightfields"]))
                agents = [
                    *agents,
                    *scenario["agents"],
                    *(body["agent"] for body in state["world"]["bodies"]),
                ]
            self.label, self.seed = str(scenario["label"]), int(scenario["seed"])
            self.world = parse(WorldSettings, without_rules(scenario["world"]), str(path))
            self.obstacles = {
                f"obstacle/{n}": parse(Obstacle, box, str(path)) for n, box in enumerate(obstacles)
            }
            self.agents = {
                member.name: member
                for agent in agents
                for member in parse(AgentSettings, _outside(agent), str(path), origin).members()
            }

    def items_at(self, time: float) -> dict[str, tuple[str, float, float]]:
        """Return the kind and place of each item at a time, by name."""
        places = {row[1]: row[2:] for row in self._item_rows if row[0] <= time + 1e-9}
        return {name: (k, x, y) for name, (k, x, y) in places.items() if not math.isnan(x)}

    def objects_at(self, time: float) -> dict[str, LooseObject]:
        latest = {name: placed for at, name, placed in self._object_rows if at <= time + 1e-9}
        return {name: placed for name, placed in latest.items() if placed}

    def taken(self) -> list[tuple[str, float, float]]:
        """Return the kind and place of every item that was eaten or removed."""
        places: dict[str, tuple[str, float, float]] = {}
        taken = []
        for _, name, kind, x, y in self._item_rows:
            if name in places and not math.isnan(places[name][1]):
                taken.append(places[name])
            places[name] = kind, x, y
        return taken

    def ethogram(self, agent: str) -> list[tuple[str, float, float]]:
        """Return each of an agent's behaviours in turn, with its start and end."""
        with explaining_damage(path := self.folder / "events.csv"):
            rows = [row for row in self._rows(path) if row["agent"] == agent]
            changes = [(r["detail"], float(r["time"])) for r in rows if r["event"] == "behaviour"]
            deaths = [float(row["time"]) for row in rows if row["event"] == "died"]
        ends = [*(time for _, time in changes[1:]), *deaths, self.end]
        return [(name, start, end) for (name, start), end in zip(changes, ends, strict=False)]

    def signals(self, agent: str) -> Columns:
        """Return an agent's trace, which is empty if it was not traced."""
        path = self.folder / "signals" / f"{agent}.csv"
        with explaining_damage(path):
            rows = self._rows(path) if agent in self.agents and path.is_file() else []
            return as_columns(rows, rows[0]) if rows else {}


def _placed(row: Row) -> LooseObject | None:
    if not row["shape"]:
        return None
    prism = parse(Prism, {key: row[key] for key in Prism.model_fields}, "")
    return LooseObject.of(Placed(prism, float(row["x"]), float(row["y"]), float(row["yaw"])))


def _outside(agent: dict[str, Any]) -> dict[str, Any]:
    """Return an agent with its body and built-in sensors, but without its stages."""
    sensors = {
        name: sensor if sensor and sensor["type"] in registry.names("sensor") else None
        for name, sensor in agent["sensors"].items()
    }
    kept = {key: agent[key] for key in ("name", "label", "count", "body", "colour")}
    return kept | {"sensors": {"proximity": None} | sensors, "controller": {"type": "external"}}
