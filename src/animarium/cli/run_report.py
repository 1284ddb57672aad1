"""This module reports the progress and the results of `animarium run`."""

import shlex
from collections import Counter
from collections.abc import Mapping, Sequence

from animarium.api.running import Result
from animarium.cli.progress import Progress
from animarium.runtime.simulation import Observer, Simulation
from animarium.scenario.schema import UNTIL_STOPPED
from animarium.world.world import Event

LISTED_AGENTS = 12
_ENDINGS = {"duration": "Finished", "extinct": "Nothing is alive", "interrupted": "Interrupted"}


def _meals(ate: Mapping[str, int]) -> str:
    listed = ", ".join(f"{count} {kind}" for kind, count in ate.items() if count)
    return listed and f"ate {listed}"


class RunProgress(Observer):
    def __init__(self, progress: Progress, duration: float) -> None:
        self._progress, self._duration = progress, duration if duration < UNTIL_STOPPED else None

    def observe(self, simulation: Simulation, events: Sequence[Event]) -> None:
        if self._progress.due:
            ate = sum((body.ate for body in simulation.world.bodies.values()), Counter[str]())
            self._progress.show(simulation.world.time, self._duration, _meals(ate))


def describe(result: Result) -> str:
    summary, folder = result.summary, shlex.quote(str(result.folder))
    simulated, wall = summary["sim_seconds"], summary["wall_seconds"]
    decimals = int(simulated < 10 * wall)
    pace = f", stepping at {simulated / wall:.{decimals}f} times real time" if wall else ""
    lines = [f"{_ENDINGS[summary['ended']]} after {simulated:g} simulated seconds{pace}."]
    for name, agent in list(summary["agents"].items())[:LISTED_AGENTS]:
        fate = "alive" if agent["alive"] else f"died aged {agent['lifespan']:g} s"
        facts: tuple[str, ...] = (
            fate,
            "fell over" * agent.get("fell", False),
            f"travelled {agent['distance']:.1f} m",
            _meals(agent["ate"]),
        )
        facts += (f"visited {len(agent['visited'])}" if "visited" in agent else "",)
        lines.append(f"  {name}: {'; '.join(fact for fact in facts if fact)}")
    if "cells" in summary:
        lines.append(f"  {summary['cells']:,} cells after {summary['steps']:,} steps")
    if (more := len(summary["agents"]) - LISTED_AGENTS) > 0:
        lines.append(f"  and {more} more in summary.json")
    return "\n".join([*lines, f"See it: animarium plot {folder}, or animarium render {folder}"])
