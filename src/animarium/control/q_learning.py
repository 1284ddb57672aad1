"""Q-learning over tasks of any duration fills a table of values for choosing among them."""

import json
from collections.abc import Sequence
from copy import deepcopy
from typing import Any, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from animarium.core.documents import parse_json
from animarium.core.settings import Fraction, Settings, parse
from animarium.core.stage import PartSettings
from animarium.core.state import State
from animarium.scenario.input_file import InputFile

FORMAT = 1
DISCOUNT = 0.8
"""Future reward is discounted by this factor per second."""
Table = dict[str, dict[str, float]]
"""A table holds Q-values by situation, then by action."""


class PolicyDocument(Settings):
    format: Literal[1]
    values: Table
    trained: dict[str, Any] = {}
    """This records how the policy was trained. No code reads it."""


class PolicyFile(InputFile):
    shipped_as = ("config/policies", ".json")

    @classmethod
    def of(cls, values: Table, **trained: Any) -> Self:
        document = {"format": FORMAT, "trained": trained, "values": values}
        return cls(name="policy.json", text=json.dumps(document, indent=2, sort_keys=True) + "\n")

    @property
    def values(self) -> Table:
        return parse(PolicyDocument, parse_json(self.text, self.name), self.name).values

    @model_validator(mode="after")
    def _check(self) -> Self:
        _ = self.values
        return self


class PolicySettings(PartSettings):
    """These settings suit a controller with a `learner`, which `animarium train` can train."""

    policy: Literal["written", "learnt", "random"] = Field(
        default="written", description="How it chooses what to do"
    )
    table: PolicyFile = Field(frozen=True)
    learning_rate: Fraction = Field(
        default=0.0, description="How fast the learnt policy goes on learning"
    )
    exploration: Fraction = Field(
        default=0.0, description="How often the learnt policy acts at random"
    )


class QLearner:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.total_reward = 0.0
        self._last: list[Any] = []
        """This holds the situation, action and time of the latest choice."""
        self._reward = 0.0

    def reward(self, amount: float) -> None:
        self._reward += amount
        self.total_reward += amount

    def _values(self, situation: str, actions: Sequence[str]) -> list[float]:
        return [self.table.get(situation, {}).get(action, 0.0) for action in actions]

    def choose(
        self,
        time: float,
        situation: str,
        actions: Sequence[str],
        settings: PolicySettings,
        random: np.random.Generator,
    ) -> str:
        """Learn from what the last choice has brought, and choose among the possible actions."""
        if self._last and settings.learning_rate:
            before, action, began = self._last
            gained = self._reward + max(self._values(situation, actions))
            row = self.table.setdefault(before, {})
            old = row.get(action, 0.0)
            # A task that ends at once still uses up the controller's period.
            target = DISCOUNT ** max(time - began, 1 / settings.rate) * gained
            row[action] = old + settings.learning_rate * (target - old)
        values = self._values(situation, actions)
        if random.random() >= settings.exploration:
            actions = [a for a, value in zip(actions, values, strict=True) if value == max(values)]
        chosen = actions[int(random.integers(len(actions)))]
        self._last, self._reward = [situation, chosen, time], 0.0
        return chosen

    def save(self) -> State:
        return deepcopy({name.lstrip("_"): value for name, value in vars(self).items()})

    def restore(self, state: State) -> None:
        self.table, self.total_reward = deepcopy(state["table"]), float(state["total_reward"])
        self._last, self._reward = list(state["last"]), float(state["reward"])
