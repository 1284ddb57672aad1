"""This module runs a brain on a robot's topics, and a simulated robot that offers them."""

import math
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from animarium.api.running import Launch, Result, start
from animarium.core.errors import AnimariumError, RunError, unknown
from animarium.core.storage import check_unused, exclusive, new_folder
from animarium.hardware.journal import Journal, perceived
from animarium.hardware.pilot import Pilot
from animarium.hardware.profile import Profile, load_profile
from animarium.hardware.rehearsal import rehearsed
from animarium.hardware.sensing.readings import feeds_of
from animarium.hardware.simulated_robot import SimulatedRobot
from animarium.ros.environment import check_environment, describe_discovery, prepare_environment
from animarium.runtime.interrupts import Interrupts
from animarium.runtime.simulation import Observer
from animarium.scenario.files import load_scenario
from animarium.scenario.schema import Scenario

if TYPE_CHECKING:
    from animarium.ros.driver.brain_nodes import BrainNodes
    from animarium.ros.driver.robot_link import RobotLink

ROBOT = "robot."
DISCOVERY_SECONDS = 3.0
"""The topics that are still missing after this many seconds are named."""
REPORT_SECONDS = 0.5


def load_both(
    robot: str, scenario: str | None, overrides: Mapping[str, Any]
) -> tuple[Profile, Scenario]:
    """Load a profile and a scenario. An override that starts with `robot.` is the profile's."""
    own = {path.removeprefix(ROBOT): v for path, v in overrides.items() if path.startswith(ROBOT)}
    rest = {path: value for path, value in overrides.items() if not path.startswith(ROBOT)}
    profile = load_profile(robot, own)
    return profile, load_scenario(scenario or ("forager" if profile.cmd_vel else "crab"), rest)


@dataclass(frozen=True)
class DriveOptions:
    agent: str | None = None
    duration: float = math.inf
    wait: float = 30.0
    dry: bool = False
    say: Callable[[str], None] = print
    record: bool = False


def drive(profile: Profile, scenario: Scenario, out: Path | None, how: DriveOptions) -> Result:
    if out is not None:
        check_unused(out)
    pilot = Pilot(
        profile.model_copy(update={"death": "revive"}) if how.dry else profile, scenario, how.agent
    )
    check_environment()
    how.say(describe_discovery())
    for note in profile.notes:
        how.say(f"On the real robot: {note}")
    if pilot.brain.unseen:
        how.say(f"It cannot see {', '.join(pilot.brain.unseen)}: give each a hue under `objects`")
    for kind in pilot.brain.unsought:
        how.say(f"objects: {unknown('kind', kind, pilot.brain.looks)}")
    from animarium.ros.driver.brain_nodes import BrainNodes
    from animarium.ros.driver.robot_link import RobotLink
    from animarium.ros.graph import Graph

    with ExitStack() as stack:
        # A suspended process would leave the robot with its last command.
        interrupts = stack.enter_context(Interrupts("SIGTSTP", "SIGQUIT"))
        graph = stack.enter_context(Graph())
        pilot.profile = pilot.profile.within(graph.namespace)
        if graph.namespace and (own := pilot.profile.resolve("")[:-1]) != graph.namespace:
            how.say(
                f"The robot is in {own}, as its profile says. To drive the one in "
                f"{graph.namespace}, use --set robot.namespace={graph.namespace}"
            )
        nodes, link = (
            BrainNodes(graph, pilot.brain),
            RobotLink(graph, pilot, how.dry, lambda: interrupts.requested),
        )
        with link:
            _connect(pilot, link, how, interrupts)
            stack.enter_context(exclusive(folder := new_folder(out, "drive")))
            if how.record:
                from animarium.ros.recording.drive import recording_drive

                stack.enter_context(recording_drive(pilot, folder))
            journal, began, error = Journal(folder, pilot, scenario), time.monotonic(), None
            journal.summarise("running", 0)
            try:
                ended = _steer(pilot, link, nodes, journal, how, interrupts)
            except KeyboardInterrupt:
                ended = "interrupted"
            except Exception as caught:
                ended, error = "failed", caught
        interrupts.finish()  # only now, for the robot is stopped before anything is written
        journal.keep_pictures()
        reason = str(error) if isinstance(error, AnimariumError) else repr(error)
        summary = journal.summarise(ended, time.monotonic() - began, reason if error else None)
        if error:
            raise error
        return Result(folder, summary)


def _connect(pilot: Pilot, link: "RobotLink", how: DriveOptions, interrupts: Interrupts) -> None:
    """Wait until every sensor has sent something useful, and the robot listens."""
    began, told = time.monotonic(), set()
    while (faults := pilot.senses.faults(now := time.monotonic())) or not link.heard:
        link.check()
        if interrupts.requested:
            raise KeyboardInterrupt
        if now - began > min(DISCOVERY_SECONDS, how.wait):
            problems = link.problems()
            texts = [problem.text for problem in problems]
            named = {topic: link.name(topic) for topic in faults}
            texts += [
                f"{name}: {faults[t]}"
                for t, name in named.items()
                if not any(f"{name} " in text for text in texts)
            ]
            texts = texts or ["the stop guard has not found the robot"] * (not link.guarded)
            if now - began > how.wait or any(problem.lasting for problem in problems):
                raise RunError("the robot is not ready:" + "".join(f"\n  {text}" for text in texts))
            for text in (text for text in texts if text not in told):
                how.say(f"Waiting: {text}")
            told.update(texts)
        time.sleep(0.05)
    for problem in link.problems() if how.dry else ():
        how.say(f"To drive it: {problem.text}")


def _steer(
    pilot: Pilot,
    link: "RobotLink",
    nodes: "BrainNodes",
    journal: Journal,
    how: DriveOptions,
    interrupts: Interrupts,
) -> str:
    brain = pilot.brain
    began = due = report_at = time.monotonic()
    how.say(
        "Dry run: the robot is sent nothing"
        if how.dry
        else f"Driving {brain.agent.name}. To stop it: Ctrl-C, or true on {link.emergency_topic}"
    )
    until = math.inf
    while brain.alive and not interrupts.requested and (now := time.monotonic()) < until:
        link.check()
        if sent := pilot.think(now):
            nodes.publish(sent)
        until = min(until, time.monotonic() + how.duration)  # the first thought loads compiled code
        events, brain.events = [(now, *event) for event in brain.events], []
        for at, event, detail in sorted(
            events + [pilot.notes.popleft() for _ in range(len(pilot.notes))], key=itemgetter(0)
        ):
            journal.note(at - began, event, detail)
            if event != "behaviour":
                how.say(f"{at - began:7.1f} s  {event}{detail and ':'} {detail}")
        if how.dry and sent and now >= report_at:
            report_at = now + REPORT_SECONDS
            how.say(f"{now - began:7.1f} s  {perceived(pilot)}")
            journal.keep_pictures()
        due = max(due + 1 / brain.rate, time.monotonic())
        time.sleep(max(due - time.monotonic(), 0))
    return "extinct" if not brain.alive else "interrupted" if interrupts.requested else "duration"


def rehearse(
    profile: Profile, scenario: Scenario, agent: str | None, out: Path | None, *observers: Observer
) -> Result:
    staged, name = rehearsed(profile, scenario, agent)
    feeds = feeds_of(profile, next(a for a in staged.agents if a.name == name).anatomy)
    prepare_environment()
    from animarium.ros.driver.robot_drivers import RobotDrivers
    from animarium.ros.graph import Graph

    with Graph() as graph:
        robot = SimulatedRobot(profile := profile.within(graph.namespace), name)
        watchers = (RobotDrivers(graph, robot, profile, feeds), robot, *observers)
        return start(staged, "rehearsal", out, Launch("direct", 1.0, observers=watchers))
