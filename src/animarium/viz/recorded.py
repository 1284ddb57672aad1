"""Reading a run folder back. This never imports the code that a folder may hold."""

import csv
import io
import math
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from animarium.core import limits, registry
from animarium.core.documents import check_format, parse_json, parse_yaml, read_text
from animarium.core.errors import InputError
from animarium.core.settings import Origin, parse
from animarium.core.state import explaining_damage, read_state
from animarium.runtime.run_folder import FORMAT
from animarium.scenario.agents import AgentSettings
from animarium.scenario.body_file import BodyFile
from animarium.scenario.prisms import Prism
from animarium.scenario.world import Obstacle, WorldSettings
from animarium.world.bullet.scenery import Scenery
from animarium.world.object_placing import Placed
from animarium.world.terrain import Heightfield

Columns = dict[str, NDArray[np.float64]]
Row = dict[str, str]


def read_summary(folder: Path) -> dict[str, Any]:
    path = folder / "summary.json"
    if not path.is_file():
        raise InputError(f"{folder}: holds no summary.json, so it is not a run or an evolution")
    summary: dict[str, Any] = parse_json(read_text(path), str(path))
    check_format(summary, str(path), FORMAT)
    return summary


def read_rows(path: Path, start: int = 0) -> list[Row]:
    """The rows from byte `start` on."""
    text = read_text(path, limits.STATE_BYTES)
    if start:
        text = text.partition("\n")[0] + "\n" + text.encode()[start:].decode()
    return list(csv.DictReader(io.StringIO(text)))


def as_columns(rows: list[Row], names: Any) -> Columns:
    return {name: np.array([float(row[name] or math.nan) for row in rows]) for name in names}


class RecordedRun:
    """The last episode of a run."""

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

    def scenery(self) -> Scenery:
        robots = {name: agent.body.robot for name, agent in self.agents.items()}
        meshed = [name for name, robot in robots.items() if robot.urdf in self._own_bodies]
        return Scenery(self.world, self.obstacles, self.heightfields, robots, meshed)

    def _read_setting(self) -> None:
        """From state.npz, which knows what was spawned; from scenario.yaml what was removed."""
        with explaining_damage(path := self.folder / "scenario.yaml"):
            scenario = parse_yaml(read_text(path), str(path))
            agents, obstacles = scenario["agents"], scenario["world"]["obstacles"]
            origin, self.heightfields = Origin(self.folder), list[Heightfield]()
            self._own_bodies = {parse(BodyFile, a["body"], str(path), origin).text for a in agents}
            """One that came in a request must not lead to a file, so its meshes are not drawn."""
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
            self.world = parse(WorldSettings, scenario["world"], str(path))
            self.obstacles = [parse(Obstacle, box, str(path)) for box in obstacles]
            self.agents = {
                member.name: member
                for agent in agents
                for member in parse(AgentSettings, _outside(agent), str(path), origin).members()
            }

    def items_at(self, time: float) -> dict[str, tuple[str, float, float]]:
        """Kind and place, by name."""
        places = {row[1]: row[2:] for row in self._item_rows if row[0] <= time + 1e-9}
        return {name: (k, x, y) for name, (k, x, y) in places.items() if not math.isnan(x)}

    def objects_at(self, time: float) -> dict[str, Placed]:
        latest = {name: placed for at, name, placed in self._object_rows if at <= time + 1e-9}
        return {name: placed for name, placed in latest.items() if placed}

    def taken(self) -> list[tuple[str, float, float]]:
        """Kind and place of every item that was eaten or removed."""
        places: dict[str, tuple[str, float, float]] = {}
        taken = []
        for _, name, kind, x, y in self._item_rows:
            if name in places and not math.isnan(places[name][1]):
                taken.append(places[name])
            places[name] = kind, x, y
        return taken

    def ethogram(self, agent: str) -> list[tuple[str, float, float]]:
        """Each behaviour in turn, with its start and end."""
        with explaining_damage(path := self.folder / "events.csv"):
            rows = [row for row in self._rows(path) if row["agent"] == agent]
            changes = [(r["detail"], float(r["time"])) for r in rows if r["event"] == "behaviour"]
            deaths = [float(row["time"]) for row in rows if row["event"] == "died"]
        ends = [*(time for _, time in changes[1:]), *deaths, self.end]
        return [(name, start, end) for (name, start), end in zip(changes, ends, strict=False)]

    def signals(self, agent: str) -> Columns:
        """Empty for an agent that was not traced."""
        path = self.folder / "signals" / f"{agent}.csv"
        with explaining_damage(path):
            rows = self._rows(path) if agent in self.agents and path.is_file() else []
            return as_columns(rows, rows[0]) if rows else {}


def _placed(row: Row) -> Placed | None:
    if not row["shape"]:
        return None
    prism = parse(Prism, {key: row[key] for key in Prism.model_fields}, "")
    return Placed(prism, float(row["x"]), float(row["y"]), float(row["yaw"]))


def _outside(agent: dict[str, Any]) -> dict[str, Any]:
    """An agent's body and built-in sensors, without its stages."""
    sensors = {
        name: sensor if sensor and sensor["type"] in registry.names("sensor") else None
        for name, sensor in agent["sensors"].items()
    }
    kept = {key: agent[key] for key in ("name", "label", "count", "body", "colour")}
    return kept | {"sensors": {"proximity": None} | sensors, "controller": {"type": "external"}}
