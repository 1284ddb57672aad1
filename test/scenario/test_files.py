import shutil
from pathlib import Path

import pytest
from scenarios import agent, write

from animarium.core.errors import InputError
from animarium.core.resources import share_folder
from animarium.scenario.files import load_scenario, write_scenario
from animarium.scenario.overrides import parse_assignments

BRAIN = share_folder() / "config/brains/forager.json"


def load(*changes, scenario="forager"):
    return load_scenario(scenario, parse_assignments(changes))


def test_a_name_a_body_and_a_controller_are_enough():
    (khepera,) = load_scenario(write(agent())).members()
    assert khepera.pose == (0, 0, 0)
    assert list(khepera.sensors) == ["eye", "energy", "proximity"]
    assert (khepera.perception.type, khepera.servo.type) == ("forager", "wheels")


def test_parts_follow_the_controllers_rate():
    khepera = load("agents.khepera.controller.rate=20", "agents.khepera.servo.rate=40").agents[0]
    assert (khepera.perception.rate, khepera.sensors["eye"].rate, khepera.servo.rate) == (
        20,
        20,
        40,
    )


def test_a_written_scenario_needs_nothing_outside_its_folder(tmp_path):
    shutil.copy(BRAIN, "mon cerveau é.json")
    original = load(
        "agents.khepera.controller.genome=mon cerveau é.json",
        "agents.khepera.sensors.proximity=null",
        "agents.khepera.label=no: #1",
    )
    write_scenario(original, tmp_path / "out")
    Path("mon cerveau é.json").unlink()
    assert load_scenario("out/scenario.yaml") == original
    assert original.agents[0].label == "no: #1"


def test_two_inputs_of_one_name_are_both_kept(tmp_path):
    Path("forager.json").write_text(BRAIN.read_text() + "\n")
    other = agent("other", {"type": "neuromodulated", "genome": "forager.json"})
    original = load_scenario(write(agent(), other))
    write_scenario(original, tmp_path / "out")
    assert load_scenario("out/scenario.yaml") == original


def test_paths_are_relative_to_the_file_or_to_the_command_line():
    Path("sub").mkdir()
    Path("sub/brain.json").write_text(BRAIN.read_text())
    Path("brain.json").write_text(BRAIN.read_text() + "\n\n")
    write(agent(controller={"type": "neuromodulated", "genome": "brain.json"}), path="sub/s.yaml")
    from_file = load(scenario="sub/s.yaml")
    from_flag = load("agents.khepera.controller.genome=brain.json", scenario="sub/s.yaml")
    assert from_file.agents[0].controller.genome.text == BRAIN.read_text()
    assert from_flag.agents[0].controller.genome.text.endswith("\n\n")


def test_set_addresses_a_group_or_one_member():
    write(agent("bot", count=3))
    changes = "agents.bot.controller.max_speed=0.2", "agents.bot_1.controller.max_speed=0.1"
    members = load(*changes, scenario="scenario.yaml").members()
    speeds = {member.name: member.controller.max_speed for member in members}
    assert speeds == {"bot_0": 0.2, "bot_1": 0.1, "bot_2": 0.2}
    assert {member.pose for member in members} == {"random"}


def test_changes_take_effect_in_order():
    size = "world.size=[3,3]"
    assert load(size, "world={physics: planar}", size).world.size == (3, 3)


def test_set_leaves_an_aliased_twin_alone():
    Path("s.yaml").write_text(
        "agents:\n- {name: a, body: khepera, controller: &c {type: external}}\n"
        "- {name: b, body: khepera, controller: *c}"
    )
    a, b = load("agents.a.controller.watchdog=2", scenario="s.yaml").agents
    assert (a.controller.watchdog, b.controller.watchdog) == (2, 0.5)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("world.sise=[1,1]", r"forager: world: unknown key 'sise' \(did you mean 'size'\?\)"),
        ("duration=.nan", "duration: found nan; should be a finite number"),
        ("duration=true", "duration: found true"),
        ("world.rate=10", "PyBullet needs 60"),
        ("format=2", "format 2 comes from a newer"),
        ("world.boundary=wrap", "wrap needs physics: planar"),
        ("world.items.fruit.kind=Fru it", "world.items.0.kind: found 'fru it'"),
        ("world.items.0.kind=friut", "did you mean 'fruit'"),
        ("world.items=[{kind: fruit, at: [3, 0]}]", "spans ±2 by ±2"),
        ("world.items.fruit.count=1e9", "less than or equal to 100000"),
        ("agents.khepera.name=world", "reserved"),
        ("agents.khepera.pose=[0, .inf, 0]", "agents.khepera.pose.1: found inf"),
        ("agents.kephera.pose=[0, 0, 0]", "did you mean 'khepera'"),
        ("agents.khepera.body=nothing.urdf", "agents.khepera.body: no file 'nothing.urdf'"),
        ("agents.khepera.controller.type=neuro", "accepted: .*neuromodulated"),
        ("agents.khepera.controller.type=no_module:Class", "cannot load 'no_module:Class'"),
        ("agents.khepera.controller.type=pathlib:Path", "not a subclass of Stage"),
        ("agents.khepera.controller.max_speed=-1", "controller.max_speed: found -1"),
        ("agents.khepera.sensors.nose.range=1", "sensors.nose: .* needs a `type`"),
    ],
)
def test_bad_input_names_the_field(change, message):
    with pytest.raises(InputError, match=message):
        load(change)


def test_a_repeated_name_is_refused():
    with pytest.raises(InputError, match="'bot_0' is used 2 times"):
        load_scenario(write(agent("bot", count=2), agent("bot_0")))


def test_a_newer_format_says_so():
    Path("s.yaml").write_text("format: 2\nnew_key: 1")
    with pytest.raises(InputError, match="newer Animarium"):
        load_scenario("s.yaml")
