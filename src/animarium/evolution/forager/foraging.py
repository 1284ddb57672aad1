"""The paper's fitness, and the test of whether a brain forages or meets fruit by chance."""

from collections.abc import Callable, Mapping

from animarium.core.errors import InputError
from animarium.creatures.forager.settings import EnergySettings
from animarium.evolution.trials import LifeResults
from animarium.scenario.agents import AgentSettings
from animarium.scenario.world import WorldSettings
from animarium.world.items import MARGIN

MIN_FRUIT = 10
MIN_FRUIT_OVER_CHANCE = 1.5
MAX_POISON_OVER_CHANCE = 0.5
MAX_POISON_PER_FRUIT = 0.2


def food_times_lifespan(agent: AgentSettings, key: str) -> Callable[[LifeResults], float]:
    stomachs = [part for part in agent.sensors.values() if isinstance(part, EnergySettings)]
    if not (stomachs and (foods := stomachs[0].foods)):
        raise InputError(
            f"{key}: {agent.name} gains energy from no food, so give it the sensor `energy`, or "
            "give a function of your own, as FILE.py:FUNCTION"
        )
    return lambda life: sum(life["ate"].get(kind, 0) for kind in foods) * life["lifespan"]


def judge_foraging(
    world: WorldSettings, agent: AgentSettings, means: Mapping[str, float]
) -> dict[str, float | bool]:
    """The verdict on mean results, and the ratios behind it. Empty where it does not apply.

    By chance a mouth meets density times its width in items per metre. Walls keep items off a
    margin, so there are two ways to count the area; each ratio takes the one that is harder.
    """
    energy = agent.sensors.get("energy")
    fruit, poison = (
        sum(items.count for items in world.items if items.kind == kind)
        for kind in ("fruit", "poison")
    )
    if not (isinstance(energy, EnergySettings) and fruit and poison):
        return {}
    (length, width), margin = world.size, 2 * MARGIN * (world.boundary == "walls")
    swept = 2 * energy.mouth_reach * max(means["distance"], 1e-9)
    fruit_ratio = means["ate_fruit"] / (swept * fruit / ((length - margin) * (width - margin)))
    poison_ratio = means["ate_poison"] / (swept * poison / (length * width))
    return {
        "fruit_over_chance": fruit_ratio,
        "poison_over_chance": poison_ratio,
        "forages": means["ate_fruit"] >= MIN_FRUIT
        and fruit_ratio >= MIN_FRUIT_OVER_CHANCE
        and poison_ratio <= MAX_POISON_OVER_CHANCE
        and means["ate_poison"] <= MAX_POISON_PER_FRUIT * means["ate_fruit"],
    }
