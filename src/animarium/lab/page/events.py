"""This module tells a world's events as a story, with times and amounts."""

from collections.abc import Iterable
from dataclasses import dataclass

from animarium.lab.catalogue import catalogue
from animarium.viz.live_world import StampedEvent

LINES = 40
PASSING = 1.0
"""A behaviour that lasts fewer seconds is left out, or reflexes would crowd out all else."""
_SENTENCES = {
    "behaviour": "{agent}: {detail}",
    "died": "{agent} died ({detail})",
    "collided": "{agent} bumped into {detail}",
    "spawned": "{detail} was placed",
    "changed": "{detail} was placed or changed",
    "removed": "{detail} was removed",
    "set": "{agent} was set to {detail}",
    "swapped": "{detail} swapped their effects",
    "reset": "the world was reset",
    "loaded": "the world was loaded",
}


@dataclass
class _Line:
    event: StampedEvent
    amount: str = ""
    seconds: float | None = None
    """A behaviour that has ended lasted this long."""

    def sentence(self) -> str:
        _, agent, event, detail = self.event
        if event == "ate":
            amount = f"{self.amount} of " if self.amount else ""
            return f"{agent} {catalogue().verbs.get(detail, 'ate')} {amount}{detail}"
        if event == "set":
            path, _, value = detail.partition("=")
            detail = f"{path.rpartition('.')[2].removeprefix('need/')} {value}"
            detail = "another brain" if path == "controller" else detail
        elif event == "behaviour":
            detail = detail.replace("_", " ")
        told = _SENTENCES.get(event, "{agent} {event} {detail}")
        lasting = "" if self.seconds is None else f", for {self.seconds:.1f} s"
        return told.format(agent=agent, event=event, detail=detail).strip() + lasting


def story(events: Iterable[StampedEvent], began: float, agent: str | None) -> list[str]:
    """Return the latest lines in their order, of one agent and the world, or of all."""
    lines, unended = list[_Line](), dict[tuple[str, str], _Line]()
    for event in events:
        if agent is not None and event.agent not in (agent, "world"):
            continue
        if event.event == "consumed":
            if meal := unended.pop((event.agent, "ate"), None):
                meal.amount = event.detail
            continue
        if event.event == "behaviour" and (before := unended.get(event[1:3])):
            before.seconds = event.stamp - before.event.stamp
        lines.append(_Line(event))
        unended[event[1:3]] = lines[-1]
    lasting = [line for line in lines if line.seconds is None or line.seconds >= PASSING - 1e-6]
    return [f"{line.event.stamp - began:.1f} s: {line.sentence()}" for line in lasting[-LINES:]]
