import json

import numpy as np
import pytest

from animarium.core.resources import share_folder
from animarium.evolution.task import Request, Task
from animarium.evolution.trials import live, trial_scenario
from animarium.scenario.files import load_scenario

BRAIN = share_folder() / "config/brains/forager.json"
UNSEEN = range(7000, 7100)


def report(genome):
    task = Task(load_scenario("forager"))
    genomes = np.frombuffer(genome, np.uint8)[None]
    return task.report(task.score(Request("", genomes, [UNSEEN], keep_lives=True)))


def genes(*pairs):
    return b"".join(bytes([identifier]) + value.to_bytes(3) for identifier, value in pairs)


def test_it_forages_in_the_walled_arena():
    results = report(
        b"".join(load_scenario("forager").agents[0].controller.genome.content.chromosomes)
    )
    assert results["forages"] and results["ate_poison"] < 0.03 * results["ate_fruit"], results


def test_the_reflex_does_not_forage_with_the_network_zeroed():
    results = report(bytes(24 + 400))  # neurons without terminals, so without synapses
    assert (results["forages"], results["distance"]) == (False, 0)


def test_the_reflex_does_not_forage_under_a_blind_network_that_drives_on():
    # One hidden neuron, held up by the bias I, feeds the forward motor. No sense is connected.
    parameters = genes(*[(0, 2**23)] * 5, (0, 0xC00000))
    network = genes(*[(0, 0)] * 7, (0, 0), (60, 0), (60, 0xC00000), (0, 0), (60, 0xC00001), (0, 0))
    results = report(parameters + network + genes(*[(60, 0)] * 87))
    assert results["distance"] > 5
    assert results["collisions"] == 0
    assert results["fruit_over_chance"] < 1.2
    assert not results["forages"]


@pytest.mark.slow
def test_it_keeps_its_fruit_on_the_pybullet_body():
    fruit = {}
    for physics in ("planar", "bullet"):
        changes = {"evolution.physics": physics, "evolution.lifetime": 80}
        scenario = trial_scenario(load_scenario("forager", changes))
        fruit[physics] = sum(
            live(scenario, ["khepera"], seed)["agents"]["khepera"]["ate"]["fruit"]
            for seed in UNSEEN[:7]
        )
    assert fruit["bullet"] >= 0.8 * fruit["planar"] > 50


def test_its_command_and_seed_are_recorded():
    evolved = json.loads(BRAIN.read_text())["evolved"]
    assert evolved["command"].startswith(f"animarium evolve forager --seed {evolved['seed']} ")
    assert evolved["validated"]
