"""These trials of the monitoring task set Roger's beliefs beside the true room."""

import cmath
import math
from typing import Any

import numpy as np

from animarium.api import Simulation, simulate
from animarium.control.categories import CategoryMemory
from animarium.core.compiled.vectors import Floats
from animarium.creatures.crab.places import looks

OBJECTS = 12
REACH = 1.2
"""Roger reaches this many metres from his centre."""
LOOKING = {"agents.roger.controller.weigh": False}


def _room(in_view: bool = True) -> dict[str, Any]:
    return {"world.objects": [{"count": OBJECTS, "in_view": in_view}]}


def _places(sim: Simulation) -> dict[str, complex]:
    return {name: complex(at.x, at.y) for name, at in sim.world.objects.placed().items()}


def _meant(places: dict[str, complex], point: complex) -> str:
    """Return the true object that lies in a direction."""
    return min(places, key=lambda name: abs(cmath.phase(places[name] / point)))


def _point(detail: str) -> complex:
    return complex(*map(float, detail.partition("at ")[2].partition(",")[0].split()))


def monitoring_trial(seed: int, in_view: bool = True, seconds: float = 90) -> dict[str, Any]:
    """Let Roger monitor a room, which gains a thirteenth object two thirds of the way in."""
    with simulate("crab", seed=seed, duration=seconds, overrides=_room(in_view)) as sim:
        places, stereo = _places(sim), dict[str, float]()
        for _ in sim.steps(2 * seconds / 3):
            if sim.world.tick % 24 == 1 and sim.world.bodies["roger"].behaviour == "identify":
                point = _stereo_point(sim.signals("roger")["percept"])
                stereo.setdefault(_meant(places, point), abs(point))
        visited = {name for *_, name in sim.events("visited")} & places.keys()
        mapped: dict[str, float] = {}
        for *_, detail in sim.events("detected"):
            mapped.setdefault(_meant(places, _point(detail)), abs(_point(detail)))
        (added,) = sim.spawn({"objects": [{"in_view": True}]})
        prisms, later = sim.world.objects.prisms, _places(sim)
        sim.step(seconds)
        noticed = [
            time for time, *_, d in sim.events("detected") if _meant(later, _point(d)) == added
        ]
        masses = [
            (math.inf if "kg" not in detail else float(detail.split()[0]))
            / prisms[_meant(later, _point(detail))].mass
            for *_, detail in sim.events("weighed")
        ]
    near = {name: abs(point) for name, point in places.items() if abs(point) < REACH}
    return {
        "seed": seed,
        "visited": len(visited),
        "noticed_after": min(
            (t - 2 * seconds / 3 for t in noticed if t > 2 * seconds / 3), default=math.inf
        ),
        "stereo_errors": [abs(stereo.get(name, 0) / true - 1) for name, true in near.items()],
        "map_errors": [abs(mapped.get(name, 0) / true - 1) for name, true in near.items()],
        "mass_errors": [abs(ratio - 1) for ratio in masses],
    }


def _stereo_point(percept: Any) -> complex:
    return complex(percept.get("feature/stereo/0", 1e3), percept.get("feature/stereo/1"))


def _looks(seed: int, changes: dict[str, Any]) -> tuple[list[dict[str, Any]], list[Floats | None]]:
    """Return each object of a room, with how Roger describes it."""
    with simulate("crab", seed=seed, overrides=LOOKING | changes) as sim:
        sim.step(14)
        places = _places(sim)
        known = sim.stage("roger").room.places
        seen = {_meant(places, place.centre): looks(place.readings) for place in known}
        return [p.document() for p in sim.world.objects.prisms.values()], [
            seen.get(n) for n in places
        ]


def recognition_trial(seed: int) -> dict[str, float]:
    """Test whether Roger knows a room's objects, scattered and turned, from twelve others."""
    prisms, first = _looks(seed, _room())
    _, repeats = _looks(seed + 1000, {"world.objects": [p | {"in_view": True} for p in prisms]})
    _, novel = _looks(seed + 2000, _room())
    memory = CategoryMemory()
    for readings in first:
        if readings is not None:
            memory.learn(readings)
    return {
        "seed": seed,
        "known": sum(r is not None and memory.recall(r) is not None for r in repeats) / OBJECTS,
        "new": sum(r is not None and memory.recall(r) is None for r in novel) / OBJECTS,
    }


def detection_curves(seed: int, policy: str, seconds: int) -> Floats:
    """Return how many objects (all, new and known) have been detected by each second."""
    changes = {"agents.roger.controller.policy": policy}
    with simulate("crab", seed=seed, duration=seconds, overrides=changes) as sim:
        places, first = _places(sim), dict[str, tuple[float, str]]()
        sim.step(seconds)
        for time, *_, detail in sim.events("detected"):
            first.setdefault(_meant(places, _point(detail)), (time, detail.split()[0]))
    return np.array(
        [
            [
                sum(t <= second and v in verdicts for t, v in first.values())
                for second in range(seconds + 1)
            ]
            for verdicts in (("new", "known"), ("new",), ("known",))
        ],
        float,
    )
