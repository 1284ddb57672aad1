"""This module fits a shipped rviz view to a scenario whose agents or arena are not the view's."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from animarium.core.documents import dump_yaml
from animarium.core.resources import shipped
from animarium.core.signals import Image, Scan
from animarium.scenario.agents import AgentSettings
from animarium.scenario.files import load_scenario
from animarium.scenario.schema import Scenario

PLUGINS = "rviz_default_plugins/"
OF_AGENTS = tuple(PLUGINS + kind for kind in ("RobotModel", "LaserScan", "Image", "Odometry"))
MOST_BODIES = 100
"""rviz draws this many bodies, and the senses of the first."""


def _display(kind: str, name: str, topic: str, settings: dict[str, Any]) -> dict[str, Any]:
    described = kind == "RobotModel"
    subscription = {
        "Value": topic.removeprefix("/"),
        "Depth": 1 if described else 5,
        "History Policy": "Keep Last",
        "Reliability Policy": "Reliable",
        "Durability Policy": "Transient Local" if described else "Volatile",
    }
    common = {"Class": PLUGINS + kind, "Name": name, "Enabled": True, "Value": True}
    return common | {"Description Topic" if described else "Topic": subscription} | settings


def _displays(agents: list[AgentSettings]) -> Iterator[dict[str, Any]]:
    for agent in agents[:MOST_BODIES]:
        source = {"Description Source": "Topic", "TF Prefix": agent.namespace}
        yield _display("RobotModel", agent.name, agent.ros_topic("robot_description"), source)
    dots = {"Style": "Spheres", "Size (m)": 0.025, "Color Transformer": "FlatColor"}
    for topic, signal in agents[0].anatomy.senses.items() if agents else ():
        name = agents[0].ros_topic(topic)
        if signal is Scan:
            yield _display("LaserScan", name, name, dots | {"Color": "255; 90; 60"})
        elif signal is Image:
            yield _display("Image", name, name, {})


def _outline(scenario: Scenario) -> Any:
    """Return what a view depends on."""
    agents = [(a.name, a.ros, a.anatomy.senses) for a in scenario.members()]
    return scenario.world.size, scenario.world.cells is None, agents


def view_file(view: str, scenario: Scenario, folder: Path) -> Path:
    """Return a shipped view's file if it suits the scenario, or else one written in `folder`."""
    views = shipped("config/rviz", ".rviz")
    if _outline(load_scenario(view)) == _outline(scenario):
        return views[view]
    base = "beca" if scenario.world.cells is None else "cells"
    document = yaml.safe_load(views[base].read_text(encoding="utf-8"))
    manager, agents, side = (
        document["Visualization Manager"],
        scenario.members(),
        max(scenario.world.size),
    )
    shared = [display for display in manager["Displays"] if display["Class"] not in OF_AGENTS]
    for grid in (display for display in shared if "Cell Size" in display):
        grid["Cell Size"] = side / grid["Plane Cell Count"]
    manager["Displays"] = [*shared, *_displays(agents)]
    manager["Views"]["Current"]["Distance"] *= side / max(load_scenario(base).world.size)
    if agents:
        follower = {
            "Name": f"Behind {agents[0].name}",
            "Target Frame": agents[0].ros_name("base_link"),
        }
        manager["Views"]["Saved"] = [manager["Views"]["Saved"][0] | follower]
        if not agents[0].ros.map_to_odom:  # nothing may have joined it to the map yet
            manager["Global Options"]["Fixed Frame"] = agents[0].ros_name("odom")
    (path := folder / f"{view}.rviz").write_text(dump_yaml(document), encoding="utf-8")
    return path
