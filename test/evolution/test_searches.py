"""Real-valued searches, groups and rivals."""

import json
import shlex
from pathlib import Path

import numpy as np
import pytest
from commands import animarium, rows, summary
from scenarios import agent, write

from animarium import api

SMALL = {"population": 8, "elites": 2, "trials": 2, "lifetime": 3, "finalists": 2}
SMALL |= {"validation_trials": 2, "test_trials": 2}


def small(**more):
    return {f"evolution.{name}": value for name, value in (SMALL | more).items()}


def files(folder):
    names = "history.csv", "champion.json", "opponent.json", "tournament.csv"
    return [Path(folder, name).read_bytes() for name in names]


@pytest.mark.parametrize("algorithm", ["ga", "cma"])
def test_co_evolution_resumes_exactly_with_any_workers(algorithm):
    def evolve(folder, generations, **options):
        changes = small(algorithm=algorithm)
        api.evolve("pursuit", folder, generations=generations, overrides=changes, **options)

    evolve("whole", 5)
    evolve("pieces", 2)
    np.random.seed(1)
    evolve("pieces", 5, resume=True, workers=1 + (algorithm == "cma"))
    assert files("pieces") == files("whole")
    assert len(rows("whole/tournament.csv")) == 25
    assert Path("whole/tournament.svg") in api.plot("whole")


@pytest.mark.parametrize("algorithm", ["ga", "cma"])
def test_a_network_learns_to_reach_a_place(algorithm):
    Path("goal.py").write_text(
        "import math\ndef score(life):\n    return -math.dist(life['pose'][:2], (0.3, 0.1))\n"
    )
    scenario = write(agent(controller={"type": "mlp", "hidden": []}, pose=[0, 0, 0]))
    changes = small(algorithm=algorithm, population=20, lifetime=1, fitness="goal.py:score")
    result = api.evolve(scenario, "out", generations=25, overrides=changes).summary
    assert result["compiled"] and result["test"]["fitness"] > -0.03


def test_a_group_is_clones_of_one_genome_and_its_champion_runs():
    changes = [f"--set={path}={value}" for path, value in small().items()]
    output = animarium("evolve", "aggregation", "--generations=1", *changes, "--out=out").stdout
    assert summary("out")["steps"] == 8 * 2 * 12 * 30
    animarium(*shlex.split(output.split("Run it: animarium ")[1]), "--duration=0.1", "--out=run")
    with api.simulate("run/scenario.yaml") as sim:
        sim.step()
        weights = {tuple(sim.stage(f"bot_{n}").weights[0]) for n in range(12)}
    assert weights == {tuple(json.loads(Path("out/champion.json").read_text())["weights"])}


def test_the_command_names_the_parts_that_have_no_kernel():
    Path("goal.py").write_text("def score(life):\n    return 1.36\n")
    scenario = write(agent(controller="kernels:Linear"), rules=[{"type": "parts:Weather"}])
    changes = [f"--set={path}={v}" for path, v in small(fitness="goal.py:score").items()]
    done = animarium("evolve", scenario, "--generations=2", *changes, "--out=out")
    shares = summary("out")["without_kernel"]
    assert shares.keys() == {"/khepera/controller", "world.rules.weather"}
    assert all(f"{name} {share:.0%}" in done.stdout for name, share in shares.items())
    assert 0 < sum(shares.values()) < 1 and "fitness 1.36" in done.stdout


def test_the_forager_gets_neurons_for_an_added_sensor():
    laser = {"agents.khepera.sensors.laser": {"type": "laser", "rays": 3}}
    api.evolve("forager", "out", generations=1, overrides=small(population=20) | laser)
    assert json.loads(Path("out/champion.json").read_text())["senses"][7:] == [
        f"laser/{ray}" for ray in range(3)
    ]


def test_a_jointed_body_evolves_on_pybullet_without_being_told():
    changes = small(population=2, elites=0, trials=1, lifetime=0.2)
    result = api.evolve("worm_obstacle", "out", generations=1, overrides=changes).summary
    assert result["steps"] and not result["compiled"] and result["test"]["fitness"] < -1


@pytest.mark.parametrize(
    ("scenario", "changes", "message"),
    [
        ("pursuit", {"agent": ["predator", "prey"]}, "name one agent or group"),
        ("aggregation", {"agent": "bot_3"}, "a member of a group, which evolves as one"),
        ("pursuit", {"opponent": "predator"}, "cannot be its own"),
        ("forager", {"algorithm": "cma"}, "is bits, and `cma`"),
        ("pursuit", {"start_from": "aggregation"}, "was evolved for the senses"),
    ],
)
def test_a_search_that_cannot_work_is_refused(scenario, changes, message):
    with pytest.raises(api.InputError, match=message):
        api.evolve(scenario, "out", overrides=small(**changes))
    assert not Path("out").exists()
