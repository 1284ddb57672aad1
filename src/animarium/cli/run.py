"""This module defines the command `animarium run`."""

import math
import sys
from pathlib import Path
from typing import Annotated

import typer

from animarium.cli.options import SCENARIO_HELP, Changes, Namespace, Record, Seed, parse_changes
from animarium.cli.progress import Progress, announce_compiling
from animarium.core.errors import InputError
from animarium.core.system import DEFAULT_TRANSPORT


def run(
    scenario: Annotated[str | None, typer.Argument(help=SCENARIO_HELP)] = None,
    seed: Seed = None,
    duration: Annotated[
        float | None, typer.Option(help="Simulated seconds in total; inf is until stopped.")
    ] = None,
    speed: Annotated[
        str | None, typer.Option(metavar="FACTOR|max", help="Relative to real time.")
    ] = None,
    transport: Annotated[
        str, typer.Option(metavar="ros|processes|direct", help="What connects the stages.")
    ] = DEFAULT_TRANSPORT,
    changes: Changes = None,
    out: Annotated[Path | None, typer.Option(help="The run folder; else one under runs/.")] = None,
    resume: Annotated[Path | None, typer.Option(help="Continue this run folder.")] = None,
    paused: Annotated[
        bool, typer.Option("--paused", help="Wait for /world/pause or /world/step.")
    ] = False,
    record: Record = False,
    namespace: Namespace = "",
    keeper: Annotated[int | None, typer.Option(hidden=True)] = None,
    launch_key: Annotated[str | None, typer.Option(hidden=True)] = None,
) -> None:
    """Run a scenario and record it in a folder."""
    from animarium.api import running
    from animarium.cli.run_report import RunProgress, describe
    from animarium.ros.environment import prepare_environment
    from animarium.scenario.files import load_scenario
    from animarium.scenario.overrides import with_flags

    if resume is not None:
        if scenario or changes or out or seed is not None:
            raise InputError(
                "--resume takes no SCENARIO, --seed, --set or --out: its folder has them"
            )
        loaded = running.load_resumed(resume, duration)
    elif scenario is None:
        raise InputError("name a SCENARIO (see `animarium list`), or give --resume DIR")
    else:
        overrides = with_flags(parse_changes(changes), seed=seed, duration=duration)
        loaded = load_scenario(scenario, overrides)
    if "--ros-args" in sys.argv and transport != "direct":
        prepare_environment()
        from animarium.ros.overrides import parameter_changes

        if asked := parameter_changes(loaded, namespace):
            if scenario is None:
                raise InputError("--resume takes no parameters of stages: its folder has them")
            loaded = load_scenario(scenario, overrides | asked)
    announce_compiling()
    with Progress("s") as progress:
        observers = [] if keeper else [RunProgress(progress, loaded.duration)]
        launch = running.Launch(
            transport, _parse_speed(speed), paused, launch_key, observers, record, keeper, namespace
        )
        if resume is not None:
            result = running.carry_on(resume, loaded, launch)
        else:
            result = running.start(loaded, str(scenario), out, launch)
    print(describe(result))


def _parse_speed(text: str | None) -> float | None:
    try:
        return None if text is None else math.inf if text.lower() == "max" else float(text)
    except ValueError:
        raise InputError(f"--speed: found '{text}'; should be a number above 0, or max") from None
