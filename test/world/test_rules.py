import sys
import warnings
from importlib.metadata import EntryPoint, EntryPoints
from pathlib import Path

import pytest
from commands import animarium, recorded, summary
from scenarios import agent, cruiser, simulate, write

from animarium import api
from animarium.core import registry

WEATHER = {"type": "parts:Weather"}
SWAP = {"type": "swap", "kinds": ["fruit", "poison"]}
DANCERS = [agent(name, "parts:Dancer") for name in ("ann", "bo")]


@pytest.mark.ros
def test_an_outside_rule_and_sensor_give_the_same_bytes_everywhere():
    Path("mine").mkdir()
    source = Path(__file__).parents[1] / "support/parts.py"
    Path("mine/lone.py").write_text(source.read_text().replace("parts:", "lone:"))
    world = {"physics": "planar", "rate": 20, "items": [{"kind": "fruit", "count": 9}]}
    rules = [{"type": "lone:Weather", "rate": 20}, SWAP | {"at": 3}]
    dancers = [agent(name, "lone:Dancer") for name in ("ann", "bo")]
    path = write(*dancers, path="mine/s.yaml", duration=8, rules=rules, **world)
    for transport in ("direct", "ros", "processes"):
        animarium("run", path, "--transport", transport, "--out", transport)
    animarium("run", path, "--transport=direct", "--out=resumed", "--duration=3.25")
    Path("mine/lone.py").unlink()
    animarium("run", "--resume=resumed", "--transport=processes", "--duration=8", cold=True)
    events = recorded("direct")["events.csv"]
    assert all(word in events for word in (b"sprouted", b"ate,fruit", b"ate,poison", b"swapped"))
    assert summary("direct")["rules"]["weather"]["starts"] == 1
    for folder in ("ros", "processes", "resumed"):
        assert recorded(folder) == recorded("direct"), folder
        assert all(summary(folder)[key] == summary("direct")[key] for key in ("rules", "agents"))


def test_parts_come_by_entry_point(monkeypatch):
    points = EntryPoints(
        [
            EntryPoint("weather", "parts:Weather", "animarium.rules"),
            EntryPoint("whiskers", "parts:Whiskers", "animarium.sensors"),
        ]
    )
    monkeypatch.setattr(registry, "entry_points", lambda: points)
    for role in ("rule", "sensor"):
        monkeypatch.setitem(registry._TYPES, role, dict(registry._TYPES[role]))
    registry._discover.__wrapped__()
    bot = cruiser(sensors={"feel": {"type": "whiskers"}})
    with simulate(bot, physics="planar", rules=[{"type": "weather"}]) as sim:
        sim.step(1)
        assert sim.signals("khepera")["percept"]["feel/ahead"] == pytest.approx(2)


def test_loading_a_lone_file_leaves_the_path_alone():
    Path("far").mkdir()
    Path("far/calm_neighbour.py").write_text("VALUE = 7")
    Path("far/calm.py").write_text(
        "from animarium.api import Rule\nclass Calm(Rule):\n"
        "    def results(self):\n        from calm_neighbour import VALUE\n"
        "        return {'value': VALUE}"
    )
    before = list(sys.path)
    path = write(path="far/s.yaml", physics="planar", rules=[{"type": "calm:Calm"}] * 2)
    with api.simulate(path) as sim:
        assert sim.summary()["rules"] == {"calm": {"value": 7}, "calm_2": {"value": 7}}
    assert sys.path == before


@pytest.mark.parametrize("physics", ["planar", "bullet"])
def test_a_swap_changes_what_items_do_and_not_how_they_look(physics):
    items = [{"kind": "fruit", "at": [x, 0]} for x in (0.3, 0.9)]
    sensors = {"eye": {"type": "eye"}, "energy": {"type": "energy"}}
    world = {"items": items, "kinds": {"fruit": {"respawn": False}}, "physics": physics}
    with simulate(cruiser(forward=0.2, sensors=sensors), rules=[SWAP | {"at": 2}], **world) as sim:
        sim.step(2.5)
        assert sim.signals("khepera")["sensors/eye"]["fruit/1"] < 0.4
        assert sim.results()["khepera"]["energy"] > 49_000
        sim.step(2)
        assert sim.results()["khepera"]["energy"] < 10_000
        assert [(e.event, e.detail) for e in sim.events()] == [
            ("ate", "fruit"),
            ("swapped", "fruit and poison"),
            ("ate", "poison"),
        ]
        assert sim.events("swapped")[0].time == 2


@pytest.mark.parametrize(
    ("controller", "sensors", "level"),
    [
        (
            "beca",
            {"medium": {"needs": {"hunger": {"level": 0.7}}}},
            lambda r: -r["needs"]["hunger"],
        ),
        ("smell", {"drives": {"energy": 0.2}}, lambda r: r["drives"]["energy"]),
    ],
)
def test_swapped_food_nourishes_no_creature(controller, sensors, level):
    ends = []
    for rules in ([], [{"type": "swap", "kinds": ["food", "blob"], "at": 0}]):
        eater, items = agent("it", controller, sensors=sensors), [{"kind": "food", "at": [0.3, 0]}]
        with simulate(eater, physics="planar", items=items, rules=rules) as sim:
            sim.step(5)
            ends.append(sim.results()["it"])
    assert ends[0]["ate"]["food"] and ends[1]["ate"]["blob"] and not ends[1]["ate"]["food"]
    assert level(ends[0]) > level(ends[1]) + 0.1


def test_a_swap_by_chance_is_drawn_from_the_seed():
    path, swapped = write(physics="planar", rules=[SWAP | {"chance": 0.25}]), []
    for seed in [*range(100)] * 2:
        with api.simulate(path, seed=seed) as sim:
            swapped.append(sim.world.acts_as["fruit"] == "poison")
            assert sim.summary()["rules"]["swap"]["by_chance"] == swapped[-1]
    assert swapped[:100] == swapped[100:]
    assert 15 <= sum(swapped[:100]) <= 35


def test_a_rule_is_set_by_name_before_and_during_a_run():
    path = write(physics="planar", rules=[WEATHER, SWAP | {"at": 9}])
    with api.simulate(path, overrides={"world.rules.weather.rain": 0}) as sim:
        sim.change("world", "rules.swap.at", 1)
        environment = sim.save("environment")
        sim.step(2)
        sim.restore(environment)
        sim.restore(sim.save())
        sim.step(1)
        assert sim.summary()["rules"] == {
            "weather": {"wetness": [0], "starts": 1},
            "swap": {"by_chance": False, "by_time": True},
        }
        assert (sim.world.acts_as["fruit"], sim.events("swapped")) == ("poison", [])
        with pytest.raises(api.InputError, match=r"accepted: rules.swap.at, rules.swap.chance"):
            sim.change("world", "rules.swap.kinds", ["food", "blob"])


def test_a_sensors_rule_starts_with_its_body_and_has_levels():
    with simulate(physics="planar", rules=[WEATHER]) as sim:
        sim.spawn({"agents": [agent("late", "parts:Dancer", pose=[-1, -1, 0])]})
        assert sim.results()["late"]["stomach"] == 1
        sim.change("late", "levels.stomach", 0.025)
        sim.step(5)
        assert (sim.time, sim.events("died")[0].detail) == (0.3, "hunger")


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (SWAP, "world.rules.0: give `at`"),
        (SWAP | {"at": 1, "kinds": ["fruit", "poisin"]}, "world.rules.swap: .*mean 'poison'"),
        (SWAP | {"at": 1, "kinds": ["fruit", "fruit"]}, "two different kinds"),
        (SWAP | {"at": 1, "rate": 7}, "rules.swap.rate: found 7; it must divide"),
        ({"type": "swop"}, "did you mean 'swap'"),
        ({"type": "parts:Whiskers"}, "not a subclass of Rule"),
        ({"type": "parts:Dancer"}, "not a subclass of Rule"),
        ("swap", "needs a `type`"),
    ],
)
def test_a_bad_rule_is_refused(rule, message):
    with pytest.raises(api.InputError, match=message):
        simulate(physics="planar", rules=[rule])


@pytest.mark.parametrize("hook", ["prepare", "start", "step", "save", "results"])
def test_a_faulty_rule_is_named_with_its_line(hook):
    path = write(physics="planar", rules=[{"type": "parts:Faulty", "hook": hook}])
    with pytest.raises(api.AnimariumError, match=r"world.rules.*ZeroDivision.*parts.py, line"):
        api.run(path, transport="direct", out="out")
    assert hook in ("prepare", "start") or summary("out")["ended"] == "failed"


def test_wrong_returns_are_named():
    with pytest.raises(api.RunError, match=r"should be numbers, text.*\{1, 2\}"):
        api.run(write(physics="planar", rules=[{"type": "parts:Unwritable"}]), transport="direct")
    bot = cruiser(sensors={"eye": {"type": "parts:ReadsADict"}})
    with pytest.raises(api.RunError, match=r"sensors/eye failed: read returned \{.*not Signals"):
        simulate(bot, physics="planar").step()


def test_an_action_that_nothing_obeys_is_named_once():
    typists = agent("typist", {"type": "parts:Dancer", "action": "danse"}, count=3)
    path = write(*DANCERS, typists, physics="planar", rules=[WEATHER])
    errors = animarium("run", path, "--transport=direct").stderr
    assert [line for line in errors.splitlines() if "warning" in line] == [
        "warning: typist_0 sends the action 'danse' (did you mean 'dance'?), which nothing obeys; "
        "its rules obey: dance"
    ]
    with warnings.catch_warnings(action="error"), api.simulate("mixed") as sim:
        sim.step(0.3)


def test_a_learner_is_offered_the_actions_of_rules():
    with api.make_env(write(*DANCERS, physics="planar", rules=[WEATHER])) as env:
        assert env.unwrapped.action_names == ("forward", "turn", "dance")
