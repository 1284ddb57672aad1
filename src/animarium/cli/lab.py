"""This module defines the command `animarium lab`."""

from contextlib import closing, suppress
from importlib.util import find_spec
from pathlib import Path
from socket import socket
from typing import Annotated, Any

import typer

from animarium.cli.options import Changes, Namespace, Record, Seed, parse_changes
from animarium.core.errors import InputError, RunError, unknown
from animarium.core.system import DEFAULT_TRANSPORT
from animarium.lab import CLASS_FILE

TRANSPORTS = ("ros", "direct")
DEFAULT_SCENARIO = "beca"


def lab(
    scenario: Annotated[
        str | None, typer.Argument(help="A scenario, by default beca, or a recording to replay.")
    ] = None,
    attach: Annotated[
        bool, typer.Option("--attach", help="Show a world that something else starts.")
    ] = False,
    classroom: Annotated[
        bool, typer.Option("--classroom", help="Give each browser a world of its own.")
    ] = False,
    seed: Seed = None,
    changes: Changes = None,
    out: Annotated[Path | None, typer.Option(help="The folder; else one under runs/.")] = None,
    resume: Annotated[Path | None, typer.Option(help="Continue the lab in this folder.")] = None,
    transport: Annotated[
        str | None, typer.Option(metavar="ros|direct", help="What connects the stages.")
    ] = None,
    record: Record = False,
    namespace: Namespace = "",
    host: Annotated[
        str, typer.Option(help="With 0.0.0.0, other machines can come, by a code.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(min=1024, max=65000, help="Or the next that is free.")
    ] = 8080,
) -> None:
    """Watch and change a world in a browser."""
    if not (find_spec("viser") and find_spec("aiohttp")):
        raise RunError("the lab needs viser and aiohttp: pip install viser aiohttp")
    from animarium.lab.serving.gate import listen
    from animarium.scenario.overrides import with_flags

    if transport not in (None, *TRANSPORTS):
        raise InputError(f"--transport: {unknown('transport', transport, TRANSPORTS)}")
    if resume and (scenario or changes or out or attach or seed is not None):
        raise InputError("--resume takes no SCENARIO, --seed, --set, --out or --attach")
    if resume and classroom and not (resume / CLASS_FILE).is_file():
        raise InputError(f"{resume}: holds no {CLASS_FILE}, so it is not the folder of a class")
    classroom |= bool(resume and (resume / CLASS_FILE).is_file())
    on_ros = bool(attach or record or namespace or transport == "ros")
    if on_ros and (classroom or transport == "direct"):
        raise InputError(
            f"{'--classroom' if classroom else '--transport direct'} uses no ROS, so it takes no "
            "--attach, --record, --namespace or --transport ros"
        )
    overrides = with_flags(parse_changes(changes), seed=seed)
    with suppress(KeyboardInterrupt), closing(listen(host, port)) as listener:
        if classroom or not (on_ros or (transport or DEFAULT_TRANSPORT) == "ros"):
            _without_ros(listener, scenario or DEFAULT_SCENARIO, overrides, out, resume, classroom)
        else:
            flags = [f"--set={change}" for change in changes or ()]
            flags += [f"--seed={seed}"] * (seed is not None) + ["--record"] * record
            _with_ros(listener, scenario, overrides, flags, out, resume, attach, namespace)


def _check_new(scenario: str, overrides: dict[str, Any], out: Path | None) -> Any:
    """Return the scenario, or refuse it or its folder."""
    from animarium.core.storage import check_unused
    from animarium.scenario.files import load_scenario

    loaded = load_scenario(scenario, overrides)
    if out:
        resumable = any((out / name).is_file() for name in ("state.npz", CLASS_FILE))
        advice = (
            f"holds earlier work; choose another --out, or go on by: animarium lab --resume {out}"
        )
        check_unused(out, advice if resumable else "is not empty; choose another --out")
    return loaded


def _without_ros(
    listener: socket,
    scenario: str,
    overrides: dict[str, Any],
    out: Path | None,
    resume: Path | None,
    classroom: bool,
) -> None:
    from animarium.api.running import load_resumed
    from animarium.core.storage import new_folder
    from animarium.core.system import HAS_ROS, HOW_TO_GET_ROS
    from animarium.lab import opening
    from animarium.lab.worlds.jobs import Job
    from animarium.scenario.files import shipped_scenarios, write_scenario

    path = Path(scenario)
    if scenario not in shipped_scenarios() and (path.is_dir() or path.suffix.lower() == ".mcap"):
        how = "leave out --classroom and --transport" if HAS_ROS else HOW_TO_GET_ROS
        raise InputError(f"{scenario}: a recording is replayed by ROS; {how}")
    if resume and not classroom:
        load_resumed(resume, None)
    if not (folder := resume):
        loaded = _check_new(scenario, overrides, out)
        folder = new_folder(out, "class" if classroom else path.stem)
        if classroom:
            write_scenario(loaded, folder)
    if classroom:
        opening.classroom(listener, folder)
    else:
        opening.direct(listener, Job(folder, scenario, overrides))


def _with_ros(
    listener: socket,
    scenario: str | None,
    overrides: dict[str, Any],
    flags: list[str],
    out: Path | None,
    resume: Path | None,
    attach: bool,
    namespace: str,
) -> None:
    from animarium.ros.environment import prepare_environment

    prepare_environment()
    from animarium.api.running import load_resumed
    from animarium.lab import opening
    from animarium.ros.graph import checked_namespace
    from animarium.ros.presence import domain_is_taken
    from animarium.ros.recording.replay import find_recording
    from animarium.scenario.files import shipped_scenarios

    namespace = checked_namespace(namespace)
    path = Path(scenario) if scenario and scenario not in shipped_scenarios() else None
    recording = find_recording(path) if path else None
    attach |= not (scenario or flags or out or resume) and domain_is_taken(namespace)
    if (attach and scenario) or ((attach or recording) and (flags or out)):
        raise InputError(
            "SCENARIO, --seed, --set, --out and --record are for a world that the lab starts"
        )
    if recording:
        opening.replay(listener, recording, namespace)
    elif path and path.is_dir():
        raise InputError(f"{scenario}: holds no recording; make one with --record, or use --resume")
    elif attach:
        opening.on_ros(listener, namespace, [])
    elif resume:
        load_resumed(resume, None)
        opening.on_ros(listener, namespace, [f"--resume={resume}", *flags])
    else:
        _check_new(scenario or DEFAULT_SCENARIO, overrides, out)
        opening.on_ros(listener, namespace, [scenario or DEFAULT_SCENARIO, *flags], out)
