"""A batch steps many worlds of one scenario together. Each ends as its live run would."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from animarium.core import registry
from animarium.core.errors import blaming
from animarium.core.kernels.base import Indices, Mask
from animarium.core.kernels.tape import Tape
from animarium.core.storage import as_plain_data
from animarium.runtime.engine.births import Births
from animarium.runtime.engine.motion import Stepper
from animarium.runtime.engine.rows import Part, Rows, fire_due
from animarium.runtime.engine.stages import Brains
from animarium.runtime.engine.team import Team
from animarium.runtime.engine.world_parts import KernelCaller, PartCaller, PlainCaller
from animarium.runtime.simulation import ROUNDING
from animarium.scenario.agents import AgentSettings
from animarium.scenario.schema import Scenario
from animarium.scenario.world import ROWS_PER_SECOND
from animarium.world.kernels import has_kernel
from animarium.world.parts import unfit
from animarium.world.results import body_results, own_results, result_arrays
from animarium.world.worlds import Worlds

Life = dict[str, Any]
"""A life is an agent's results, as in summary.json."""


class Batch:
    """Call `begin` before stepping. The scenario must be on planar physics, and known to run."""

    def __init__(self, scenario: Scenario, count: int, brains: Mapping[str, Brains] = {}) -> None:
        self.scenario, self.tick = scenario, 0
        self.worlds = worlds = Worlds(scenario.world, count)
        worlds.add_bodies(scenario.members())
        self.teams: list[Team] = []
        self.teams_of: dict[str, list[Team]] = {}
        """Each entry of `agents` has one team, or else one for each member."""
        for agent in scenario.agents:
            self._add_teams(agent, brains.get(agent.name))
        self._rows = Rows(worlds, None)
        self.rules = [self._rule(*named) for named in scenario.world.named_rules.items()]
        self._parts = [part for team in self.teams for part in team.parts] + self.rules
        periods = [period for team in self.teams for period in team.wiring.periods]
        periods += [rule.period for rule in self.rules]
        self.stride = math.gcd(scenario.world.rate // ROWS_PER_SECOND, *periods)
        """Every turn takes this many physics steps."""
        self._cycle, self._in_phase = math.lcm(*periods), True
        self._births = Births(scenario, worlds, self.teams, self.rules, brains)
        self._sensing: list[Part] = [part for team in self.teams for part in team.sensors]
        self._sensing += [stage for team in self.teams for stage in team.stages[:1]]
        self._acting = [part for t in self.teams for part in (*t.stages[1:], t.commander)]
        self._acting.append(Stepper(self._rows, self.stride))
        self._judging = [rule for team in self.teams for rule in team.rules] + self.rules

    def _add_teams(self, agent: AgentSettings, brains: Brains | None) -> None:
        worlds, first = (
            self.worlds,
            sum(len(team.bodies) for team in self.teams) // self.worlds.count,
        )
        places = np.arange(first, first + len(list(agent.members())))
        agent = agent.model_copy(update={"controller": brains.settings[0]}) if brains else agent
        # A live run steps all of one body's rules before the next body's.
        rules = sum(
            bool(registry.find("sensor", s.type).Rule) for s in agent.fitted_sensors.values()
        )
        crews = np.array_split(places, len(places) if rules > 1 else 1) if len(places) else []
        firsts = np.arange(worlds.count)[:, None] * len(worlds.agents)
        teams = [Team(agent, worlds, (firsts + crew).ravel(), brains) for crew in crews]
        self.teams_of[agent.name] = teams
        self.teams += teams

    def _rule(self, key: str, settings: Any) -> PartCaller:
        kind, name = registry.find("rule", settings.type), f"world.rules.{key}"
        if not has_kernel(kind):
            period = self.scenario.world.rate // settings.rate
            return PlainCaller(name, key, period, self._rows, None)
        rule = self.worlds.rules[key] = kind.for_rows(settings, self.worlds, None)
        rule.live, rule.due = self._rows.live, self._rows.due
        try:
            rule.prepare()
            return KernelCaller(name, key, rule, self._rows, None)
        except (Exception, SystemExit) as error:
            raise unfit(name, error) from None

    def set_running(self, running: Mask) -> None:
        """Say which worlds go on. The others stay exactly as they are."""
        self.worlds.running[:] = running
        self._rows.refresh()
        for team in self.teams:
            team.rows.refresh()

    @contextmanager
    def _only(self, chosen: Mask) -> Iterator[None]:
        running, everyone = self.worlds.running.copy(), [self._rows, *(t.rows for t in self.teams)]
        nested = self._rows.partial
        self.set_running(chosen)
        for rows in everyone:
            rows.partial = True
        yield
        for rows in everyone:
            rows.partial = nested
        self.set_running(running)

    def begin(self, chosen: Indices, seeds: Sequence[int]) -> None:
        """Start the scenario from these seeds in the worlds of these numbers, in rising order."""
        starting = np.zeros(self.worlds.count, np.bool_)
        starting[chosen] = self.worlds.running[chosen] = True
        if starting.all():
            self.tick, self._in_phase = 0, True
        self._in_phase &= self.tick % self._cycle == 0
        self._births.lay_out(chosen, seeds)
        with self._only(starting):
            self._births.wake(chosen, seeds)
            for rule in self._judging:
                with blaming(rule.name):
                    rule.start()

    def restart(self, chosen: Indices, seeds: Sequence[int]) -> None:
        """Begin these worlds again, and take them as far as their percepts, as the others are."""
        self.begin(chosen, seeds)
        with self._only(np.isin(np.arange(self.worlds.count), chosen)):
            self.sense()

    def advance(self, team: Team, running: Mask, period: int) -> None:
        """Go on from the percepts for this many ticks. A world stops where its `team` dies."""
        if (running != self.worlds.running).any():
            self.set_running(running)
        for _ in range(period // self.stride):
            self.act()
            if not np.array_equal(team.rows.live, self.worlds.running):
                self.set_running(team.rows.live.copy())
            self.sense()

    def _fire(self, parts: Iterable[Part]) -> None:
        if self._in_phase:
            fire_due(parts, self.tick)
            return
        for part in parts:
            if part.period <= self.stride:
                fire_due([part], self.tick)
            elif (due := self.worlds.running & (self.worlds.tick % part.period == 0)).any():
                with self._only(due):
                    fire_due([part], self.tick, self.tick)

    def sense(self) -> None:
        """Take a turn as far as the percepts."""
        self._fire(self._sensing)

    def act(self) -> None:
        """Take the rest of a turn: think, move, and step the rules."""
        self._fire(self._acting)
        self.tick += self.stride
        self._births.follow()
        self._fire(self._judging)

    def live(self, seeds: Sequence[int], watched: Collection[str]) -> None:
        """Run every world from its seed, until the time is up or all `watched` agents are dead."""
        worlds, deaths = self.worlds, [True]
        bodies = np.hstack([self.bodies_of(name) for name in watched])
        worlds.watchers.append(lambda: deaths.append(True))
        self.begin(np.arange(worlds.count), seeds)
        end, tape = (self.scenario.duration - ROUNDING) * worlds.settings.rate, Tape()
        while self.tick < end:
            if deaths:
                deaths.clear()
                self.set_running(worlds.running & worlds.alive[bodies].any(axis=1))
                if not worlds.running.any():
                    break
            if not tape:
                self.sense()
                self.act()
                tape = self._whole_turn()
                continue
            for call, then in tape:
                if (result := call()) and then:
                    then(result)
            self.tick += self.stride

    def _whole_turn(self) -> Tape:
        """Return a tape of one turn, which is empty unless every part has one and is always due."""
        tape: Tape = []
        for part in (*self._sensing, *self._acting, *self._judging):
            if not part.tape or part.period > self.stride:
                return []
            tape += part.tape
        return tape

    def bodies_of(self, name: str) -> Indices:
        """Return the rows of an entry of `agents`, as worlds by members."""
        return np.hstack(
            [team.bodies.reshape(self.worlds.count, -1) for team in self.teams_of[name]]
        )

    def summaries(self) -> list[dict[str, Any]]:
        """Return each world's `agents` and `rules`, as summary.json has them."""
        worlds, count = self.worlds, len(self.worlds.agents)
        for guard in (guard for part in self._parts for guard in part.guards):
            guard.audit()
        lives = body_results(worlds, np.arange(len(worlds.alive)))
        for team in self.teams:
            rows = team.bodies.tolist()
            for row, body in team.members.items():
                lives[rows[row]] |= own_results(body, lives[rows[row]]["ate"])
            for part in (*team.rules, *team.sensors):
                with blaming(part.name):
                    for row, results in zip(rows, part.results(), strict=True):
                        lives[row] |= results
        names = [agent.name for agent in worlds.agents]
        summaries: list[dict[str, Any]] = [
            {"agents": dict(zip(names, lives[first : first + count], strict=True))}
            for first in range(0, len(lives), count)
        ]
        for rule in self.rules:
            with blaming(rule.name):
                for summary, results in zip(summaries, rule.results(), strict=True):
                    summary.setdefault("rules", {})[rule.key] = results
        if any(part.plain for part in self._parts):
            return [as_plain_data(own, "the results of a rule or sensor") for own in summaries]
        return summaries

    def results_of(self, team: Team) -> dict[str, Any]:
        """Return the results of a team of one, each as an array with an entry for each world."""
        parts = [*team.rules, *team.sensors]
        if team.members:
            return dict(_stacked([own["agents"][team.agent.name] for own in self.summaries()]))
        results = result_arrays(self.worlds, team.bodies)
        for part in parts:
            assert isinstance(part, KernelCaller)
            results |= {name: np.array(values) for name, values in part.part.results().items()}
        return results

    def plain_seconds(self) -> dict[str, float]:
        """Return the CPU seconds that each part without a kernel has taken, by name."""
        seconds: dict[str, float] = {}
        for part in (part for part in self._parts if part.plain):
            seconds[part.name] = seconds.get(part.name, 0.0) + part.seconds
        return seconds


def _stacked(results: Sequence[Any]) -> Any:
    """Turn a result for each world into arrays. A count that only some of them have is else 0."""
    if isinstance(results[0], dict):
        keys = dict.fromkeys(key for own in results for key in own)
        return {key: _stacked([own.get(key, 0) for own in results]) for key in keys}
    shapes = {len(own) if isinstance(own, list) else -1 for own in results}
    return np.array(results) if len(shapes) == 1 else np.fromiter(results, object)
