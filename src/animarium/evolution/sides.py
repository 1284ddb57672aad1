"""A side is an agent or a group that evolves. In co-evolution there are two."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from animarium.control.networks.base import NetworkSettings
from animarium.core.errors import InputError, unknown
from animarium.evolution.encodings.base import Encoding, Genome
from animarium.evolution.encodings.settings import SettingsEncoding, is_numeric
from animarium.evolution.encodings.weights import WeightsEncoding
from animarium.evolution.fitness import load_fitness
from animarium.evolution.forager.encoding import ChromosomeEncoding
from animarium.evolution.forager.foraging import food_times_lifespan
from animarium.evolution.trials import LifeResults
from animarium.runtime.episode import Episode
from animarium.scenario.agents import AgentSettings
from animarium.scenario.evolution import EvolutionSettings
from animarium.scenario.schema import Scenario


class Side(NamedTuple):
    agent: AgentSettings
    members: Sequence[str]
    """These agents are clones: they have one genome, whose fitness is the mean of theirs."""
    encoding: Encoding
    fitness: Callable[[LifeResults], float]
    founder: Genome | None


def evolving_agents(scenario: Scenario) -> list[AgentSettings]:
    """Return the entry of `agents` that evolves, and then its opponent if it has one."""
    settings, entries = scenario.evolution, {a.name: a for a in scenario.agents if a.count != 0}
    others = [a for a in entries.values() if a.name != settings.opponent]
    if not (settings.agent or others):
        raise InputError("evolution.agent: the scenario has no agent to evolve")
    names = {"agent": settings.agent or min(others, key=lambda a: a.count is not None).name}
    names |= {"opponent": settings.opponent} if settings.opponent else {}
    for key, name in names.items():
        if name not in entries:
            group = name.rpartition("_")[0]
            problem = unknown("agent or group", name, entries)
            if group in entries and entries[group].count:
                problem = f"'{name}' is a member of a group, which evolves as one; name '{group}'"
            raise InputError(f"evolution.{key}: {problem}")
    return [entries[name] for name in names.values()]


def find_sides(scenario: Scenario, added_senses: bool) -> list[Side]:
    """Return the sides of a trial's scenario, or raise InputError if one cannot evolve."""
    settings, agents = scenario.evolution, evolving_agents(scenario)
    members = [[member.name for member in agent.members()] for agent in agents]

    def percept(agent: AgentSettings) -> Sequence[str]:
        if ChromosomeEncoding.fits(agent) and not added_senses:
            return ()
        with Episode(scenario, [name for names in members for name in names]) as probe:
            return probe.percepts[next(agent.members()).name].names

    sides = []
    for agent, names, prefix in zip(agents, members, ("", "opponent_"), strict=False):
        parameters, function, founder = (
            getattr(settings, prefix + key) for key in ("parameters", "fitness", "start_from")
        )
        if parameters:
            encoding: Encoding = SettingsEncoding(
                agent.controller, parameters, settings.algorithm == "cma"
            )
        else:
            encoding = _own_encoding(agent, settings, percept, f"evolution.{prefix}parameters")
        key = f"evolution.{prefix}fitness"
        fitness = load_fitness(function, key) if function else food_times_lifespan(agent, key)
        sides.append(Side(agent, names, encoding, fitness, founder and encoding.read(founder)))
    return sides


def _own_encoding(
    agent: AgentSettings,
    settings: EvolutionSettings,
    percept: Callable[[AgentSettings], Sequence[str]],
    key: str,
) -> Encoding:
    """Return the encoding of a controller's own genome."""
    controller, advice = agent.controller, "name the settings to evolve, as {SETTING: [LOW, HIGH]}"
    if isinstance(controller, NetworkSettings):
        return WeightsEncoding(agent, percept(agent))
    if is_numeric(getattr(controller, "weights", None)):
        return SettingsEncoding(controller, {}, real=True)
    if not ChromosomeEncoding.fits(agent):
        raise InputError(f"{key}: the controller '{controller.type}' has no genome, so {advice}")
    if settings.algorithm == "cma":
        raise InputError(
            f"{key}: the genome of '{controller.type}' is bits, and `cma` and the Evaluator need "
            f"real numbers. Use a controller such as `mlp` or `ctrnn`, or {advice}"
        )
    return ChromosomeEncoding(agent, percept, settings.genes)
