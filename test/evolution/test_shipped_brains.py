"""The shipped networks do what they evolved for, on layouts that they never met."""

import json

import numpy as np
import pytest

from animarium import api
from animarium.core.resources import share_folder


def measured(scenario, agent, brain, **evolution):
    changes = {f"evolution.{key}": value for key, value in evolution.items()}
    with api.Evaluator(scenario, seed=77, agent=agent, overrides=changes) as evaluate:
        unevolved = np.random.default_rng(0).normal(0, 0.5, evaluate.size)
        return evaluate.test(evaluate.load(brain) if brain else unevolved)


def test_the_predator_catches_what_an_unevolved_one_does_not():
    evolved, unevolved = (measured("pursuit", "predator", brain) for brain in ("predator", None))
    assert evolved["catch_caught"] > 0.7 > 0.2 > unevolved["catch_caught"]


def test_the_prey_outlives_an_unevolved_one():
    evolved, unevolved = (measured("pursuit", "prey", brain) for brain in ("prey", None))
    assert evolved["lifespan"] > 1.5 * unevolved["lifespan"]


def test_the_swarm_gathers():
    evolved, unevolved = (
        measured("aggregation", "bot", b, test_trials=10) for b in ("aggregation", None)
    )
    assert evolved["fitness"] > -0.5 > -1.2 > unevolved["fitness"]


@pytest.mark.parametrize(
    ("brain", "scenario"),
    [("predator", "pursuit"), ("prey", "pursuit"), ("aggregation",) * 2, ("crawler",) * 2],
)
def test_each_records_the_command_that_made_it(brain, scenario):
    evolved = json.loads((share_folder() / f"config/brains/{brain}.json").read_text())["evolved"]
    assert evolved["command"].startswith(f"animarium evolve {scenario} --seed {evolved['seed']} ")
