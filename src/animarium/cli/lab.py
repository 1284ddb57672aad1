"""This module defines the command `animarium lab`."""

from contextlib import ExitStack, closing, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from animarium.cli.options import Changes, Namespace, Record, Seed, parse_changes
from animarium.core.errors import InputError, RunError


def lab(
    scenario: Annotated[
        str | None, typer.Argument(help="A scenario, by default beca, or a recording to replay.")
    ] = None,
    attach: Annotated[
        bool, typer.Option("--attach", help="Show a world that something else starts.")
    ] = False,
    seed: Seed = None,
    changes: Changes = None,
    out: Annotated[Path | None, typer.Option(help="The run folder; else one under runs/.")] = None,
    record: Record = False,
    namespace: Namespace = "",
    host: Annotated[
        str, typer.Option(help="Whoever can reach it controls the world.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=1024, max=65000, help="Or the next that is free.")
    ] = 8080,
) -> None:
    """Watch and change a world in a browser."""
    if find_spec("viser") is None:
        raise RunError("the lab needs viser: pip install viser")
    from animarium.ros.environment import prepare_environment

    prepare_environment()
    from animarium.core.storage import check_unused
    from animarium.lab.own_world import OwnWorld
    from animarium.lab.page import Page, open_server
    from animarium.ros.client import RemoteWorld
    from animarium.ros.graph import checked_namespace
    from animarium.ros.presence import domain_is_taken
    from animarium.ros.recording.replay import Replay, find_recording
    from animarium.scenario.files import load_scenario, shipped_scenarios
    from animarium.scenario.overrides import with_flags

    namespace = checked_namespace(namespace)
    flags = (
        [f"--set={change}" for change in changes or ()]
        + [f"--seed={seed}"] * (seed is not None)
        + ["--record"] * record
    )
    recording = (
        find_recording(Path(scenario)) if scenario and scenario not in shipped_scenarios() else None
    )
    attach |= not (scenario or flags or out) and domain_is_taken(namespace)
    if (attach and scenario) or ((attach or recording) and (flags or out)):
        raise InputError(
            "SCENARIO, --seed, --set, --out and --record are for a world that the lab starts"
        )
    if (
        scenario
        and not recording
        and Path(scenario).is_dir()
        and scenario not in shipped_scenarios()
    ):
        raise InputError(f"{scenario}: holds no recording; make one with --record")
    if not (attach or recording):
        load_scenario(scenario or "beca", with_flags(parse_changes(changes), seed=seed))
        if out:
            check_unused(out)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        source = (
            Replay(recording, namespace)
            if recording
            else stack.enter_context(RemoteWorld(namespace))
        )
        server, own = open_server(host, port), None
        stack.callback(server.stop)
        if isinstance(source, RemoteWorld) and not attach:
            words = [scenario or "beca", *flags, f"--namespace={namespace}"]
            own = stack.enter_context(closing(OwnWorld(source, words, out)))
            own.wait()
        page = Page(server, source, own)
        doing = "replays the recording" if recording else "is attached" if attach else "is open"
        print(f"The lab {doing} at http://{host}:{server.get_port()}  (Ctrl-C ends it)", flush=True)
        page.serve()
