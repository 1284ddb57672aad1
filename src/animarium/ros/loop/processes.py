"""Which processes a scenario's stages run in. `animarium run` and launch files both ask here."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from animarium.core.user_modules import folders_in_use
from animarium.runtime.lockstep.wiring import describe_nodes
from animarium.scenario.schema import Scenario

PYTHON = (sys.executable, "-P", "-m")
"""-P keeps the working directory off the path, where a folder might hide a package."""
BOUND = ("setpriv", "--pdeathsig", "TERM")
"""The command that follows these words gets SIGTERM when its parent ends, in whatever way."""


def host_commands(scenario: Scenario, key: str) -> dict[str, list[str]]:
    """The command of each process, by name."""
    shared = [f"--key={key}"]
    if scenario.own_types:
        shared += [f"--type={name}" for name in sorted(scenario.own_types)]
        shared += [f"--path={path or os.curdir}" for path in (*sys.path, *folders_in_use())]
    return {
        node.process: [*BOUND, *PYTHON, "animarium.ros.loop.host_process", node.process, *shared]
        for node in describe_nodes(scenario, separate=True)
    }


def _ignore_ctrl_c() -> None:
    """Until the child has its own handler, or it would print a traceback."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def started_hosts(
    scenario: Scenario, key: str, namespace: str
) -> Iterator[dict[str, subprocess.Popen[bytes]]]:
    """Start the processes, and see that none outlives the block."""
    ros_arguments = sys.argv[sys.argv.index("--ros-args") :] if "--ros-args" in sys.argv else []
    children = {}
    try:
        for name, command in host_commands(scenario, key).items():
            children[name] = subprocess.Popen(
                [*command, f"--namespace={namespace}", *ros_arguments],
                stdin=subprocess.DEVNULL,
                preexec_fn=_ignore_ctrl_c,
            )
        yield children
    finally:
        for child in children.values():
            child.terminate()
        for child in children.values():
            try:
                child.wait(timeout=1)
            except subprocess.TimeoutExpired:
                child.kill()
                child.wait()
