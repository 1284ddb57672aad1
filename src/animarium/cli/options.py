"""This module defines the options that several commands share."""

from typing import Annotated, Any

import typer

SCENARIO_HELP = "A shipped scenario (see `animarium list`) or a YAML file."

Seed = Annotated[int | None, typer.Option(help="Replaces the scenario's seed.")]
Changes = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="PATH=VALUE", help="Change a setting; may be repeated."),
]
Record = Annotated[bool, typer.Option("--record", help="Keep a rosbag2 in the folder too.")]
Namespace = Annotated[str, typer.Option(help="The ROS namespace of the whole world.")]
WorkerCount = Annotated[int, typer.Option("--workers", help="Processes on this machine.")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler.")]


def parse_changes(changes: list[str] | None) -> dict[str, Any]:
    from animarium.scenario.overrides import parse_assignments

    return parse_assignments(changes or ())
