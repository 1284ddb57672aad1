"""This module runs a scenario on a transport, into a run folder."""

import math
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from animarium.control.external import ExternalSettings
from animarium.core import limits
from animarium.core.errors import AnimariumError, InputError, StorageError, unknown
from animarium.core.settings import parse
from animarium.core.state import State, explaining_damage, read_state
from animarium.core.storage import check_unused, exclusive, new_folder
from animarium.core.system import DEFAULT_TRANSPORT, HAS_ROS, HOW_TO_GET_ROS
from animarium.ros.world_node import world_node
from animarium.runtime.catching_up import catch_up
from animarium.runtime.interrupts import Interrupts
from animarium.runtime.lockstep.direct import DirectTransport
from animarium.runtime.meal_notice import MealNotice
from animarium.runtime.run_folder import RunFolder
from animarium.runtime.session import Session
from animarium.runtime.simulation import Observer, Simulation
from animarium.runtime.stalls import reporting_stalls
from animarium.scenario.comparison import first_difference
from animarium.scenario.files import load_scenario, write_scenario
from animarium.scenario.overrides import with_flags
from animarium.scenario.schema import Scenario

TRANSPORTS = ("ros", "processes", "direct")


@dataclass(frozen=True)
class Result:
    folder: Path
    summary: dict[str, Any]
    """This is the content of the folder's summary.json."""


@dataclass(frozen=True)
class Launch:
    """A launch says how a run is carried out, as opposed to what it simulates."""

    transport: str = DEFAULT_TRANSPORT
    speed: float | None = None
    paused: bool = False
    key: str | None = None
    """A launch file that has started the processes gives their key."""
    observers: Sequence[Observer] = ()
    record: bool = False
    keeper: int | None = None
    namespace: str = ""
    client: Callable[[Session], AbstractContextManager[object]] | None = None
    """This is entered while the session runs, to make requests of it with no ROS."""

    def __post_init__(self) -> None:
        if self.transport not in TRANSPORTS:
            raise InputError(f"--transport: {unknown('transport', self.transport, TRANSPORTS)}")
        if self.speed is not None and not self.speed > 0:
            raise InputError(f"--speed: found {self.speed}; should be above 0, or max")
        needs_ros = {
            "--record needs a ROS transport, whose topics it records": self.record,
            "--namespace needs a ROS transport, whose names it moves": self.namespace,
            "--paused needs a ROS transport, whose services can end the pause": self.paused
            and not self.client,
        }
        for problem, asked in needs_ros.items():
            if asked and self.transport == "direct":
                raise InputError(problem if HAS_ROS else f"{problem}; {HOW_TO_GET_ROS}")


def run(
    scenario: str | Path,
    *,
    seed: int | None = None,
    duration: float | None = None,
    overrides: Mapping[str, Any] | None = None,
    out: str | Path | None = None,
    transport: str = DEFAULT_TRANSPORT,
    speed: float | None = None,
    record: bool = False,
    namespace: str = "",
) -> Result:
    """Do what `animarium run` does. `overrides` maps `--set` paths to values."""
    loaded = load_scenario(scenario, with_flags(overrides, seed=seed, duration=duration))
    return start(
        loaded,
        str(scenario),
        None if out is None else Path(out),
        Launch(transport, speed, record=record, namespace=namespace),
    )


def resume(
    folder: str | Path,
    *,
    duration: float | None = None,
    transport: str = DEFAULT_TRANSPORT,
    speed: float | None = None,
    namespace: str = "",
) -> Result:
    """Do what `animarium run --resume` does. `duration` is the total."""
    launch = Launch(transport, speed, namespace=namespace)
    return carry_on(Path(folder), load_resumed(Path(folder), duration), launch)


def load_resumed(folder: Path, duration: float | None) -> Scenario:
    if (folder / "checkpoint.npz").is_file():
        raise InputError(f"{folder}: holds an evolution; repeat its `evolve` with --resume")
    if not (folder / "state.npz").is_file():
        raise InputError(f"{folder}: holds no state.npz, so it is not a run that can be resumed")
    return load_scenario(folder / "scenario.yaml", with_flags(None, duration=duration))


def start(scenario: Scenario, source: str, out: Path | None, launch: Launch) -> Result:
    if out is not None:
        check_unused(out)
    agents = sum(1 if agent.count is None else agent.count for agent in scenario.agents)
    if launch.transport != "direct" and agents > limits.ROS_AGENTS:
        raise InputError(
            f"{source}: has {agents} agents, and the limit on ROS, where each is four nodes, is "
            f"{limits.ROS_AGENTS}; use --transport direct"
        )
    try:
        simulation = Simulation(scenario)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None
    with simulation, _session(simulation, scenario, launch) as run_in:
        folder = new_folder(out, Path(source).stem)  # only now, so that a false start leaves none
        with exclusive(folder):
            try:
                write_scenario(scenario, folder)
                return run_in(folder, None)
            except StorageError:
                if not (folder / "state.npz").exists():  # nothing to resume, so it must not block
                    shutil.rmtree(folder, ignore_errors=True)
                raise


def carry_on(folder: Path, scenario: Scenario, launch: Launch) -> Result:
    with exclusive(folder):
        saved = read_state(folder / "state.npz")
        with Simulation(scenario, saved, str(folder / "state.npz")) as simulation:
            with explaining_damage(folder / "state.npz"):
                began = parse(Scenario, saved["began"], "", simulation.origin)
            if problem := first_difference(began, scenario, ("label", "duration")):
                raise InputError(f"cannot resume {folder}: in its scenario.yaml, {problem}")
            if not launch.keeper:
                _check_unfinished(folder, simulation, scenario.duration)
                catch_up(simulation, saved)
            with _session(simulation, scenario, launch) as run_in:
                write_scenario(scenario, folder)
                return run_in(folder, saved)


def _check_unfinished(folder: Path, simulation: Simulation, duration: float) -> None:
    if simulation.world.extinct:
        raise InputError(f"{folder}: every agent is dead, so there is nothing to resume")
    if simulation.time >= duration - 1e-9:
        raise InputError(
            f"{folder}: has already reached {simulation.time:g} s; give a larger --duration, "
            "which is the total"
        )


@contextmanager
def _session(
    simulation: Simulation, scenario: Scenario, launch: Launch
) -> Iterator[Callable[[Path, State | None], Result]]:
    """Start the stages, and once they are connected yield the session that runs them."""
    controllers = [body.agent.controller for body in simulation.world.bodies.values()]
    driven = any(isinstance(c, ExternalSettings) and not c.lockstep for c in controllers)
    speed = launch.speed or (1.0 if driven else math.inf)
    with ExitStack() as stack:
        interrupts = stack.enter_context(Interrupts())
        stack.enter_context(reporting_stalls())
        session = Session(simulation, scenario.duration, speed, interrupts)
        session.paused, session.keeper, record_in = launch.paused, launch.keeper, None
        simulation.observers += [*launch.observers, MealNotice()]
        if launch.transport == "direct":
            simulation.start(DirectTransport())
        else:
            separate = launch.transport == "processes"
            node = world_node(
                session, interrupts, separate, launch.key, launch.record, launch.namespace
            )
            transport, record_in = stack.enter_context(node)
            simulation.start(transport)

        def run_in(folder: Path, saved: State | None) -> Result:
            if record_in:
                record_in(folder)
            with launch.client(session) if launch.client else ExitStack():
                return _record(session, interrupts, folder, saved)

        yield run_in


def _record(session: Session, interrupts: Interrupts, folder: Path, saved: State | None) -> Result:
    recorder = RunFolder(folder, session, saved)
    session.simulation.observers.append(recorder)
    try:
        ended = session.run()
        recorder.save_state()
        session.simulation.summary()  # so that a fault in a rule's results is reported as one
    except KeyboardInterrupt:  # in the middle of a step, so the previous state.npz stands
        ended = "interrupted"
    except (Exception, SystemExit) as error:
        interrupts.finish()
        reason = str(error) if isinstance(error, AnimariumError) else repr(error)
        recorder.write_summary("failed", reason)
        raise
    interrupts.finish()
    return Result(folder, recorder.write_summary(ended))
