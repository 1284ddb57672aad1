import math

import numpy as np
import pytest
from scenarios import agent, simulate

from animarium.api import Signals
from animarium.creatures.smell import backprop, sensations
from animarium.creatures.smell.odours import FOOD, OTHER_KIND, OWN_KIND, colour, examples
from animarium.creatures.smell.settings import NoseSettings


def nose(length=3):
    return NoseSettings.model_validate({"type": "nose", "length": length})


def brain(length=3, **settings):
    own = agent("ruby", {"type": "smell"} | settings, sensors={"nose": {"length": length}})
    with simulate(own, physics="planar") as simulation:
        simulation.step()
        return simulation.stage("ruby"), simulation.signals("ruby")["percept"]


def experience(stage, percept, odour, variation):
    values = percept.columns()
    first = percept.names.index("drives/variation/energy")
    values.update(zip(percept.names[first:], [*variation, *odour], strict=False))
    stage.step(0, {"percept": Signals.of(values)})


def test_three_clusters_cover_the_384_steps_of_the_gradient():
    assert [colour(step) for step in (0, 64, 128, 256, 384)] == [
        (1, 0, 0),
        (0.5, 0.5, 0),
        (0, 1, 0),
        (0, 0, 1),
        (1, 0, 0),
    ]
    odours, variations = examples(nose(), "ruby", 1, np.random.default_rng(0))
    assert len(np.unique(odours, axis=0)) == 384
    assert [tuple(row) for row in variations[64::128]] == [OWN_KIND, FOOD, OTHER_KIND]


def test_backpropagation_follows_the_numerical_gradient():
    random = np.random.default_rng(0)
    net = backprop.Perceptron.newborn((3, 4, 2, 4), random)
    assert np.abs(net.weights).max() <= 0.05
    net.weights[:] *= 20
    inputs, targets, outputs = random.random((1, 3)), random.random((1, 4)), np.zeros((1, 4))

    def loss():
        backprop.predict(net, inputs, outputs)
        return ((outputs - targets) ** 2).sum() / 2

    before, gradient = net.weights.copy(), np.zeros_like(net.weights)
    for index in np.ndindex(before.shape):
        base = loss()
        net.weights[index] += 1e-7
        gradient[index] = (loss() - base) / 1e-7
        net.weights[index] = before[index]
    backprop.train(net, inputs, targets, np.zeros(1, np.int64), 0.1)
    np.testing.assert_allclose(net.weights - before, -0.1 * gradient, atol=1e-6)


@pytest.mark.parametrize(
    ("settings", "low", "high"),
    [
        ({}, 1, 1),
        ({"predictor": "backprop"}, 0, 0),
        ({"predictor": "backprop", "pretraining": 3000}, 0.85, 1),
    ],
)
def test_share_of_colours_with_every_sign_right(settings, low, high):
    own, _ = brain(**settings)
    odours, truth = examples(nose(), "ruby", 1, np.random.default_rng(0))
    assert low <= (np.sign(own.expects(odours)[:, :4]) == truth).all(axis=1).mean() <= high


def test_with_rich_odours_one_experience_of_each_kind_is_enough():
    own, percept = brain(12, predictor="online")
    odours, truth = examples(nose(12), "ruby", 1, np.random.default_rng(0))
    assert own.expects(odours).tolist() == [[0, 0, 0, 0, 1]] * 384, "curious, and nothing else"
    for example in (10, 200, 300):
        experience(own, percept, odours[example], truth[example])
    assert (own.expects(odours)[:, :4] == truth).all(axis=1).mean() > 0.95
    assert not own.expects(odours[[10, 200, 300]])[:, 4].any()


def felt(*smells):
    board = np.zeros((8, 4, 2, 6))
    sensations.feel(
        np.array([s[:3] for s in smells], float), np.array([s[3] for s in smells], float), board
    )
    return board


def test_an_equivalent_source_is_its_lone_source_or_nearer_the_closer_of_two():
    assert sensations.equivalent_source(felt((2, 0.3, 1, FOOD))[0, 0, 0]) == pytest.approx((2, 0.3))
    distance, bearing = sensations.equivalent_source(
        felt((1, 0.3, 1, FOOD), (3, -0.3, 1, FOOD))[0, 0, 0]
    )
    places = np.array([[math.cos(0.3), math.sin(0.3)], [3 * math.cos(0.3), -3 * math.sin(0.3)]])
    expected = np.average(places, axis=0, weights=[1, 1 / 3])
    assert (distance * math.cos(bearing), distance * math.sin(bearing)) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("lacks", "choice"),
    [
        ((0.5, 0.4, 0, 0), (0, 0, 0)),
        ((0.5, 0.6, 0, 0), (2, 1, 0)),
        ((0.5, 0.25, 0.3, 0), (2, 2, 1)),
        ((0, 0, 0, 1), (-1, -1, -1)),
    ],
)
def test_the_region_is_chosen_by_what_the_drives_lack(lacks, choice):
    board = felt((1, 0, 1, FOOD), (1, math.pi / 2, 1, OWN_KIND))
    assert sensations.choose(board, np.array(lacks, float), 0.0) == choice


def test_the_online_learner_forgets_its_oldest_experience_once_it_is_full():
    own, percept = brain(predictor="online", novelty=1e-4)
    odours, truth = examples(nose(), "ruby", 1, np.random.default_rng(0))
    for example in (*range(257), 256):
        experience(own, percept, odours[example], truth[example])
    assert own.expects(odours[:258])[:, 4].tolist() == [1, *[0] * 256, 1]
