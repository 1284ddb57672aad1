"""Each preset shows what its note says, through the services that the lab uses."""

import json
import re

import pytest
from commands import rows, wait_for

from animarium.core.errors import InputError
from animarium.core.resources import shipped
from animarium.lab.catalogue import catalogue
from animarium.lab.experiments import Experiments
from animarium.lab.page.events import story
from animarium.lab.uploads import load_file
from animarium.ros.client import RemoteWorld

NAMES = {int(name[0]): name for name in catalogue().presets}


@pytest.fixture
def world(start):
    start("run", "beca", "--paused", "--duration=1e6", "--set=world.physics=planar", "--out=out")
    with RemoteWorld() as client:
        wait_for(lambda: client.present and client.reader.ready)
        yield client


def play(world, number):
    """What the selected creature did and what befell it."""
    preset = Experiments(world).load(NAMES[number])
    assert preset.seconds / preset.speed < 120
    world.step(preset.seconds - 20 * (number == 3))
    world.await_frame()
    world.send("save", "results")
    events = rows("out/events.csv")
    began = max(index for index, row in enumerate(events) if row["event"] == "loaded")
    return [row["detail"] for row in events[began:] if row["agent"] == preset.select]


def test_motivation(world):
    motivated = play(world, 1)
    assert motivated.index("eat") < motivated.index("explore") < motivated.index("drink")
    told = story(world.reader.events, world.reader.frame.began, "animat")
    times = [float(line.partition(" s")[0]) for line in told]
    assert times == sorted(times) and times[0] == 0 and times[-1] < 90
    meals = re.findall(r"animat (ate|drank) (\d\.\d\d) of (\w+)", "\n".join(told))
    assert [(verb, kind) for verb, _, kind in meals[:2]] == [("ate", "food"), ("drank", "water")]
    assert 0 < float(meals[0][1]) < 0.5
    assert "explore" not in (opportunist := play(world, 2)) and "eat" in opportunist
    assert set(play(world, 3)) <= {"wander", "avoid_obstacle", "wall"}
    assert world.inspect({"agent": "animat"})["controls"]["levels.strength"]["value"] < 0.4
    play(world, 4)
    assert not world.reader.scene.frame.items


def test_conditioning(world):
    with pytest.raises(InputError, match="no prey to carry over"):
        play(world, 7)
    for training, learns in ((5, True), (6, False)):
        assert "runaway" in play(world, training)
        assert (
            world.inspect({"agent": "prey"})["views"]["couplings"]["motivation/red>safety"] > 0.05
        ) == learns
        assert ("runaway" in play(world, 7)) == learns
        assert any(detail.startswith("killed") for detail in play(world, 8)) != learns


def test_a_carried_creature_keeps_its_new_parameters_through_a_reset(world):
    play(world, 5)
    (experiments := Experiments(world)).load(NAMES[7])
    world.ask("change", {"agent": "prey", "path": "controller.mu", "value": 0.25})
    world.step(1)
    experiments.reset()
    found = world.inspect({"agent": "prey"})
    assert found["controls"]["controller.mu"]["value"] == 0.25 and world.reader.frame.time == 0
    assert found["views"]["couplings"]["motivation/red>safety"] > 0.05


def test_a_genome_goes_into_a_creature_which_keeps_its_senses_and_outlasts_a_reset(world):
    def brain():
        world.step(0)
        found = world.inspect({"agent": "khepera"})
        return list(found["views"]["weights"]), found["controls"]["controller.max_speed"]["value"]

    world.ask("load", {"scenario": "forager", "set": {"agents.khepera.controller.max_speed": 0.2}})
    world.await_frame()
    before, brains = brain(), shipped("config/brains", ".json")
    for name, refusal in (("t_maze", "senses"), ("crawler", "senses")):
        with pytest.raises(InputError, match=refusal):
            load_file(world, "mine.json", brains[name].read_bytes())
    assert brain()[0] == before[0]
    assert "brain of khepera" in load_file(world, "MINE.JSON", brains["reversal"].read_bytes())
    after = brain()
    world.reset()
    assert before[0] != after[0] == brain()[0] and after[1] == 0.2


def test_bad_documents_are_refused_and_another_kind_gets_its_own_columns(world):
    outside = {"name": "a", "body": "khepera", "controller": {"type": "external", "lockstep": True}}
    for document, refusal in (
        ({"format": 1, "saved": "agent", "npz": "é"}, "not base 64"),
        ({"scenario": {"agents": [{"name": "\ud800"}]}}, "agents"),
        ({"scenario": {"agents": [outside]}}, "start the lock-step node first"),
    ):
        with pytest.raises(InputError, match=refusal):
            world.send("load", json.dumps(document))
    world.step(0.2)
    predator = {"type": "beca", "kind": "predator"}
    world.ask("change", {"agent": "animat", "path": "controller", "value": predator})
    world.step(0.2)
    world.send("save", "results")
    assert "sensors/sight/prey/near" in rows("out/signals/animat.csv")[0]
    assert "sensors/sight/predator/near" in rows("out/signals/animat.1.csv")[0]


def test_every_creature_can_be_placed_and_has_words_for_its_settings(world):
    world.ask("load", {"scenario": {"world": {"size": [12, 12]}}})
    world.ask(
        "spawn", {"agents": [own | {"name": name} for name, own in catalogue().creatures.items()]}
    )
    world.step(0)
    for name in catalogue().creatures:
        found = world.inspect({"agent": name})
        assert found["views"] and all(found["views"].values())
        assert found["senses"] and all(found["captions"][topic] for topic in found["senses"])
        assert found["controls"] and all(control["label"] for control in found["controls"].values())
