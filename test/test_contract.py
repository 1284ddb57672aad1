"""What every shipped scenario promises. A new one is tested as soon as its file exists."""

import ast
from pathlib import Path

import numpy as np
import pytest
from commands import animarium, recorded, summary
from launching import launch, needs_launch
from PIL import Image
from ros_client import Tree
from rviz import check_view
from stored import assert_restored_whole

from animarium import api
from animarium.core.resources import shipped
from animarium.scenario.files import load_scenario, shipped_scenarios

SECONDS, SEED = 1, 5

pytestmark = pytest.mark.parametrize("scenario", shipped_scenarios())


def run(scenario, out, seconds=SECONDS):
    return api.run(scenario, seed=SEED, duration=seconds, out=out, transport="direct").summary


@pytest.mark.ros
def test_it_repeats_and_resumes_on_every_transport(scenario):
    assert run(scenario, "one", SECONDS / 2)["ended"] == "duration"
    animarium("run", "one/scenario.yaml", "--transport=ros", "--out=two")
    first_half = recorded("one")
    assert recorded("two") == first_half
    assert_restored_whole("one")

    api.resume("one", duration=SECONDS, transport="direct")
    animarium("run", "--resume=two", "--duration", SECONDS, "--transport=processes")
    assert recorded("one") == recorded("two") != first_half
    assert summary("one")["agents"] == summary("two")["agents"]
    assert all(recorded("one")[name].startswith(table) for name, table in first_half.items())
    run(scenario, "whole")
    assert recorded("one") == recorded("whole")


@pytest.mark.slow
def test_it_plots_and_renders(scenario):
    run(scenario, "one", SECONDS / 2)
    for extra in Path("one/signals").glob("*_[1-9].csv"):  # a group's figures are alike
        extra.unlink()
    assert all(np.asarray(Image.open(figure)).std() > 10 for figure in api.plot("one"))
    assert Image.open(api.render("one", frames=2)).n_frames == 2


def test_its_frames_resolve_and_its_rviz_view_matches(scenario, start, client):
    agents = load_scenario(scenario).members()
    start("run", scenario, "--speed=2")
    tree = Tree(client, bodies=bool(agents))
    for agent in agents:
        for link in agent.body.robot.transforms_link_to_root:
            assert tree.chain(f"{agent.name}/{link}")[:2] == ["map", f"{agent.name}/odom"]
    assert all(tree.chain(frame)[0] == "map" for frame in tree.edges)
    check_view(client, tree, scenario)


@pytest.mark.slow
def test_no_observation_stays_constant(scenario):
    """Each kind of sensor, and each agent's percept, must respond to something in a life."""

    def observations():
        for name, body in sim.world.bodies.items():
            for topic, signal in sim.signals(name).items():
                if topic in (*body.sensors, "percept") and (values := signal.columns()):
                    kind = body.sensors[topic].settings.type if topic != "percept" else name
                    yield (kind, topic), name, values

    with api.simulate(scenario, seed=SEED) as sim:
        first, constant = {}, set()
        for _ in sim.steps():
            for kind, name, values in observations() if sim.on_row else ():
                if not any(kind == known for known, _ in first):
                    constant.add(kind)
                if first.setdefault((kind, name), values) != values:
                    constant.discard(kind)
            if sim.on_row and not constant:
                break
    assert not constant


def test_its_launch_file_names_it(scenario):
    source = shipped("launch", ".launch.py")[f"{scenario}.launch"].read_text()
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    assert list(map(ast.unparse, calls)) == [f"describe_launch({scenario!r})"]


@needs_launch
@pytest.mark.ros
def test_ros2_launch_gives_the_same_files(scenario, start):
    run(scenario, "direct")
    output = launch(start, f"seed:={SEED}", f"duration:={SECONDS}", scenario=scenario).finish()
    assert "[ERROR]" not in output
    assert recorded("out") == recorded("direct")
