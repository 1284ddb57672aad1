import json
import shlex
from pathlib import Path
from statistics import fmean

import pytest
from commands import animarium, rows, summary
from scenarios import agent, cruiser, write

from animarium import api

ORCHARD = Path(__file__).parents[2] / "examples/orchard/orchard.yaml"


def small(**more):
    settings = {
        "population": 6,
        "elites": 1,
        "trials": 1,
        "finalists": 2,
        "validation_trials": 1,
        "test_trials": 2,
    }
    return {f"evolution.{name}": value for name, value in (settings | more).items()}


@pytest.mark.slow
def test_evolution_improves_and_its_champion_runs():
    output = animarium("evolve", "forager", "--generations=12", "--seed=1000", "--out=out").stdout
    history = rows("out/history.csv")
    assert list(history[0]) == ["generation", "best", "mean", "steps"]
    assert fmean(float(row["mean"]) for row in history[-3:]) > 3 * float(history[0]["mean"])
    assert summary("out")["steps"] == sum(int(row["steps"]) for row in history)
    animarium(*shlex.split(output.split("Run it: animarium ")[1]), "--duration=1")
    assert [path.name for path in api.plot("out")] == [
        "fitness.svg",
        "fitness.png",
        "network.svg",
        "network.png",
    ]


def test_the_recorded_command_repeats_the_champion():
    api.evolve("forager", "first", seed=2, generations=2, overrides=small(shared_layouts=False))
    champion = Path("first/champion.json").read_text()
    animarium(*shlex.split(json.loads(champion)["evolved"]["command"])[1:], "--out=again")
    assert Path("again/champion.json").read_text() == champion


@pytest.mark.slow
def test_the_example_goes_from_its_command_to_a_sweeps_figure():
    comment = " ".join(line.strip("# \\") for line in ORCHARD.read_text().splitlines()[2:4])
    words = shlex.split(comment.replace("examples/orchard/orchard.yaml", shlex.quote(str(ORCHARD))))
    animarium(*words[1:], "--replicates=2", "--generations=2")
    table = rows("runs/orchard/results.csv")
    cells = [(row["agents.picker.sensors.eye.range"], row["seed"]) for row in table]
    assert cells == [(reach, seed) for reach in ("0.3", "0.6", "1.2") for seed in "01"]
    assert all(float(row["ate_nut"]) > 0 and row["version"] for row in table)
    assert "seeds 0 to 1" in Path("runs/orchard/results.svg").read_text()
    champion = json.loads(Path("runs/orchard", table[0]["folder"], "champion.json").read_text())
    assert len(champion["senses"]) == 11


def test_a_replicate_equals_a_lone_run_and_more_can_be_added():
    options = {"generations": 2, "overrides": small()}
    api.evolve("forager", "lone", seed=8, **options)
    api.evolve("forager", "many", seed=7, replicates=1, **options)
    api.evolve("forager", "many", seed=7, replicates=2, resume=True, **options)
    assert Path("many/seed_8/champion.json").read_text() == Path("lone/champion.json").read_text()
    with pytest.raises(api.InputError, match="--sweep was"):
        api.evolve(
            "forager", "many", seed=7, sweep={"evolution.elites": [1, 2]}, resume=True, **options
        )


def test_a_saved_champion_can_go_on_to_noisy_pybullet():
    noise = {
        f"agents.khepera.{part}.noise": 0.02
        for part in ("servo", "sensors.eye", "sensors.proximity")
    }
    changes = small(start_from="forager", physics="bullet", lifetime=15, population=3) | noise
    result = api.evolve("forager", "out", generations=1, overrides=changes).summary
    assert not result["compiled"]
    assert result["test"]["ate_fruit"] > 0


@pytest.mark.slow
def test_any_controllers_settings_can_be_evolved():
    Path("goal.py").write_text("def score(life):\n    return -abs(life['distance'] - 0.3)\n")
    changes = small(population=20, lifetime=1, fitness="goal.py:score", mutation=0.05)
    changes["evolution.parameters"] = {"forward": [0, 0.8]}
    api.evolve(write(cruiser()), "out", generations=12, overrides=changes, workers=2)
    champion = json.loads(Path("out/champion.json").read_text())
    assert champion["settings"]["forward"] == pytest.approx(0.3, abs=0.01)
    assert [path.stem for path in api.plot("out")] == ["fitness", "fitness"]


@pytest.mark.parametrize(
    ("body", "message"), [("life['eaten']", "KeyError.*line 2"), ("float('nan')", "returned nan")]
)
def test_a_faulty_fitness_function_is_named(body, message):
    Path("goal.py").write_text(f"def score(life):\n    return {body}\n")
    with pytest.raises(api.RunError, match=f"goal.py:score .*{message}"):
        api.evolve("forager", "out", overrides=small(fitness="goal.py:score"))
    Path("goal.py").write_text("def score(life):\n    return life['distance']\n")
    api.evolve(
        "forager", "out", generations=1, overrides=small(fitness="goal.py:score"), resume=True
    )


@pytest.mark.parametrize(
    ("path", "values"), [("world.physics", ["planar", "bullet"]), ("duration", [1, 2])]
)
def test_a_sweep_that_would_compare_nothing_is_refused(path, values):
    with pytest.raises(api.InputError, match=f"{path} has no effect on evolution"):
        api.evolve("forager", "out", sweep={path: values})


def test_resuming_with_edited_code_is_refused():
    Path("goal.py").write_text("def score(life):\n    return life['distance']\n")
    Path("edited_brain.py").write_text("from stages import Cruise as Brain\n")
    changes = small(lifetime=1, fitness="goal.py:score", parameters={"forward": [0, 1]})
    scenario = write(agent(controller="edited_brain:Brain"))
    api.evolve(scenario, "out", generations=1, overrides=changes)
    Path("edited_brain.py").write_text("from stages import Cruise as Brain\nSPEED = 2\n")
    with pytest.raises(api.InputError, match=r"edited_brain\.py has changed"):
        api.evolve(scenario, "out", generations=2, overrides=changes, resume=True)
