import pytest
from scenarios import agent, cruiser, write

from animarium.core.errors import InputError
from animarium.core.signals import Signals
from animarium.runtime.lockstep.inbox import Inbox
from animarium.runtime.lockstep.wiring import (
    MAX_PROCESSES,
    TICK,
    Input,
    Timing,
    describe_nodes,
    wire,
)
from animarium.scenario.files import load_scenario


def wired(description):
    return wire(load_scenario(write(description)).agents[0], 240)


def test_the_forager_is_a_chain_and_the_world_awaits_only_its_commands():
    wiring = wired(agent())
    assert [stage.name for stage in wiring.stages] == [
        "/khepera/perception",
        "/khepera/controller",
        "/khepera/servo",
    ]
    assert [port.topic for port in wiring.awaited] == ["joint_commands", "actions"]
    assert TICK not in wiring.sensors


def test_a_stage_without_inputs_is_paced_and_one_without_readers_is_awaited():
    wiring = wired(cruiser())
    assert [port.topic for port in wiring.stages[1].inputs] == [TICK]
    assert "percept" in [port.topic for port in wiring.awaited]


def test_feedback_is_read_one_period_late():
    percept, feedback = wired(agent(controller="stages:Wander")).stages[1].inputs
    assert (percept.timing, feedback.timing) == (Timing.CURRENT, Timing.PREVIOUS)
    inbox = Inbox([Input("late", Signals, 24, Timing.PREVIOUS)], born=5)
    assert inbox.due(5) == {}
    assert inbox.due(29) is None
    inbox.put("late", 5, first := Signals.of({"x": 1}))
    inbox.put("late", 29, Signals.of({"x": 2}))
    assert inbox.due(29) == {"late": first}


@pytest.mark.parametrize(
    ("description", "message"),
    [
        (agent(servo={"rate": 100}), "servo.rate: found 100; it must divide world.rate"),
        (agent(sensors={"proximity": None}), "perception: it reads an unknown topic 'sensors/prox"),
        (agent(sensors={"eye": {"kinds": ["fruit"]}}), "controller: .* evolved for the senses"),
        (agent(controller="stages:Untyped"), "controller: .* should map topics"),
        (agent(controller="stages:Misnamed"), "controller: found the output 'my-debug'"),
        (agent(servo={"type": "stages:Cruise"}), "servo: 'cmd_vel' already has a publisher"),
    ],
)
def test_what_cannot_be_wired_is_named(description, message):
    with pytest.raises(InputError, match=f"agents.khepera.{message}"):
        wired(description)


@pytest.mark.parametrize(("count", "processes"), [(1, 3), (2, 6), (3, 3), (50, MAX_PROCESSES)])
def test_many_agents_share_a_few_processes(count, processes):
    nodes = describe_nodes(load_scenario(write(agent(count=count))), separate=True)
    assert (len(nodes), len({node.process for node in nodes})) == (3 * count, processes)
