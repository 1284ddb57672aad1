"""`ros2 run animarium controller` starts this module, as do `perception` and `servo`."""

import signal
import sys
import warnings

from animarium.core.errors import AnimariumError, InputError
from animarium.ros.environment import check_environment
from animarium.runtime.interrupts import Interrupts

USAGE = "ros2 run animarium {} --ros-args -r __ns:=/ROBOT -p type:=NAME [-p SETTING:=VALUE]..."


def serve(role: str, words: list[str]) -> None:
    if words[:1] in (["-h"], ["--help"]):
        print(f"usage: {USAGE.format(role)}")
        return
    if words[:1] not in ([], ["--ros-args"]):
        raise InputError(f"found '{words[0]}'; it takes only parameters: {USAGE.format(role)}")
    check_environment()
    from animarium.ros.graph import Graph
    from animarium.ros.lone.node import LoneNode
    from animarium.ros.lone.setup import read_setup
    from animarium.ros.overrides import as_settings

    with Graph() as graph:
        setup = read_setup(role, as_settings(graph.overrides(role)))
        # A suspended node would leave the robot with its last command.
        with Interrupts("SIGTSTP", "SIGQUIT") as interrupts:
            node = LoneNode(graph.node(role), setup)
            try:
                while not interrupts.requested:
                    graph.spin(0.05)
                    node.check()
            finally:
                interrupts.finish()
                node.stop()


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    try:
        serve(sys.argv[1], sys.argv[2:])
    except AnimariumError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(error.exit_status)
    except KeyboardInterrupt:
        pass


if __name__ == "__main__":
    main()
