import math

import pytest

from animarium import api
from animarium.core.errors import InputError
from animarium.evolution.task import Request, Task
from animarium.scenario.files import load_scenario
from animarium.studies.plasticity.choices import changes_its_choice

AGENT = "agents.khepera"
DRIVEN = {f"{AGENT}.controller": {"type": "external"}, "world.rules": []}
DRIVEN |= {f"{AGENT}.sensors": {"maze": {"type": "maze", "rewards": {"large": 1, "small": 0.2}}}}


def drive(simulation, seconds):
    for _ in range(round(10 * seconds)):
        simulation.command("khepera", cmd_vel=api.Velocity(0.3, 0))
        simulation.step(0.1)
        yield simulation.signals("khepera")["sensors/maze"].columns()


@pytest.mark.parametrize("physics", ["planar", "bullet"])
def test_a_trial_ends_in_a_reward_and_the_body_is_carried_home(physics):
    maze = {f"{AGENT}.sensors.maze.turns": [[0, 0.22]], "world.physics": physics}
    with api.simulate(
        "t_maze", overrides=DRIVEN | maze | {f"{AGENT}.pose": [-0.2, 0.22, 0]}
    ) as sim:
        senses = list(drive(sim, 2.6))
        order = dict.fromkeys(name for now in senses for name, value in now.items() if value)
        assert list(order) == ["home", "turn", "end", "reward"]
        assert [now["reward"] for now in senses if now["end"]] == [0.2] * 5
        results = sim.results()["khepera"]
        assert (results["ate"], results["trials"]) == ({"large": 0, "small": 1}, 1)
        assert math.dist(sim.pose("khepera"), (-0.2, 0.22, 0)) < 0.1 and senses[-1]["home"]
        assert results["distance"] < 0.8 and len(sim.world.items) == 2


def test_a_trial_that_finds_nothing_is_given_up():
    with api.simulate("t_maze", overrides=DRIVEN | {f"{AGENT}.sensors.maze.patience": 1}) as sim:
        assert not any(now["end"] for now in drive(sim, 3))
        assert sim.results()["khepera"]["trials"] == 3


def test_a_swap_falls_anywhere_within_its_spread():
    def swapped_at(seed):
        rule = {"type": "swap", "kinds": ["large", "small"], "at": 2, "spread": 1}
        with api.simulate("t_maze", seed=seed, overrides={"world.rules": [rule]}) as sim:
            return next(sim.time for _ in sim.steps() if sim.world.acts_as["large"] == "small")

    times = sorted(map(swapped_at, range(12)))
    assert 1 <= times[0] < 1.6 and 2.4 < times[-1] <= 3.1
    with pytest.raises(InputError, match="spread: found 40"):
        load_scenario("t_maze", {"world.rules.0.spread": 40})


def test_a_life_in_a_batch_equals_the_live_one():
    scenario = load_scenario("t_maze", {f"{AGENT}.sensors.maze.noise": 0.01})
    task = Task(scenario)
    genome = task.sides[0].encoding.read(scenario.agents[0].controller.genome)
    report = task.report(task.score(Request("", genome[None], [[7]], keep_lives=True)))
    with api.simulate(scenario, seed=7) as sim:
        sim.step(60)
        live = sim.results()["khepera"]
    assert (report["ate_large"], report["distance"]) == (live["ate"]["large"], live["distance"])
    assert live["ate"]["large"] > 10


def test_the_shipped_brain_follows_the_swap_only_while_it_can_learn():
    assert changes_its_choice("modulated", 0) and not changes_its_choice("frozen", 0)
