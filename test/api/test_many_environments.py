import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import parallel_api_test, parallel_seed_test
from scenarios import agent, write

from animarium import api

PLANAR = {"world.physics": "planar"}
FRAIL = {"type": "energy", "capacity": 40, "resting_cost": 1}
ITEMS = [{"kind": "fruit", "count": 60}, {"kind": "poison", "count": 30}]
SCENARIOS = {
    "kernels": [agent(sensors={"energy": FRAIL, "laser": {"type": "laser", "rays": 5}})],
    "rates": [
        agent(
            controller="mlp",
            sensors={"energy": FRAIL | {"rate": 2}, "nose": {"type": "kernels:Nose"}},
        ),
        agent("others", {"type": "ctrnn", "rate": 5}, count=2, servo={"noise": 0.1}),
    ],
    "plain": [agent(controller="beca"), agent("other", "stages:Shy")],
}


@pytest.mark.parametrize(
    ("parts", "mode"),
    [
        ("kernels", "NextStep"),
        ("kernels", "SameStep"),
        ("rates", "NextStep"),
        ("plain", "NextStep"),
    ],
)
def test_each_world_of_a_vector_environment_is_a_lone_environment(parts, mode):
    scenario = write(*SCENARIOS[parts], physics="planar", size=[2, 2], items=ITEMS, duration=4.5)
    native = api.make_vector_env(scenario, 3, autoreset_mode=mode)
    copies = gymnasium.vector.SyncVectorEnv(
        [lambda: api.make_env(scenario).unwrapped] * 3, autoreset_mode=mode
    )
    assert not isinstance(native, gymnasium.vector.SyncVectorEnv)
    assert native.observation_space == copies.observation_space
    assert np.array_equal(native.reset(seed=5)[0], copies.reset(seed=5)[0])
    native.action_space.seed(0)
    ends = 0
    for _ in range(110):
        actions = native.action_space.sample()
        (*ours, info), (*theirs, lone) = native.step(actions), copies.step(actions)
        assert data_equivalence(ours, theirs, exact=True) and ours[0] in native.observation_space
        assert np.array_equal(info["distance"], lone["distance"])
        ends += np.count_nonzero(ours[2] | ours[3])
    assert ends >= 6


class OneWorld(gymnasium.Env):
    """Gymnasium checks only lone environments, so this shows it the first of several worlds."""

    def __init__(self, many):
        self.many = many
        self.observation_space = many.single_observation_space
        self.action_space = many.single_action_space

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        return self.many.reset(seed=seed)[0][0], {}

    def step(self, action):
        seen, *numbers, _ = self.many.step(np.tile(action, (self.many.num_envs, 1)))
        return seen[0], *(own[0].item() for own in numbers), {}


def test_gymnasiums_checker_and_wrappers_accept_it():
    envs = gymnasium.make_vec("Animarium-v0", 4, overrides={"duration": 1})
    with warnings.catch_warnings(action="error"):
        check_env(OneWorld(envs), skip_render_check=True)
        wrappers = gymnasium.wrappers.vector
        envs = wrappers.DictInfoToList(wrappers.RecordEpisodeStatistics(envs))
        envs.reset(seed=0)
        for _ in range(10):
            *_, over, infos = envs.step(envs.action_space.sample())
    assert over.all() and [info["episode"]["l"] for info in infos] == [10] * 4


def test_on_pybullet_each_world_is_its_own():
    envs = api.make_vector_env("forager", 2, overrides={"world.physics": "bullet"})
    envs.reset(seed=0)
    assert envs.step(np.ones((2, 2), np.float32))[4]["distance"].all()
    envs.close()


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda: api.make_vector_env("forager", 0), "num_envs: found 0"),
        (lambda: api.make_vector_env("flock", 2, agent="ruby"), "group"),
        (lambda: api.make_env("flock", agent=["ruby_0", "ruby_1"]), "name of one agent"),
        (lambda: api.make_parallel_env("flock", agents="ruby"), "give a list"),
        (lambda: api.make_parallel_env("flock", agents=["rubi"]), "did you mean 'ruby'"),
    ],
)
def test_a_wrong_choice_of_agents_is_refused_with_the_cause(act, message):
    with pytest.raises(api.InputError, match=message):
        act()


def test_bad_actions_are_refused_and_lose_nothing():
    envs = api.make_vector_env("forager", 3)
    envs.reset(seed=0)
    for actions, message in ((np.zeros(2), r"\(2,\), not \(3, 2\)"), ([[0, np.nan]] * 3, "NaN")):
        with pytest.raises(api.InputError, match=message):
            envs.step(actions)
    assert envs.step(np.zeros((3, 2)))[4]["lifespan"].tolist() == [0.1] * 3


@pytest.mark.parametrize(("scenario", "agents"), [("predator_prey", None), ("pursuit", ["prey"])])
def test_pettingzoos_checkers_pass(scenario, agents):
    def make():
        return api.make_parallel_env(scenario, agents=agents, overrides=PLANAR | {"duration": 2})

    with warnings.catch_warnings(action="error"):
        parallel_api_test(make(), 30)
        parallel_seed_test(make, 10)


def test_an_agent_leaves_a_parallel_environment_when_it_dies():
    frail, hale = agent("frail", "mlp", sensors={"energy": FRAIL}), agent("hale", "mlp", count=2)
    env = api.make_parallel_env(write(frail, hale, physics="planar", duration=6))
    env.reset(seed=0)
    lengths = dict.fromkeys(env.agents, 0)
    while env.agents:
        _, _, died, over, infos = env.step({name: [1, 0] for name in env.agents})
        lengths |= {name: infos[name]["lifespan"] for name in infos}
    assert lengths == {"frail": 4, "hale_0": 6, "hale_1": 6}
    assert all(over.values()) and not any(died.values())


def test_a_reward_means_the_same_in_one_world_and_in_many():
    def rewards(**given):
        envs = api.make_vector_env(write(agent(controller="mlp", pose="random")), 3, **given)
        envs.reset(seed=0)
        _, rewards, *_, info = envs.step(np.ones((3, 2)))
        return rewards.tolist(), info["pose"][:, 0].tolist()

    each, east = rewards(reward=lambda before, after: after["pose"][0] + len(after["ate"]))
    assert each == east == rewards(batch_reward=lambda before, after: after["pose"][:, 0])[0]
    assert rewards()[0] == [0, 0, 0]
    with pytest.raises(api.InputError, match=r"the shape \(\); should be \(3,\)"):
        rewards(batch_reward=lambda before, after: np.linalg.norm(after["pose"]))
