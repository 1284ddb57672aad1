"""`animarium study hardware` runs `drive` against `rehearse`, as two processes in real time."""

import json
import os
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from animarium.core.errors import InputError, RunError
from animarium.robot.importing.packages import Locator
from animarium.studies.frame import Claim, Findings, Study
from animarium.viz.recorded import read_rows, read_summary

SEEDS = range(100, 103)
"""Tuning used seeds below 100."""
BURGER = "package://turtlebot3_description/urdf/turtlebot3_burger.urdf"
FIRST_DOMAIN = 120
"""Each trial has a ROS domain to itself, and keeps to this machine."""
BOXES = [
    {"at": [x, y], "size": [side, side, 0.3]}
    for x, y, side in ((1, 1, 0.4), (-1, 1, 0.1), (-1, -1, 0.4), (1, -1, 0.1))
]
CLUTTER = (f"--set=world.obstacles={json.dumps(BOXES)}",)
COMMAND = (sys.executable, "-m", "animarium")


def trial(folder: Path, domain: int, seconds: int, seed: int, *robot: str) -> dict[str, Any]:
    """Drive a simulated robot, and return what it truly reached, with each item counted once."""
    private = os.environ | {
        "ROS_AUTOMATIC_DISCOVERY_RANGE": "LOCALHOST",
        "ROS_DOMAIN_ID": str(domain),
    }
    private.pop("ROS_STATIC_PEERS", None)
    world, brain = folder / "robot", folder / "brain"
    if not (brain / "summary.json").is_file() or read_summary(brain)["ended"] != "duration":
        shutil.rmtree(folder, ignore_errors=True)
        rehearse = [
            *COMMAND,
            "rehearse",
            *robot,
            f"--seed={seed}",
            f"--duration={seconds + 600}",
            f"--out={world}",
        ]
        drive = [*COMMAND, "drive", *robot, f"--duration={seconds}", "--wait=120", f"--out={brain}"]
        with subprocess.Popen(
            rehearse, env=private, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        ) as simulated:
            try:
                done = subprocess.run(
                    drive, env=private, capture_output=True, text=True, check=False
                )
            finally:
                simulated.terminate()
        if done.returncode:
            raise RunError(f"drive failed: {done.stderr.strip()}")
    ((_, truth),) = read_summary(world)["agents"].items()
    reached = Counter(name.partition("/")[0] for name in truth.get("visited", ()))
    events = Counter(row["event"] for row in read_rows(brain / "events.csv"))
    counts = {kind: reached[kind] for kind in ("fruit", "poison", "water")}
    counts |= {
        "collisions": truth["collisions"],
        "deaths": events["died"],
        "halts": events["halted"],
    }
    return {"trial": folder.name, "seconds": seconds, "metres": truth["distance"], **counts}


def _turtlebot3() -> tuple[list[str], str]:
    try:
        return [
            "turtlebot3",
            f"--set=robot.body={Locator(Path()).locate(BURGER).absolute()}",
        ], "its own URDF"
    except InputError:
        return ["turtlebot3"], "a stand-in of its size, since turtlebot3_description was not found"


def conduct(study: Study) -> Findings:
    (burger, body), seeds = _turtlebot3(), SEEDS[:1] if study.quick else SEEDS
    minute = 1 if study.quick else 60
    trials = {f"turtlebot3_{seed}": (5 * minute, seed, *burger) for seed in seeds}
    trials["animat"] = (2 * minute, seeds[0], *burger, "--scenario=beca")
    trials["blind_zone"] = (15 * minute, seeds[0], *burger, *CLUTTER)
    robots = () if study.quick else ("epuck", "khepera4")
    trials |= {robot: (2 * minute, seeds[0], robot) for robot in robots}
    jobs = [
        (study.folder / name, FIRST_DOMAIN + n, *job)
        for n, (name, job) in enumerate(trials.items())
    ]
    study.table("trials", rows := study.map("trials", trial, jobs))
    foraging, (animat, blind, *others) = rows[: len(seeds)], rows[len(seeds) :]
    fruit, poison, hits = (
        sum(row[key] for row in foraging) for key in ("fruit", "poison", "collisions")
    )
    claims = [
        Claim(
            "The shipped brain forages on a TurtleBot3",
            "in three runs of five minutes: 15 fruit, three times its poison, and no collision",
            f"{fruit} fruit, {poison} poison, {hits} collisions",
            fruit >= max(15, 3 * poison) and not hits,
        ),
        Claim(
            "An animat finds its water on it",
            "in two minutes, from the start of `beca`",
            f"{animat['water']} of 1, with {animat['collisions']} collisions",
            animat["water"] == 1,
        ),
        Claim(
            "The LDS-02's blind zone causes no collision",
            "in one run of 15 minutes among boxes, with nothing seen within 0.16 m of the laser",
            f"{blind['collisions']} collisions in {blind['metres']:.1f} m",
            blind["metres"] > 0 and not blind["collisions"],
        ),
    ]
    claims += [
        Claim(
            f"The `{row['trial']}` profile drives its robot",
            "in two minutes it reaches fruit, with no collision",
            f"{row['fruit']} fruit, {row['poison']} poison, {row['collisions']} collisions",
            row["fruit"] > 0 and not row["collisions"],
        )
        for row in others
    ]
    method = f"The TurtleBot3 is {body}. Items stay where they are, and each counts once in a run."
    return Findings("Rehearsals", "No physical robot is used.", method, [], claims)
