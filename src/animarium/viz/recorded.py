"""This module reads a run folder back. It never imports the code that a folder may hold."""

import csv
import io
import math
import warnings
from collections import defaultdict
from contextlib import closing
from functools import cached_property
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from transforms3d.euler import euler2mat
from transforms3d.quaternions import mat2quat

from animarium.core import limits, registry
from animarium.core.documents import check_format, parse_json, parse_yaml, read_text
from animarium.core.errors import AnimariumWarning, InputError
from animarium.core.settings import Origin, parse
from animarium.core.shapes import Sector
from animarium.core.signals import Attitude
from animarium.core.state import explaining_damage, read_state
from animarium.core.storage import unguarded
from animarium.runtime.run_folder import FORMAT
from animarium.runtime.tables import POSES
from animarium.scenario.agents import AgentSettings
from animarium.scenario.body_file import BodyFile
from animarium.scenario.cameras import CAMERAS
from animarium.scenario.prisms import Prism
from animarium.scenario.world import Obstacle, WorldSettings
from animarium.viz.scene import AgentState, Frame, Layout, Scene
from animarium.viz.world_scene import world_layout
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
    if (zero := text.find("\0")) >= 0:
        line = text.count("\n", 0, zero) + 1
        raise InputError(f"{path}: damaged: it has zero bytes from line {line}, as after a crash")
    if start:
        text = text.partition("\n")[0] + "\n" + text.encode()[start:].decode()
    lines = io.StringIO(text)
    rows = map(unguarded, csv.reader(lines)) if "'" in text else csv.reader(lines)
    header = next(rows, [])
    # A last row that lacks cells was cut off, which `check_tables` reports.
    whole = [row for row in rows if row and (len(row) >= len(header) or lines.tell() < len(text))]
    return [dict(zip_longest(header, row[: len(header)], fillvalue="")) for row in whole]


def check_tables(folder: Path) -> None:
    """Warn of each table that has less in it than the run or the evolution wrote."""
    summary, sizes, short = read_summary(folder), dict[str, int](), []
    if (path := folder / "state.npz").is_file():
        with explaining_damage(path):
            sizes = read_state(path).get("tables", {}).get("sizes", {})
    for name, size in sizes.items():
        short += [name] * ((folder / name).is_file() and (folder / name).stat().st_size < size)
    if (path := folder / "history.csv").is_file():
        short += [path.name] * (len(read_rows(path)) < summary.get("generations", 0))
    for name in short:
        advice = f"{folder / name} is shorter than when it was written; only what is left is drawn"
        warnings.warn(advice, AnimariumWarning, stacklevel=1)


def stored_camera(folder: Path) -> str:
    """Return the camera that a folder's scenario names. One from before there were any has none."""
    with explaining_damage(path := folder / "scenario.yaml"):
        return str(parse_yaml(read_text(path), str(path)).get("camera") or CAMERAS[0])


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

    @cached_property
    def meshed(self) -> list[str]:
        return [name for name, agent in self.agents.items() if agent.body.text in self._own_bodies]

    @cached_property
    def times(self) -> list[float]:
        return sorted({time for path in self.paths.values() for time in path["time"].tolist()})

    def caption(self, time: float) -> str:
        return f"{time:.1f} s"

    def scene_at(self, time: float) -> Scene:
        agents, trails = {}, {}
        for name in self.agents:
            times = (path := self.paths[name])["time"]
            recent = (times <= time) & (times > time - TRAIL_SECONDS / len(self.paths))
            trails[name] = np.column_stack([path[axis][recent] for axis in "xyz"])
            if times[0] - 1e-9 <= time <= times[-1] + 1e-9:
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

    @cached_property
    def _poses(self) -> dict[str, NDArray[np.float64]]:
        """These are rows of a time, a quaternion and joint angles, where the folder has them."""
        rows = defaultdict[str, list[list[str]]](list)
        with explaining_damage(path := self.folder / POSES):
            for row in self._rows(path) if path.is_file() else ():
                turned = (row[key] for key in ("time", "qx", "qy", "qz", "qw"))
                rows[row["agent"]].append([*turned, *row["joints"].split()])
            # Another body may have had the name before.
            return {
                n: np.array([r for r in own if len(r) == len(own[-1])], float)
                for n, own in rows.items()
            }

    def _state_at(self, name: str, time: float) -> AgentState:
        """Return an agent's state between two rows, or at the first if it jumps between them."""
        path = self.paths[name]
        row = max(int(np.searchsorted(path["time"], time + 1e-9)) - 1, 0)
        pair = {key: values[row : row + 2] for key, values in path.items()}
        if self.layout.jumps(np.column_stack([pair["x"], pair["y"]])).any():
            time = pair["time"][0]
        pair["yaw"] = np.unwrap(pair["yaw"])
        *place, yaw = (
            float(np.interp(time, pair["time"], pair[k])) for k in ("x", "y", "z", "yaw")
        )
        poses = self._poses.get(name)
        if poses is None or time < poses[0, 0]:
            turned, joints = self._from_signals(name, time, yaw)
        else:
            near = poses[int(np.searchsorted(poses[:, 0], time + 1e-9)) - 1 :][:2].copy()
            near[-1, 1:5] *= math.copysign(1, near[0, 1:5] @ near[-1, 1:5])
            values = [float(np.interp(time, near[:, 0], column)) for column in near.T[1:]]
            turned, joints = values[:4], values[4:]
        return AgentState([*place, *turned], joints, fields=self._fields[name])

    def _from_signals(self, name: str, time: float, yaw: float) -> tuple[list[float], list[float]]:
        """Return a quaternion and joint angles, for planar physics or a folder with no poses."""
        signals, tilt, joints = self._signals[name], np.eye(3), []
        if parts := [
            v for n, v in signals.items() if n.startswith("sensors/attitude/orientation/")
        ]:
            nearest = np.abs(signals["time"] - time).argmin()
            tilt = Attitude([values[nearest] for values in parts]).rotation
        turned = euler2mat(0, 0, yaw - np.arctan2(tilt[1, 0], tilt[0, 0])) @ tilt
        for joint in self.layout.robot(name).moving_joints:
            trace = signals.get(f"joint_states/{joint.name}/position")
            joints.append(joint.start if trace is None else np.interp(time, signals["time"], trace))
        return np.roll(mat2quat(turned), -1).tolist(), joints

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
        return (
            self._columns(self.folder / "signals" / f"{agent}.csv") if agent in self.agents else {}
        )

    def views(self, agent: str) -> dict[str, Columns]:
        """Return the views of its inner state that were recorded, by name."""
        paths = (
            sorted((self.folder / "views" / agent).glob("*.csv")) if agent in self.agents else ()
        )
        return {path.stem: own for path in paths if (own := self._columns(path))}

    def _columns(self, path: Path) -> Columns:
        with explaining_damage(path):
            rows = self._rows(path) if path.is_file() else []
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
