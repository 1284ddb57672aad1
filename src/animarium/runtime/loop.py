"""The loop senses, exchanges signals with the stages and applies their commands."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from itertools import islice
from typing import Any

from animarium import __version__
from animarium.core.documents import check_format
from animarium.core.errors import InputError, StageError
from animarium.core.settings import Origin, parse
from animarium.core.signals import JointState, Signal, Signals
from animarium.core.state import State, explaining_damage
from animarium.runtime.actions import take_actions, warn_of_unobeyed
from animarium.runtime.engine.swarm import Swarm
from animarium.runtime.lockstep.transport import Link, Samples, Transport, link_bodies
from animarium.runtime.lockstep.wiring import TICK, wire
from animarium.runtime.roster import Roster
from animarium.runtime.tuning import Tuning
from animarium.scenario.agents import AgentSettings
from animarium.scenario.schema import Scenario
from animarium.scenario.world import ROWS_PER_SECOND
from animarium.world.body import Body
from animarium.world.body_placing import Disc
from animarium.world.geometry import Floats
from animarium.world.parts import restore_part
from animarium.world.snapshot import build_world, restore_world, save_world, start_rules
from animarium.world.world import World

STATE_FORMAT = 1
RENEWAL_SECONDS = 60
"""PyBullet drops its contact history this often, so that a save from then continues exactly."""


class Loop:
    """A loop joins a world to its stages. Building one checks its input; `start` creates them."""

    def __init__(self, scenario: Scenario, saved: State | None = None, source: str = "") -> None:
        self.origin = Origin(known_types=scenario.own_types)
        """This says what documents may refer to for as long as the loop runs."""
        self._named_actions: set[str] = set()
        self.episode = 0
        self.swarming = True
        """Groups on planar physics and the `direct` transport are then stepped by the engine."""
        self._roster: Roster | None = None
        self.tuning = Tuning()
        if saved is None:
            self.scenario = scenario
            self.world, self.links = self._build(scenario, Tuning())
        else:
            self.scenario, self.world, self.links = self._restore(saved, source)
            self._recall_tuning(saved)

    def start(self, transport: Transport) -> None:
        self.transport = transport
        transport.begin(list(self.links.values()), self.world.settings.rate)

    @property
    def on_row(self) -> bool:
        """This says whether the present tick has a row in trajectory.csv."""
        return self.world.tick % (self.world.settings.rate // ROWS_PER_SECOND) == 0

    @property
    def renews(self) -> bool:
        """This says whether the physics is about to be renewed, before this tick's sensing."""
        world = self.world
        due = world.tick % (RENEWAL_SECONDS * world.settings.rate) == 0
        return due and world.settings.physics == "bullet" and world.renewed != world.tick

    @property
    def roster(self) -> Roster:
        if self._roster is None:
            transport = self.transport if self.swarming else None
            self._roster = Roster(self.world, self.links, transport, self._take_actions)
        return self._roster

    def _regroup(self) -> None:
        """Break up the swarms, before anything that may make their members differ."""
        if self._roster is not None:
            self._roster.disband()
            self._roster = None

    def latest(self, name: str) -> dict[str, Signal]:
        """Return the latest signal on each of an agent's topics."""
        if self._roster is not None:
            self._roster.deliver(name)
        return self.links[name].inbox.latest()

    def sense(self) -> tuple[Samples, int]:
        """Return this tick's samples, and the number of ticks until anything more is due."""
        world, tick, roster, samples = self.world, self.world.tick, self.roster, {}
        if not tick % RENEWAL_SECONDS and self.renews:
            world.renewed = tick
            world.bullet.renew()
        for link in roster.order:
            if isinstance(link, Swarm):
                link.fire(link.sensors, tick)
            elif link.body.alive:
                periods, sensed = link.wiring.sensors, world.sense(link.body)
                if TICK in periods and (tick - link.body.born) % periods[TICK] == 0:
                    sensed[TICK] = Signals()
                for topic, signal in sensed.items():
                    link.inbox.put(topic, tick, signal)
                if sensed:
                    samples[link.body.name] = sensed
        return samples, roster.ticks_to_next(tick)

    def exchange(self, samples: Samples) -> None:
        """Give the samples to the stages, and apply the commands that they answer with."""
        tick = self.world.tick
        commands = self.transport.exchange(tick, samples)
        for link in self.roster.order:
            if isinstance(link, Swarm):
                link.fire([*link.stages, link.commander], tick)
            elif link.body.name in samples:
                own = commands[link.body.name]
                if isinstance(joints := own["joint_commands"], JointState):
                    self.world.physics.command(link.body.name, joints)
                lapsed = Signals() if link.wiring.unawaited else None
                actions = own.get("actions", lapsed)
                if actions is not link.body.actions and isinstance(actions, Signals):
                    self._take_actions(link, actions)

    def _take_actions(self, link: Link, actions: Signals) -> None:
        if actions.names != link.body.actions.names:
            warn_of_unobeyed(actions, link, self.world, self._named_actions)
        take_actions(self.world, link.body, actions)

    def take_changes(self) -> None:
        """Record the settings that have been changed in the stages, as by ROS parameters."""
        for name, role, values in self.transport.take_changes():
            if body := self.world.bodies.get(name):
                settings = body.agent.stage(role).changed(**values)
                self.tune(body, **{role: settings})
                for key, value in values.items():
                    self.world.note(name, "set", f"{role}.{key}={value}")

    def tune(self, body: Body, **settings: Any) -> None:
        """Change what neither the world nor the wiring depends on. It outlasts a reset."""
        self._regroup()
        body.agent = body.agent.model_copy(update=settings)
        self.tuning.note([body.agent])

    def reset(self) -> None:
        """Start the scenario again. Stages keep the parameters that have been set."""
        self.take_changes()
        self._switch(self.scenario, *self._build(self.scenario, self.tuning))
        self.tuning.newcomers.clear()
        self.world.note("world", "reset")

    def add_agents(
        self,
        agents: Sequence[AgentSettings],
        inner: State | None = None,
        reserved: Iterable[Disc] = (),
        poses: Mapping[str, Floats] | None = None,
    ) -> None:
        """Add all or none. `inner` has, by name, the `sensors` and `stages` that are not new."""
        names = [agent.name for agent in agents]
        self._regroup()
        for agent in agents:
            wire(agent, self.world.settings.rate)  # before any sensor is given a period
        self.world.add_bodies(agents, reserved, poses)
        bodies = [self.world.bodies[name] for name in names]
        try:
            start_rules(body for body in bodies if not inner)
            for name, saved in (inner or {}).items():
                for topic, sensor in self.world.bodies[name].sensors.items():
                    if topic in saved["sensors"]:
                        restore_part(sensor, {"own": saved["sensors"][topic]})
                    elif sensor.rule:
                        sensor.rule.start()
            stages = inner and {name: inner[name]["stages"] for name in names}
            links = link_bodies(self.world, bodies, stages)
            self.links |= links
            self.transport.add(list(links.values()))
        except (StageError, LookupError, TypeError, ValueError, AttributeError) as error:
            self.remove_agents(names)
            if isinstance(error, StageError):
                raise InputError(str(error)) from None
            raise
        self.tuning.newcomers.update(names)

    def remove_agents(self, names: Sequence[str]) -> None:
        self._regroup()
        self.transport.remove(names)
        for name in names:
            self.links.pop(name, None)
        self.world.remove_bodies(names)

    def save_state(self) -> State:
        """Return everything that `load_state` needs. Saving changes nothing."""
        stages = self._save_stages()
        self.take_changes()
        return {
            "format": STATE_FORMAT,
            "version": __version__,
            "scenario": self.scenario.document(),
            "world": save_world(self.world),
            "newcomers": sorted(self.tuning.newcomers),
            "stages": stages,
        }

    def _save_stages(self) -> State:
        saved = self.transport.save()
        for name, link in self.links.items():
            if self._roster is not None:
                self._roster.deliver(name)
            samples = link.inbox.save()
            for state in saved[name].values():
                for topic, sample in state.pop("samples").items():
                    if topic not in samples or samples[topic][0] < sample[0]:
                        samples[topic] = sample
            saved[name]["samples"] = samples
        return saved

    def load_state(self, saved: State, source: str) -> None:
        """Continue from a saved state, or raise InputError and carry on as before."""
        self._take_over(*self._restore(saved, source), source)
        self._recall_tuning(saved)

    def begin(self, scenario: Scenario, source: str) -> None:
        """Start another scenario, or raise InputError and carry on as before."""
        self._take_over(scenario, *self._build(scenario, Tuning()), source)
        self.tuning = Tuning()

    def _take_over(
        self, scenario: Scenario, world: World, links: dict[str, Link], source: str
    ) -> None:
        stages = self._save_stages()
        self._regroup()
        try:
            self._switch(scenario, world, links)
        except StageError as error:
            world.close()
            self.links = link_bodies(self.world, self.world.bodies.values(), stages)
            self.start(self.transport)
            raise InputError(f"{source}: {error}") from None
        world.note("world", "loaded")

    def _recall_tuning(self, saved: State) -> None:
        bodies, listed = self.world.bodies, saved.get("newcomers")
        self.tuning = Tuning({n for n in bodies if isinstance(listed, list) and n in listed})
        self.tuning.note(body.agent for body in bodies.values())

    def _switch(self, scenario: Scenario, world: World, links: dict[str, Link]) -> None:
        self._regroup()
        self.transport.begin(list(links.values()), world.settings.rate)
        self.world.close()
        self.scenario, self.world, self.links = scenario, world, links
        self.episode += 1

    def _build(self, scenario: Scenario, tuning: Tuning) -> tuple[World, dict[str, Link]]:
        members = scenario.members()
        for agent in (first for entry in scenario.agents for first in islice(entry.members(), 1)):
            wire(agent, scenario.world.rate)  # before any sensor is given a period
        world = build_world(scenario)
        for agent in members:
            world.bodies[agent.name].agent = tuning.apply(agent)
        return world, link_bodies(world, world.bodies.values())

    def _restore(self, saved: State, source: str) -> tuple[Scenario, World, dict[str, Link]]:
        check_format(saved, source, STATE_FORMAT)
        with explaining_damage(source), ExitStack() as on_failure:
            scenario = parse(Scenario, saved["scenario"], "", self.origin)
            world = restore_world(scenario, saved["world"], self.origin)
            on_failure.callback(world.close)
            links = link_bodies(world, world.bodies.values(), saved["stages"])
            on_failure.pop_all()
        return scenario, world, links
