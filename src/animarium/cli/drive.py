"""This module defines the commands `animarium drive`, `rehearse` and `calibrate`."""

import math
import re
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from animarium.cli.options import SCENARIO_HELP, Record, Seed, parse_changes
from animarium.cli.progress import Progress
from animarium.core.errors import InputError

Robot = Annotated[str, typer.Argument(metavar="PROFILE", help="A shipped robot or a YAML file.")]
Scenario = Annotated[
    str | None, typer.Option(help=f"{SCENARIO_HELP} By default forager, or for arms crab.")
]
Agent = Annotated[str | None, typer.Option(help="Which of its agents; by default the first.")]
Changes = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="PATH=VALUE", help="Change the scenario, or with robot.PATH the profile."
    ),
]
Out = Annotated[Path | None, typer.Option(help="The folder; else one under runs/.")]


def drive(
    robot: Robot,
    scenario: Scenario = None,
    agent: Agent = None,
    changes: Changes = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what it perceives, and never move it.")
    ] = False,
    duration: Annotated[
        float | None, typer.Option(help="Seconds; by default until stopped.")
    ] = None,
    wait: Annotated[float, typer.Option(help="Seconds to wait for the robot's topics.")] = 30,
    out: Out = None,
    record: Record = False,
) -> None:
    """Run an agent's brain on a robot's topics."""
    from animarium.api import driving

    for flag, seconds in (("duration", duration), ("wait", wait)):
        if seconds is not None and not seconds > 0:
            raise InputError(f"--{flag}: found {seconds:g}; should be above 0")
    how = driving.DriveOptions(
        agent, duration or math.inf, wait, dry_run, partial(print, flush=True), record
    )
    result = driving.drive(*driving.load_both(robot, scenario, parse_changes(changes)), out, how)
    print(f"Ended: {result.summary['ended']}. Wrote {result.folder}")


def rehearse(
    robot: Robot,
    scenario: Scenario = None,
    agent: Agent = None,
    changes: Changes = None,
    seed: Seed = None,
    duration: Annotated[float, typer.Option(help="Seconds.")] = 3600,
    out: Out = None,
) -> None:
    """Simulate a robot in an agent's place, in real time, for `drive` to connect to."""
    from animarium.api import driving
    from animarium.cli.run_report import RunProgress, describe
    from animarium.scenario.overrides import with_flags

    overrides = with_flags(parse_changes(changes), seed=seed, duration=duration)
    profile, loaded = driving.load_both(robot, scenario, overrides)
    with Progress("s") as progress:
        result = driving.rehearse(
            profile, loaded, agent, out, RunProgress(progress, loaded.duration)
        )
    print(describe(result))


def calibrate(
    picture: Annotated[Path, typer.Argument(help="Such as the camera.png of a dry run.")],
    points: Annotated[
        list[str], typer.Argument(metavar="KIND=X,Y...", help="A pixel on each object.")
    ],
) -> None:
    """Print the colours of objects in a picture, for a robot's profile."""
    from animarium.core.documents import dump_yaml
    from animarium.hardware.sensing import calibration

    places = {}
    for point in points:
        if not (
            match := re.fullmatch(
                r"([a-z][a-z0-9_]*)= *(\d{1,9}) *, *(\d{1,9})", point.strip().lower()
            )
        ):
            raise InputError(
                f"found '{point}'; should be KIND=X,Y from the top left, as in fruit=120,200"
            )
        places[match[1]] = int(match[2]), int(match[3])
    print(dump_yaml({"objects": calibration.calibrate(picture, places)}), end="")
