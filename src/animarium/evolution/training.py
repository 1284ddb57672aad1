"""This module trains a controller's policy by Q-learning, one episode after another."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from animarium.control.q_learning import PolicyFile, PolicySettings, QLearner, Table
from animarium.core.errors import InputError
from animarium.core.storage import exclusive, new_folder, table_text, write_atomically
from animarium.evolution.trials import with_controller
from animarium.runtime.simulation import simulate
from animarium.scenario.schema import Scenario

LEARNING_RATES = (0.3, 0.03)
EXPLORATIONS = (0.5, 0.1)
"""Exploration falls geometrically from the first of these rates to the last."""


def train(
    scenario: Scenario, out: Path, episodes: int, report: Callable[[int, float], None]
) -> str:
    """Keep policy.json and history.csv current, and return the name of the agent that learnt."""
    pupils = [
        a for a in scenario.agents if isinstance(a.controller, PolicySettings) and a.count is None
    ]
    if len(pupils) != 1:
        raise InputError(
            f"found {len(pupils)} agents with a policy to train; the scenario needs exactly one, "
            "such as a `crab`, and not a group"
        )
    if episodes < 1:
        raise InputError(f"--episodes: found {episodes}; should be 1 or more")
    (pupil,) = pupils
    table: Table = {}
    history: list[dict[str, Any]] = []
    with simulate(scenario):  # so that a false start leaves no folder
        new_folder(out, "")
    with exclusive(out):
        for episode in range(episodes):
            rate, exploration = (
                first * (last / first) ** (episode / max(episodes - 1, 1))
                for first, last in (LEARNING_RATES, EXPLORATIONS)
            )
            settings = pupil.controller.changed(
                policy="learnt",
                table=PolicyFile.of(table),
                learning_rate=rate,
                exploration=exploration,
            )
            room = with_controller(scenario, pupil.name, settings)
            learner = _live(room.model_copy(update={"seed": scenario.seed + episode}), pupil.name)
            table = learner.table
            history.append(
                {"episode": episode, "exploration": exploration, "reward": learner.total_reward}
            )
            policy = PolicyFile.of(
                table, seed=scenario.seed, episodes=episode + 1, duration=scenario.duration
            )
            write_atomically(out / policy.name, policy.text)
            write_atomically(out / "history.csv", table_text(history))
            report(episode + 1, learner.total_reward)
    return pupil.name


def _live(scenario: Scenario, name: str) -> QLearner:
    with simulate(scenario) as simulation:
        simulation.step(scenario.duration)
        learner: QLearner = simulation.stage(name).learner
        return learner
