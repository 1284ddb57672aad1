from pathlib import Path

import yaml
from scenarios import agent, write

from animarium.core.resources import shipped
from animarium.ros.viewers.rviz_view import view_file
from animarium.scenario.files import load_scenario


def test_a_shipped_view_is_kept_for_its_own_agents_and_fitted_to_others():
    assert (
        view_file("crab", load_scenario("crab", {"seed": 4}), Path())
        == shipped("config/rviz", ".rviz")["crab"]
    )
    own = agent("tb", "external", ros={"prefix": False, "topics": {"sensors/proximity": "scan"}})
    scenario = load_scenario(write(own, agent("bot", count=2), size=[20, 10]))
    view = yaml.safe_load(view_file("crab", scenario, Path()).read_text())["Visualization Manager"]
    bodies = [
        (d["TF Prefix"], d["Description Topic"]["Value"])
        for d in view["Displays"]
        if "TF Prefix" in d
    ]
    assert bodies == [
        ("", "robot_description"),
        *((f"bot_{n}", f"bot_{n}/robot_description") for n in (0, 1)),
    ]
    topics = {display["Topic"]["Value"] for display in view["Displays"] if "Topic" in display}
    assert topics == {"scan", "world/markers", "world/inner_state"}
    assert view["Views"]["Current"]["Distance"] > 20
    assert view["Views"]["Saved"][0]["Target Frame"] == "base_link"
