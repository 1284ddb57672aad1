import json
from pathlib import Path

import numpy as np
import pytest
from offline import rehearse
from scenarios import agent, write

from animarium import api

FORAGER = Path(__file__).parents[2] / "examples/networks/forager.yaml"
SHORT = {"evolution.lifetime": 20, "evolution.trials": 2, "evolution.test_trials": 3}


def vectors(evaluate, count=6):
    return np.random.default_rng(0).normal(0, 0.5, (count, evaluate.size))


def far(scenario, **more):
    Path("goal.py").write_text("def score(life):\n    return life['pose'][0]\n")
    changes = SHORT | {"evolution.lifetime": 1, "evolution.fitness": "goal.py:score"}
    return api.Evaluator(scenario, overrides=changes | more)


def test_each_call_meets_new_layouts_and_the_seed_repeats_them():
    with api.Evaluator(FORAGER, seed=1, overrides=SHORT) as evaluate:
        assert evaluate.size == (8 + 6 + 1 + 1) * 8 + 9 * 2
        first, second = evaluate(vectors(evaluate)), evaluate(vectors(evaluate))
    with api.Evaluator(FORAGER, seed=1, overrides=SHORT) as again:
        fitness, lives = again.run(vectors(again)[::-1].tolist())
    assert first.shape == (6,) and first.tolist() == fitness[::-1].tolist() != second.tolist()
    assert again.steps == sum(round(10 * life["lifespan"]) for own in lives for life in own)
    assert {"pose", "goals", "rules", "energy"} <= lives[0][0].keys()
    with pytest.raises(api.RunError, match="closed"):
        evaluate(vectors(evaluate))


@pytest.mark.slow
def test_workers_change_nothing():
    def fitness(workers):
        with api.Evaluator(FORAGER, overrides=SHORT, workers=workers) as evaluate:
            return evaluate(vectors(evaluate)).tolist()

    assert fitness(1) == fitness(2)


@pytest.mark.parametrize("physics", ["planar", "bullet"])
def test_a_stage_with_a_list_of_weights_or_with_parameters(physics):
    scenario = write(agent(controller="kernels:Linear", pose=[0, 0, 0]))
    with far(scenario, **{"evolution.physics": physics}) as evaluate:
        assert evaluate([[0.3, 0, 0], [-0.2, 0, 0]]) == pytest.approx([0.3, -0.2], abs=0.03)
        genome = {"agents.khepera.controller.genome": evaluate.save([0.3, 0, 0], "brain.json")}
    with api.simulate(scenario, overrides=genome) as sim:
        assert sim.stage("khepera").settings.weights == [0.3, 0, 0]
    scenario = write(agent(controller="stages:Cruise", pose=[0, 0, 0]))
    with far(scenario, **{"evolution.parameters": {"forward": [0.1, 0.3]}}) as evaluate:
        assert evaluate([[-1], [0], [1], [2]]) == pytest.approx([0.1, 0.2, 0.3, 0.2])


def test_a_jointed_body_is_evaluated_on_pybullet_without_being_told():
    worm = {
        "name": "worm",
        "body": "worm",
        "controller": {"type": "ctrnn", "hidden": 0, "rate": 60},
    }
    with far(write(worm | {"servo": {"type": "pd"}, "sensors": {"proximity": None}})) as evaluate:
        assert len(set(evaluate(vectors(evaluate, 2)))) == 2


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (lambda size: np.zeros(size), r"should be \(n, 146\). For one vector, pass \[vector\]"),
        (lambda size: np.zeros((2, 5)), r"found the shape \(2, 5\)"),
        (lambda size: [[0] * size, [0]], "should be numbers"),
        (
            lambda size: np.insert(np.zeros((1, size - 1)), 3, np.nan, 1),
            r"vectors\[0, 3\]: found nan",
        ),
    ],
)
def test_bad_vectors_are_refused_with_the_cause(given, message):
    with api.Evaluator(FORAGER) as evaluate, pytest.raises(api.InputError, match=message):
        evaluate(given(evaluate.size))


@pytest.fixture
def brain():
    with api.Evaluator(FORAGER) as evaluate:
        vector = vectors(evaluate)[0]
        assert evaluate.load(evaluate.save(vector, "brain.json")).tolist() == vector.tolist()
    return {"agents.khepera.controller.genome": "brain.json"}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"sensors.eye": None}, "evolved for the senses .*eye/fruit/0 to eye/fruit/2.* but this"),
        ({"sensors.proximity.rays": 4}, "this agent has proximity/0 to proximity/3"),
        ({"controller.hidden": [3]}, "has 146 weights, and these settings need 56"),
        ({"controller": {"type": "ctrnn", "genome": "brain.json"}}, "a genome for .* 'mlp'"),
    ],
)
def test_a_genome_that_does_not_fit_is_refused_with_the_cause(brain, changes, message):
    changes = {f"agents.khepera.{path}": value for path, value in changes.items()}
    with pytest.raises(api.InputError, match=message):
        api.simulate(FORAGER, overrides=brain | changes)


def test_a_genome_with_nan_is_refused(brain):
    document = json.loads(Path("brain.json").read_text())
    document["weights"][7] = float("nan")
    Path("brain.json").write_text(json.dumps(document))
    with pytest.raises(api.InputError, match=r"(?i)brain\.json.*nan"):
        api.simulate(FORAGER, overrides=brain)


def test_the_order_of_the_sensors_does_not_matter_to_a_genome(brain):
    def pose(*names):
        sensors = {"agents.khepera.sensors": {name: {"type": name} for name in names}}
        with api.simulate(FORAGER, overrides=brain | sensors | {"world.physics": "planar"}) as sim:
            sim.step(5)
            return sim.pose("khepera")

    assert pose("eye", "energy") == pose("energy", "eye")


@pytest.mark.ros
def test_a_genome_runs_unchanged_over_ros_and_in_rehearsal(brain):
    over_ros, direct = (
        api.run(FORAGER, overrides=brain, duration=2, transport=way, out=way).summary["agents"]
        for way in ("ros", "direct")
    )
    assert over_ros == direct and direct["khepera"]["distance"] > 0.1
    assert rehearse("khepera4", "direct/scenario.yaml", 2)[1]["distance"] > 0.05
