from pathlib import Path

import numpy as np
import pytest
from scenarios import cruiser, write

from animarium.core.errors import InputError
from animarium.evolution.task import Request, Task
from animarium.scenario.files import load_scenario
from animarium.scenario.input_file import InputFile

CONTROLLER = "agents.khepera.controller"
BOXES = [{"at": [0.6, 0], "size": [0.1, 1.5, 0.2]}, {"at": [-1, 1], "size": [0.5, 0.5, 0.2]}]
ITEMS = [{"kind": "poison", "at": [0.3, 0]}, {"kind": "fruit", "count": 70}, {"kind": "water"}]


@pytest.mark.parametrize(
    ("scenario", "changes"),
    [
        ("forager", {}),
        (
            "forager",
            {"world.physics": "planar", "world.boundary": "wrap", "world.obstacles": BOXES},
        ),
        (
            "forager",
            {"world.obstacles": BOXES, "world.items": ITEMS, "world.kinds.fruit.respawn": False},
        ),
        ("forager", {f"{CONTROLLER}.plasticity": "ungated", f"{CONTROLLER}.efferent": "states"}),
        ("forager", {f"{CONTROLLER}.rate": 20, f"{CONTROLLER}.reflex_gap": 0}),
        (Path(__file__).parents[2] / "examples/orchard/orchard.yaml", {}),
    ],
)
def test_a_batch_of_foragers_equals_their_live_runs_to_the_last_bit(scenario, changes):
    task = Task(load_scenario(scenario, changes | {"evolution.lifetime": 40}))
    (side,) = task.sides
    genomes = np.random.default_rng(1).integers(0, 256, (7, side.encoding.length), np.uint8)
    genomes[0, 24:] = 255  # no neurons at all
    if scenario == "forager":
        genomes[1] = side.encoding.read(side.agent.controller.genome)
    request = Request("", genomes, [[11, 12]] * len(genomes), keep_lives=True)
    batched = task.score(request)
    task.batched = False
    alone = task.score(request)
    assert (batched.lives, batched.steps) == (alone.lives, alone.steps)
    assert batched.fitness[0] is None and not batched.plain_seconds
    assert sum(life["distance"] for lives in batched.lives for life in lives) > 1


def test_settings_survive_their_encoding():
    changes = {"evolution.parameters": {"turn_gain": [1, 50], "max_speed": [0.1, 0.7]}}
    encoding = Task(load_scenario("forager", changes)).sides[0].encoding
    text = '{"format": 1, "controller": "neuromodulated", "settings": {"max_speed": 0.25}}'
    controller = encoding.controller(encoding.read(InputFile(name="champion.json", text=text)))
    assert (controller.turn_gain, controller.max_speed) == pytest.approx((30, 0.25), rel=1e-4)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"evolution.agent": "kephera"}, "did you mean 'khepera'"),
        ({"evolution.genes": 10}, "evolution.genes: too few"),
        ({"evolution.parameters": {"speed": [0, 1]}}, "did you mean 'max_speed'"),
        ({"evolution.parameters": {"max_speed": [-1, 1]}}, "parameters.max_speed: found -1"),
        ({"evolution.start_from": "forager", "evolution.genes": 120}, "has 100 genes"),
        ({"evolution.fitness": "missing.py:score"}, "no file 'missing.py'"),
    ],
)
def test_a_task_that_cannot_work_is_refused(changes, message):
    with pytest.raises(InputError, match=message):
        Task(load_scenario("forager", changes))


def test_a_controller_without_a_genome_needs_parameters():
    with pytest.raises(InputError, match="name the settings to evolve"):
        Task(load_scenario(write(cruiser())))
