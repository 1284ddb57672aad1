"""This module writes the output folder of a drive, and describes what the robot perceives."""

from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from animarium import __version__
from animarium.core.documents import dump_yaml
from animarium.core.signals import Velocity
from animarium.core.storage import csv_text, write_atomically, write_json, writing
from animarium.hardware.pilot import Pilot
from animarium.hardware.sensing.encodings import encode
from animarium.hardware.sensing.readings import placed
from animarium.scenario.files import write_scenario
from animarium.scenario.input_file import InputFolder
from animarium.scenario.schema import Scenario

FORMAT = 1
LISTED = 4


def perceived(pilot: Pilot) -> str:
    brain = pilot.brain
    nearest = sorted(brain.sightings, key=lambda seen: abs(seen.place))[:LISTED]
    parts = [
        "sees "
        + (", ".join(f"{seen.kind} {placed(seen.place)}" for seen in nearest) or "no object")
    ]
    if len(brain.obstacles):
        parts.append(f"obstacle {placed(min(brain.obstacles.tolist(), key=abs))}")
    if isinstance(wanted := brain.signals.get("cmd_vel"), Velocity):
        parts.append(f"wants {wanted.forward:+.2f} m/s and {wanted.turn:+.2f} rad/s")
    return "; ".join(parts + [brain.behaviour] * bool(brain.behaviour))


class Journal:
    def __init__(self, folder: Path, pilot: Pilot, scenario: Scenario) -> None:
        self._folder, self._pilot = folder, pilot
        write_scenario(scenario, folder)
        profile = pilot.profile.model_dump(mode="json", context=(inputs := InputFolder()))
        for path, text in inputs.files.items():
            write_atomically(folder / "robot" / path, text)
        write_atomically(folder / "robot/profile.yaml", dump_yaml(profile))
        write_atomically(folder / "events.csv", "time,agent,event,detail\n")

    def note(self, time: float, event: str, detail: str) -> None:
        with writing(path := self._folder / "events.csv"), path.open("a", encoding="utf-8") as file:
            file.write(csv_text([(round(time, 3), self._pilot.brain.agent.name, event, detail)]))

    def keep_pictures(self) -> None:
        """Save the camera's latest picture, both as it is and with the found objects boxed."""
        brain, camera = self._pilot.brain, self._pilot.profile.camera
        if camera and camera.topic in self._pilot.senses.samples:
            picture = Image.fromarray(pixels := brain.picture().pixels)
            pen = ImageDraw.Draw(picture)
            for blob in brain.blobs:
                pen.rectangle(
                    box := (np.tile(picture.size, 2) * blob.box).tolist(), outline="black"
                )
                pen.text((box[0], box[3]), blob.kind, fill="black")
            write_atomically(self._folder / "camera.png", encode(pixels, "PNG"))
            write_atomically(self._folder / "seen.png", encode(np.asarray(picture), "PNG"))

    def summarise(self, ended: str, seconds: float, error: str | None = None) -> dict[str, Any]:
        brain = self._pilot.brain
        results = {
            "alive": brain.alive,
            "lifespan": brain.time,
            "ate": dict(brain.ate),
            "deaths": brain.deaths,
        }
        summary = {
            "format": FORMAT,
            "version": __version__,
            "ended": ended,
            "wall_seconds": seconds,
        }
        summary |= {"driven": {brain.agent.name: results}} | ({"error": error} if error else {})
        write_json(self._folder / "summary.json", summary)
        return summary
