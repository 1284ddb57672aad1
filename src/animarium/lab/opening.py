"""This module opens each kind of lab, and serves it until it is interrupted."""

import socket
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path

from animarium.core.storage import exclusive
from animarium.lab.serving import gate
from animarium.lab.serving.address import Address
from animarium.lab.serving.shared import shared_site
from animarium.lab.worlds.jobs import Job

TEND_SECONDS = 0.5


def _host_of(listener: socket.socket) -> str:
    return str(listener.getsockname()[0])


def _open_gate(
    stack: ExitStack, listener: socket.socket, doing: str, find: Callable[[], Address]
) -> None:
    code = None if gate.is_loopback(_host_of(listener)) else gate.new_code()
    stack.enter_context(gate.serving(shared_site(_host_of(listener), code, find), listener))
    places = " or ".join(own + f"/?code={code}" * bool(code) for own in gate.addresses(listener))
    print(f"The lab {doing} at {places}  (Ctrl-C ends it)", flush=True)


def replay(listener: socket.socket, recording: Path, namespace: str) -> None:
    from animarium.lab.page.slider import Playhead
    from animarium.lab.serving.pages import PageServer
    from animarium.ros.recording.replay import Replay

    with ExitStack() as stack:
        pages = stack.enter_context(closing(PageServer(Playhead(Replay(recording, namespace)))))
        _open_gate(stack, listener, "replays the recording", lambda: pages.address)
        pages.serve()


def on_ros(
    listener: socket.socket, namespace: str, arguments: list[str], out: Path | None = None
) -> None:
    """Start a world with these arguments of `animarium run`, or with none attach to one."""
    from animarium.lab.experiments import Experiments
    from animarium.lab.serving.pages import PageServer
    from animarium.lab.worlds.on_ros import OwnWorld
    from animarium.ros.client import RemoteWorld

    with ExitStack() as stack:
        experiments = Experiments(world := stack.enter_context(RemoteWorld(namespace)))
        if arguments:
            own = stack.enter_context(closing(OwnWorld(world, namespace, arguments, out)))
            own.wait()
            experiments = Experiments(world, own.revive)
        pages = stack.enter_context(closing(PageServer(experiments)))
        if arguments and not arguments[0].startswith("--resume"):
            release = cache(lambda: world.pause(False))  # its first visitor sees it from the start
            pages.greet = lambda _: release()
        _open_gate(
            stack, listener, "is open" if arguments else "is attached", lambda: pages.address
        )
        pages.serve()


def direct(listener: socket.socket, job: Job) -> None:
    from animarium.lab.worlds.process import WorldProcess

    with ExitStack() as stack:
        world = WorldProcess(job)
        stack.callback(print, f"Wrote {job.folder}")
        stack.callback(world.wait)
        stack.callback(world.close)
        world.address()
        _open_gate(stack, listener, "is open", world.address)
        while True:
            world.hear()
            time.sleep(TEND_SECONDS)


def classroom(listener: socket.socket, folder: Path) -> None:
    from animarium.lab.classroom.room import Room
    from animarium.lab.classroom.site import Site

    host, places = _host_of(listener), gate.addresses(listener)
    with ExitStack() as stack:
        stack.enter_context(exclusive(folder))
        room = stack.enter_context(closing(Room(folder)))
        room.enter(0)  # so that a scenario which cannot run is refused now
        stack.enter_context(gate.serving(Site(room, host, places[0]).app, listener))
        code, key = room.register.code, room.register.members[0].key
        hint = "\nOnly this machine can reach it. For others, add --host 0.0.0.0"
        print(
            f"The lab is open to students at {' or '.join(places)} with the code {code}\n"
            f"The teacher's page is {places[0]}/teacher?key={key}{hint * gate.is_loopback(host)}\n"
            f"Ctrl-C ends it. To go on later: animarium lab --resume {folder}",
            flush=True,
        )
        while True:
            room.tend()
            time.sleep(TEND_SECONDS)
