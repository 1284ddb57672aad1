import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from commands import rows, summary
from scenarios import agent, write

from animarium import api

TABLES = ("trajectory.csv", "events.csv", "items.csv", "signals/khepera.csv")
PLANAR = {"world.physics": "planar"}


def tables(folder):
    return [Path(folder, name).read_bytes() for name in TABLES]


def run(out, scenario="forager", duration=30, **options):
    return api.run(scenario, out=out, duration=duration, transport="direct", **options)


def test_a_run_folder_holds_what_the_contract_says():
    result = run("out")
    trajectory, events = rows("out/trajectory.csv"), rows("out/events.csv")
    assert list(trajectory[0]) == ["time", "agent", "x", "y", "z", "yaw"]
    assert [float(row["time"]) for row in trajectory] == [step / 10 for step in range(301)]
    assert list(events[0]) == ["time", "agent", "event", "detail"]
    assert result.summary == summary("out")
    assert (result.summary["format"], result.summary["ended"]) == (1, "duration")
    eaten = [row["detail"] for row in events if row["event"] == "ate"]
    assert result.summary["agents"]["khepera"]["ate"]["fruit"] == eaten.count("fruit") > 0
    assert len(rows("out/items.csv")) == 45 + len(eaten)


def test_the_folder_repeats_its_run_and_another_seed_does_not():
    run("first", seed=3)
    api.run("first/scenario.yaml", out="again", transport="direct")
    run("other", seed=4)
    assert tables("first") == tables("again")
    assert tables("first")[0] != tables("other")[0]


def test_direct_imports_no_ros():
    script = (
        "import sys; from animarium import api; api.run('forager', duration=1, transport='direct');"
        "assert not {'rclpy', 'std_msgs', 'animarium.msg'} & set(sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_on_planar_physics_a_resumed_run_equals_an_uninterrupted_one():
    whole = run("whole", overrides=PLANAR)
    run("parts", duration=7.3, overrides=PLANAR)
    with Path("parts/trajectory.csv").open("a") as file:
        file.write("7.4,khepera,rows written after the last save")
    resumed = api.resume("parts", duration=30, transport="direct")
    assert tables("parts") == tables("whole")
    assert resumed.summary["agents"] == whole.summary["agents"]


def test_on_pybullet_two_resumes_equal_each_other():
    run("one", duration=7.3)
    shutil.copytree("one", "two")
    for folder in ("one", "two"):
        api.resume(folder, duration=20, transport="direct")
    assert tables("one") == tables("two")
    assert len(rows("one/trajectory.csv")) == 201


def test_resume_explains_why_it_cannot():
    run("out", duration=1)
    with pytest.raises(api.InputError, match="already reached 1 s"):
        api.resume("out", transport="direct")
    Path("out/state.npz").write_bytes(b"PK")
    with pytest.raises(api.InputError, match=r"state\.npz: damaged"):
        api.resume("out", duration=2, transport="direct")


def test_a_run_ends_when_everyone_is_dead():
    result = run("out", write(agent(sensors={"energy": {"capacity": 100}})))
    assert result.summary["ended"] == "extinct"
    assert [row["event"] for row in rows("out/events.csv")] == ["died"]


def test_a_users_controller_is_kept_with_its_run():
    Path("my_own_brain.py").write_text("from stages import Wander as Brain\n")
    run("out", write(agent(controller="my_own_brain:Brain")), duration=1)
    assert Path("out/inputs/my_own_brain.py").read_text() == Path("my_own_brain.py").read_text()


def test_so_are_the_files_beside_it_that_it_imports():
    Path("my_helper.py").write_text("from stages import Wander\n")
    Path("my_other_brain.py").write_text("from my_helper import Wander as Brain\n")
    run("out", write(agent(controller="my_other_brain:Brain")), duration=1)
    assert Path("out/inputs/my_helper.py").exists()


def test_a_module_hidden_by_another_of_its_name_is_refused():
    for folder, stage in (("a", "Cruise"), ("b", "Wander")):
        Path(folder).mkdir()
        Path(folder, "twice.py").write_text(f"from stages import {stage} as Brain\n")
        write(agent(controller="twice:Brain"), path=f"{folder}/scenario.yaml")
    run("first", "a/scenario.yaml", duration=1)
    with pytest.raises(api.InputError, match=r"b/twice\.py is hidden by"):
        run("second", "b/scenario.yaml", duration=1)


def test_resume_refuses_an_edited_scenario():
    run("out", duration=1)
    path = Path("out/scenario.yaml")
    path.write_text(path.read_text().replace("max_speed: 0.5", "max_speed: 0.1"))
    with pytest.raises(api.InputError, match=r"controller\.max_speed was 0\.5 and is now 0\.1"):
        api.resume("out", duration=2, transport="direct")
