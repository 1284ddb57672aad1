"""A process that hosts stages. `animarium run` or a launch file starts it with `python -m`."""

import argparse
import os
import signal
import sys
import time

from animarium.core.exiting import end_start_up, whole_process
from animarium.ros.loop.deadline import exit_after

PATIENCE = 8
"""Seconds that a signalled host stays up, so that the world can save its stages."""
EXIT_SECONDS = 1.5
"""A host that takes longer to exit is ended, since the middleware can hang there."""


class _Signals:
    NUMBERS = (signal.SIGINT, signal.SIGTERM)

    def __init__(self) -> None:
        self.caught: str | None = None
        self.needed = False
        for number in self.NUMBERS:
            signal.signal(number, self._handle)

    def _handle(self, number: int, _: object) -> None:
        if not self.needed:
            os._exit(0)
        if self.caught is None:
            self.caught = signal.Signals(number).name
            signal.alarm(PATIENCE)


def main() -> int:
    signals = _Signals()  # before the slow imports
    parser = argparse.ArgumentParser()
    parser.add_argument("name")
    parser.add_argument("--key", required=True, help="shared with the world of this run")
    parser.add_argument("--namespace", default="")
    parser.add_argument("--type", action="append", default=[], help="a module:Class to allow")
    parser.add_argument("--path", action="append", default=[], help="where to find those")
    arguments, _ros_arguments = parser.parse_known_args()

    from animarium.core.settings import Origin
    from animarium.core.user_modules import use_folders
    from animarium.ros.environment import prepare_environment

    use_folders(arguments.path)
    prepare_environment()
    from animarium.ros.graph import Graph
    from animarium.ros.loop.host import Host
    from animarium.runtime.stalls import reporting_stalls

    with Graph(arguments.namespace, sim_time=True) as graph, reporting_stalls():
        node = graph.node(f"_host_{arguments.name}")
        origin = Origin(known_types=frozenset(arguments.type))
        host = Host(graph, node, arguments.key, arguments.name, origin)
        end_start_up()
        told, fate, check_at = False, None, 0.0
        while not (host.dismissed or fate):
            graph.spin(0.1)
            host.serve()
            signals.needed = host.channel.heard
            if signals.caught and not told:
                host.channel.send(signalled=signals.caught)
                told = True
            if (now := time.monotonic()) > check_at:
                fate, check_at = host.channel.fate(), now + 0.1
                fate = None if fate == "is suspended" else fate
        for number in _Signals.NUMBERS:  # Python drops its handlers as it exits, but not this
            signal.signal(number, signal.SIG_IGN)
        signal.alarm(0)
        exit_after(EXIT_SECONDS, int(bool(fate)))
    if fate:
        print(f"{arguments.name}: the world {fate}", file=sys.stderr)
    return int(bool(fate))


if __name__ == "__main__":
    with whole_process():
        sys.exit(main())
