"""This module builds a world from a scenario, saves it, and builds it again from the save."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from animarium.core import registry
from animarium.core.errors import blaming
from animarium.core.settings import Origin, parse
from animarium.core.signals import Signals
from animarium.core.state import State, restore_array
from animarium.scenario.agents import AgentSettings
from animarium.scenario.schema import Scenario
from animarium.scenario.world import Obstacle
from animarium.world.body import Body
from animarium.world.object_placing import RANDOM_RANGES
from animarium.world.parts import WorldPart, restore_part, save_part
from animarium.world.terrain import Heightfield, shape_terrain
from animarium.world.world import World


@contextmanager
def _building(scenario: Scenario) -> Iterator[World]:
    world = registry.find("world", scenario.world.physics)(scenario.world, scenario.seed)
    try:
        yield world
    except BaseException:
        world.close()
        raise


def build_world(scenario: Scenario) -> World:
    with _building(scenario) as world:
        boxes, heightfields = shape_terrain(scenario.world.terrain, scenario.seed)
        world.add_obstacles([*scenario.world.obstacles, *boxes])
        for field in heightfields:
            world.add_heightfield(field)
        objects = scenario.world.objects
        # No prism reaches further from its centre than its size.
        reserved = [(*o.at, o.size or RANDOM_RANGES["size"][1]) for o in objects if o.at]
        world.add_bodies(scenario.members(), reserved)
        world.objects.put(world.objects.plan(objects))
        for items in scenario.world.items:
            world.add_items(items)
        world.add_rules()
        start_rules(world.bodies.values())
        for name, rule in world.rules.items():
            with blaming(f"world.rules.{name}"):
                rule.start()
    return world


def start_rules(bodies: Iterable[Body]) -> None:
    """Tell the rules of these bodies that their lives begin."""
    for body in bodies:
        with blaming(f"/{body.name}/sensors"):
            for rule in body.rules.values():
                rule.start()


def _save_parts(parts: Mapping[str, WorldPart[Any]], owner: str) -> State:
    with blaming(owner):
        return {name: save_part(part) for name, part in parts.items()}


def save_world(world: World) -> State:
    return {
        "tick": world.tick,
        "items": world.items.save(),
        "obstacles": {name: box.document() for name, box in world.obstacles.items()},
        "heightfields": [field._asdict() for field in world.heightfields],
        "objects": world.objects.save(),
        "ecosystem": world.save_population(),
        "acts_as": {kind: other for kind, other in world.acts_as.items() if kind != other},
        "rules": _save_parts(world.rules, "world.rules"),
        "contacts": sorted(world.contacts),
        "bodies": [_save_body(world, body) for body in world.bodies.values()],
    }


def _save_body(world: World, body: Body) -> State:
    return {
        "agent": body.agent.document(),
        "pose": body.pose.tolist(),
        "physics": world.physics.save(body.name),
        "born": body.born,
        "died": body.died,
        "actions": body.actions.columns(),
        "behaviour": body.behaviour,
        "distance": body.distance,
        "ate": dict(body.ate),
        "collisions": body.collisions,
        "visited": body.visited,
        "goals": body.goals,
        "falls": [body.fell, body.lying],
        "sensors": _save_parts(body.sensors, f"/{body.name}/sensors"),
    }


def restore_world(scenario: Scenario, state: State, origin: Origin) -> World:
    with _building(scenario) as world:
        world.set_tick(int(state["tick"]))
        world.renewed = world.tick
        world.items.restore(state["items"])
        world.set_obstacles(
            {str(name): parse(Obstacle, box, name) for name, box in state["obstacles"].items()}
        )
        for field in state["heightfields"]:
            world.add_heightfield(Heightfield.restored(field))
        world.objects.restore(state["objects"])
        world.restore_population(state["ecosystem"])
        world.contacts = {(name, other) for name, other in state["contacts"]}
        agents = [parse(AgentSettings, saved["agent"], "", origin) for saved in state["bodies"]]
        poses = {agent.name: np.empty(5) for agent in agents}
        for pose, saved in zip(poses.values(), state["bodies"], strict=True):
            restore_array(pose, saved["pose"])
        world.add_bodies(agents, poses=poses)
        for body, saved in zip(world.bodies.values(), state["bodies"], strict=True):
            _restore_body(world, body, saved)
        for kind, effect in state.get("acts_as", {}).items():
            world.worlds.acts_as[0, world.worlds.kind(kind)] = world.worlds.kind(effect)
        world.add_rules()
        for name, rule in world.rules.items():
            restore_part(rule, state["rules"][name])
    return world


def _restore_body(world: World, body: Body, saved: State) -> None:
    worlds, row = world.worlds, body.row
    world.physics.restore(body.name, saved["physics"])
    body.born = worlds.born[row] = int(saved["born"])
    if saved["died"] is not None:
        worlds.alive[row], worlds.died[row] = False, int(saved["died"])
    body.actions = Signals.of(saved["actions"])
    body.behaviour = str(saved["behaviour"])
    body.carry_over(saved["ate"], float(saved["distance"]), int(saved["collisions"]))
    body.fell, body.lying = map(bool, saved.get("falls", (False, False)))
    body.visited = list(map(str, saved["visited"]))
    body.goals = list(map(str, saved.get("goals", body.visited)))
    for topic, sensor in body.sensors.items():
        restore_part(sensor, saved["sensors"][topic])
