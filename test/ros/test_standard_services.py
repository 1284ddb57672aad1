"""The services of simulation_interfaces, with the codes that its definitions give."""

import math
import re
from pathlib import Path

import pytest
from commands import summary
from geometry_msgs.msg import Pose, PoseStamped, Vector3
from scenarios import agent, write

srv = pytest.importorskip("simulation_interfaces.srv", reason="see `make ros-tools`")
msg = pytest.importorskip("simulation_interfaces.msg")

UNSUPPORTED, OK, NOT_FOUND, FAILED = 0, 1, 2, 4
STOPPED, PLAYING, PAUSED, QUITTING = range(4)
ROVER = Path(__file__).parents[2] / "examples/navigation/rover.urdf"


def at(x, y, yaw=0.0):
    pose = Pose()
    pose.position.x, pose.position.y = float(x), float(y)
    pose.orientation.z, pose.orientation.w = math.sin(yaw / 2), math.cos(yaw / 2)
    return pose


class Simulator:
    def __init__(self, client):
        self._client = client

    def ask(self, service, **fields):
        name = re.sub(r"(?<!^)([A-Z])", r"_\1", service).lower()
        return self._client.call(getattr(srv, service), f"/sim/{name}", **fields)

    def code(self, service, **fields):
        return self.ask(service, **fields).result.result

    def set_state(self, state):
        return self.code("SetSimulationState", state=msg.SimulationState(state=state))

    def state_of(self, entity):
        return self.ask("GetEntityState", entity=entity).state

    def spawn(self, pose=None, **fields):
        answer = self.ask("SpawnEntity", initial_pose=PoseStamped(pose=pose or at(1, 1)), **fields)
        return answer.entity_name or answer.result.result

    def named(self, **filters):
        return self.ask("GetEntities", filters=msg.EntityFilters(**filters)).entities


@pytest.fixture
def simulator(start, client):
    things = {
        "items": [{"kind": "fruit", "at": [1.5, 0]}],
        "obstacles": [{"at": [-1, -1], "size": [0.2, 0.2, 0.2]}],
        "objects": [{"at": [-1, 1], "size": 0.2}],
    }
    scenario, simulator = write(agent(), duration="inf", **things), Simulator(client)
    simulator.run = start("run", scenario, "--paused", "--speed=1", "--namespace=sim", "--out=out")
    return simulator


def test_states_steps_and_resets(simulator):
    features = simulator.ask("GetSimulatorFeatures").features
    assert msg.SimulatorFeatures.STEP_SIMULATION_MULTIPLE in features.features
    assert msg.SimulatorFeatures.SIMULATION_RESET_TIME not in features.features
    assert simulator.ask("GetSimulationState").state.state == PAUSED
    assert simulator.code("StepSimulation", steps=50) == OK
    moved = simulator.state_of("khepera")
    assert (moved.header.frame_id, moved.header.stamp.sec) == ("map", 6)
    assert moved.pose.position.x > 0.1 and moved.twist.linear.x > 0.05
    assert simulator.code("ResetSimulation", scope=1) == UNSUPPORTED
    assert simulator.state_of("khepera") == moved
    assert simulator.code("ResetSimulation") == OK
    assert abs(simulator.state_of("khepera").pose.position.x) < 1e-3
    assert [simulator.set_state(s) for s in (PAUSED, PLAYING, 4)] == [101, OK, UNSUPPORTED]
    assert simulator.code("StepSimulation") == FAILED
    assert [simulator.set_state(s) for s in (STOPPED, STOPPED, PAUSED)] == [OK, 101, 103]
    assert simulator.ask("GetSimulationState").state.state == STOPPED
    assert [simulator.set_state(s) for s in (PLAYING, QUITTING)] == [OK, OK]
    simulator.run.finish()
    assert summary("out")["ended"] == "interrupted"


def test_entities_are_listed_moved_and_deleted(simulator):
    names = ["khepera", "fruit/0", "obstacle/0", "object/0"]
    assert simulator.named() == simulator.ask("GetEntitiesStates").entities == names
    assert simulator.named(filter="^ob.*/[[:digit:]]+$") == names[2:]
    near = msg.Bounds(type=3, points=[Vector3(x=1.0), Vector3(x=0.5)])
    assert simulator.named(bounds=near) == ["fruit/0"]
    boxed = msg.EntityFilters(bounds=msg.Bounds(type=1))
    assert simulator.code("GetEntities", filters=boxed) == UNSUPPORTED
    assert simulator.code("GetEntities", filters=msg.EntityFilters(filter="(")) == FAILED

    def put(name, pose):
        return simulator.code("SetEntityState", entity=name, state=msg.EntityState(pose=pose))

    for x, name in zip((-1.2, -0.4, 0.4, 1.2), names, strict=True):
        yaw = 1.0 if name in ("khepera", "object/0") else 0.0
        assert [put(name, at(99, 0)), put(name, at(x, -1.5, yaw))] == [101, OK]
        found = simulator.state_of(name).pose
        assert (found.position.x, found.position.y) == pytest.approx((x, -1.5), abs=2e-3)
        assert found.orientation.z == pytest.approx(math.sin(yaw / 2), abs=2e-3)
    assert put("khepera", at(0.4, -1.5)) == 101, "the obstacle is there"
    flying = msg.EntityState()
    flying.twist.linear.x = 1.0
    codes = [simulator.code("SetEntityState", entity=name, state=flying) for name in names[:2]]
    assert codes == [UNSUPPORTED, FAILED]
    assert [simulator.code("DeleteEntity", entity=name) for name in names] == [OK] * 4
    for service in ("DeleteEntity", "GetEntityState", "SetEntityState"):
        assert simulator.code(service, entity="khepera") == NOT_FOUND
    assert simulator.named() == []


def test_spawning(simulator):
    uris = {spawnable.uri for spawnable in simulator.ask("GetSpawnables").spawnables}
    body, creature, fruit = (
        f"animarium://{name}" for name in ("bodies/khepera", "creatures/beca", "items/fruit")
    )
    assert {body, creature, fruit} <= uris
    assert not [uri for uri in uris if "creatures/cells" in uri], "those have no agent"
    for fields, code in (
        ({"uri": body}, 101),
        ({"uri": body, "name": "My robot"}, 102),
        ({"uri": fruit, "name": "apple"}, 102),
        ({"uri": f"file://{ROVER}"}, 103),
        ({"resource_string": "<sdf/>"}, 103),
        ({}, 104),
        ({"resource_string": "<robot"}, 106),
        ({"resource_string": "<robot name='empty'/>"}, 106),
        ({"uri": body, "name": "other", "pose": at(-1, -1)}, 109),
        ({"uri": body, "name": "other", "entity_namespace": "elsewhere"}, UNSUPPORTED),
    ):
        assert simulator.spawn(**fields) == code, fields
    assert len(simulator.named()) == 4
    assert simulator.spawn(uri=body, allow_renaming=True) == "khepera_1"
    assert simulator.spawn(at(0, 1), uri=creature, name="ant") == "ant"
    assert simulator.spawn(at(0, -1), resource_string=ROVER.read_text()) == "rover"
    assert simulator.spawn(uri=fruit, allow_renaming=True) == "fruit/1"
    assert simulator.code("StepSimulation", steps=5) == OK
    assert simulator.state_of("rover").pose.position.y == pytest.approx(-1, abs=0.01)
    assert simulator.code("ResetSimulation", scope=255) == OK
    assert len(simulator.named()) == 4
