import warnings
from pathlib import Path

import numpy as np
import pytest
from commands import animarium
from gymnasium.utils.env_checker import check_env
from scenarios import agent, cruiser, write

from animarium import api


@pytest.mark.parametrize("scenario", ["forager", "beca", "flock", "crab", "worm_stairs", "human"])
def test_gymnasiums_checker_passes_without_a_warning(scenario):
    changes = {"world.physics": "planar"} if scenario == "flock" else {}
    with api.make_env(scenario, overrides=changes) as env, warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env.unwrapped)
        assert env.action_space.shape == (len(env.unwrapped.action_names),)


def test_an_episode_is_the_run_of_its_seed_with_no_step_of_delay():
    sensors = {"energy": {"type": "energy"}}
    world = {"items": [{"kind": "fruit", "count": 60}], "duration": 15}
    run = api.run(
        write(agent(controller="stages:Shy", sensors=sensors), **world), seed=3, transport="direct"
    )
    with api.make_env(write(cruiser(sensors=sensors), **world), max_speeds=(0.3, 2)) as env:
        front = [env.unwrapped.observation_names.index(f"proximity/{ray}") for ray in (0, 1, 7)]
        (observation, _), total, over = env.reset(seed=3), 0, False
        while not over:
            action = np.float32([1, 0] if observation[front].min() > 0.2 else [0, 1])
            observation, reward, died, over, info = env.step(action)
            total += reward
    assert (
        info == run.summary["agents"]["khepera"] and total == info["ate"]["fruit"] > 0 and not died
    )


def test_a_learner_drinks_by_its_own_action_and_death_ends_the_episode():
    frail = {
        "medium": {"strength": 0.02, "needs": {"hunger": {"level": 1}, "thirst": {"level": 0.5}}}
    }
    scenario = write(
        agent(controller="beca", sensors=frail), items=[{"kind": "water", "at": [0.1, 0]}]
    )
    with api.make_env(
        scenario, reward=lambda before, after: before["needs"]["thirst"] - after["needs"]["thirst"]
    ) as env:
        env.reset()
        drink = np.float32([name == "consume/water" for name in env.unwrapped.action_names])
        assert env.step(0 * drink)[1] < 0 < env.step(drink)[1]
        assert any(env.step(drink)[2] for _ in range(12))
        with pytest.raises(api.InputError, match="a finite number for each of: forward, turn"):
            env.step(np.float32([np.nan, 0]))


@pytest.mark.ros
def test_an_installed_package_names_a_controller_by_entry_point(monkeypatch):
    Path("site/brains-1.dist-info").mkdir(parents=True)
    Path("site/brains-1.dist-info/METADATA").write_text(
        "Metadata-Version: 2.1\nName: brains\nVersion: 1\n"
    )
    Path("site/brains-1.dist-info/entry_points.txt").write_text(
        "[animarium.controllers]\nshy = stages:Shy\nbroken = absent:Brain\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(Path("site").absolute()), prepend=":")
    assert (
        "travelled 0.3"
        in animarium(
            "run", write(agent(controller="shy"), duration=1.1), "--transport=processes", cold=True
        ).stdout
    )
    assert (
        "cannot load 'broken'"
        in animarium("run", write(agent(controller="broken")), status=2, cold=True).stderr
    )
