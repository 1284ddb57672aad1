from pathlib import Path

import numpy as np
import pytest
from commands import animarium, rows

from animarium.api import Signals
from animarium.control.categories import CategoryMemory
from animarium.control.perception.attention import Attention
from animarium.control.perception.state import PerceptualState
from animarium.control.q_learning import DISCOUNT, PolicyFile, PolicySettings, QLearner


def test_a_visit_clears_interest_and_time_restores_it():
    attention, directions = Attention({"figure": 0, "motion": 1}), np.linspace(2, 4, 200)
    figure = (np.abs(directions - 2.5) < 0.1) | (np.abs(directions - 3.5) < 0.1)
    attention.see(0, directions, {"figure": figure, "motion": 0.5 * (directions > 3)})

    def focus(time):
        return attention.directions[attention.salience(time, 10).argmax()] % (2 * np.pi)

    assert focus(0) == pytest.approx(3.5, abs=0.11)
    attention.visit(1, 3.3, 3.7)
    assert focus(1) == pytest.approx(2.5, abs=0.11)
    attention.visit(1, 2.3, 2.7)
    assert attention.interest(6, 10).max() == 0.5


def test_memory_grows_only_for_what_no_reading_matches():
    memory = CategoryMemory()
    things = [[[0, 0]], [[5, 5], [0.5, 0]], [[5, 5]], [[5, 5.5]]]
    assert [memory.learn(np.array(t)) for t in things] == [
        (0, True),
        (0, False),
        (1, True),
        (1, False),
    ]


def test_q_learning_discounts_by_how_long_a_task_takes():
    settings = PolicySettings(type="x", table=PolicyFile.of({}), learning_rate=0.5, exploration=1)
    learner, random, time = QLearner({}), np.random.default_rng(0), 0
    for _ in range(600):
        time += {"quick": 1, "slow": 5}[
            learner.choose(time, "s", ["quick", "slow"], settings, random)
        ]
        learner.reward(1)
    best = DISCOUNT / (1 - DISCOUNT)
    assert learner.table["s"] == pytest.approx({"quick": best, "slow": DISCOUNT**5 * (1 + best)})


@pytest.mark.slow
def test_the_train_command_writes_a_policy_that_runs():
    animarium("train", "crab", "--out=out", "--episodes=2", "--duration=6")
    assert [row["episode"] for row in rows("out/history.csv")] == ["0", "1"]
    values = PolicyFile(name="p", text=Path("out/policy.json").read_text()).values
    assert max(row.get("identify", 0) for row in values.values()) > 0
    changes = [
        f"--set=agents.roger.controller.{c}" for c in ("policy=learnt", "table=out/policy.json")
    ]
    animarium("run", "crab", "--duration=2", "--transport=direct", *changes)
    assert "not empty" in animarium("train", "crab", "--out=out", status=2).stderr
    assert "0 agents with a policy" in animarium("train", "forager", "--out=no", status=2).stderr


@pytest.mark.parametrize("order", [range(6), (2, 0, 4, 3, 1, 5)])
def test_a_percept_is_unpacked_in_any_order(order):
    names = (
        "position/a",
        "function/grip/b",
        "velocity/a",
        "feature/x/0",
        "feature/x/1",
        "feature/y/z/0",
    )
    state = PerceptualState(0, Signals([names[i] for i in order], order))
    assert (state.position, state.function, state.velocity) == ({"a": 0}, {"grip/b": 1}, {"a": 2})
    assert sorted(state.feature("x")) == [3, 4] and state.feature("y/z").tolist() == [5]
    assert state.features("y") == ["y/z"] and not len(state.feature("absent"))
