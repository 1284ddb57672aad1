"""The manual's examples work as they are written."""

import re
import runpy
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from commands import animarium, rows, summary
from manual import PAGES, ROOT, blocks
from offline import rehearse

from animarium import api


def run(text, duration):
    Path("example.yaml").write_text(text)
    return api.run("example.yaml", duration=duration, transport="direct", speed=float("inf"))


@pytest.mark.parametrize("page", ["README.md", "docs/scenarios.md"])
def test_the_scenario_runs(page):
    (text,) = blocks(page, "yaml")
    assert run(text, 5).summary["agents"]["khepera"]["distance"] > 0.1


def test_an_animat_gets_a_new_stimulus_need_and_column():
    (text,) = blocks("docs/beca.md", "yaml")
    result = run(text, 10)
    events = [row["detail"] for row in rows(result.folder / "events.csv")]
    assert events[:3] == ["approach_fire", "warm_up", "fire"]
    assert result.summary["agents"]["animat"]["needs"]["cold"] < 0.2


def test_the_described_book_reproduces():
    (text,) = blocks("docs/cells.md", "yaml")
    Path("leaf.yaml").write_text(text)
    founders = {"world.cells.founders": [{"book": "leaf.yaml", "count": 10}]}
    assert (
        api.run("cells", duration=30, overrides=founders, transport="direct").summary["cells"] > 30
    )


def test_the_example_of_editing_clips(capsys):
    (script,) = blocks("docs/human.md", "python")
    exec(script, {})
    assert float(capsys.readouterr().out.split()[0]) > 16


def test_the_example_profile_is_rehearsed():
    Path("mine.yaml").write_text(*blocks("docs/hardware.md", "yaml"))
    assert rehearse("mine.yaml", "forager", 6)[1]["distance"] > 0.2


def test_the_tutorial(start, monkeypatch):
    page, example = "docs/tutorial.md", ROOT / "examples/braitenberg"
    for language, *names in (
        ("python", "vehicle.py", "windy.py"),
        ("yaml", "garden.yaml", "windy.yaml"),
    ):
        assert blocks(page, language) == [(example / name).read_text() for name in names]
    shutil.copytree(example, ".", dirs_exist_ok=True)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    commands = "".join(blocks(page, "sh")[:2]).replace("--duration 60", "--duration 3")
    output = start(program=["bash", "-ec", commands]).finish()
    bold, shy = (
        summary(f"runs/{name}")["agents"]["vehicle"]["ate"]["fruit"] for name in ("bold", "shy")
    )
    assert bold > shy and "wants +0.20 m/s" in output and Path("runs/look/seen.png").exists()
    assert summary("runs/robot")["agents"]["vehicle"]["distance"] > 0.3


def test_the_tutorial_goes_from_a_network_and_a_rule_to_a_figure():
    shutil.copytree(ROOT / "examples/braitenberg", ".", dirs_exist_ok=True)
    evolve, watch = blocks("docs/tutorial.md", "sh")[2].replace("\\\n", "").splitlines()
    animarium(*shlex.split(evolve)[1:], "--replicates=2", "--generations=6", "--workers=1")
    animarium(*shlex.split(watch)[1:], "--duration=2")
    table = rows("runs/wind/results.csv")
    assert len(table) == 4 and all(float(row["fitness"]) > 1 for row in table[:2])
    assert summary(f"runs/wind/{table[0]['folder']}")["compiled"]
    assert Path("runs/wind/results.svg").exists()
    assert summary("runs/champion")["agents"]["forager"]["distance"] > 0.1


@pytest.mark.parametrize("library", ["pycma", "pyribs", "ppo"])
def test_another_library_trains_a_brain_that_runs_over_ros(library, monkeypatch):
    if library == "ppo":
        pytest.importorskip("torch", reason="needs PyTorch, which is not a dependency")
    shutil.copytree(ROOT / "examples/networks", ".", dirs_exist_ok=True)
    script = Path(f"with_{library}.py")
    assert library == "ppo" or len(script.read_text().splitlines()) < 40
    with Path("forager.yaml").open("a") as file:
        file.write("  lifetime: 10\n")
    monkeypatch.setattr(sys, "argv", [str(script), "2"])
    runpy.run_path(str(script))
    brain = "--set=agents.khepera.controller.genome=brain.json"
    animarium("run", "forager.yaml", brain, "--duration=1", "--transport=ros", "--out=out")
    assert summary("out")["agents"]["khepera"]["distance"] > 0


def test_the_kernels_of_the_manual():
    Path("homing.py").write_text(*blocks("docs/kernels.md", "python"))
    Path("homing.yaml").write_text(*blocks("docs/kernels.md", "yaml"))
    result = api.evolve("homing.yaml", "out", generations=8).summary
    assert result["compiled"] and result["test"]["nest_seconds"] > 10


def test_the_python_examples():
    script, stepping, stage = blocks("docs/python.md", "python")
    for example in (script, stepping, *blocks("docs/learning.md", "python")):
        exec(example, {})
    assert list(Path("runs").glob("*/run.png"))
    Path("shy.py").write_text(stage)
    text = 'agents: [{name: shy, body: khepera, controller: {type: "shy:Shy", speed: 0.3}}]'
    results = run(text, 15).summary["agents"]["shy"]
    assert (results["distance"] > 3, results["collisions"]) == (True, 0)


def test_the_moth_is_one_file_that_needs_only_the_api():
    Path("moth.py").write_text(*blocks("docs/creatures.md", "python"))
    assert re.findall(r"animarium\S*", Path("moth.py").read_text()) == ["animarium.api"]
    result = run(*blocks("docs/creatures.md", "yaml"), 60)
    reached = [row for row in rows(result.folder / "events.csv") if row["event"] == "reached"]
    assert result.summary["rules"] == {"relight": {"reached": len(reached)}}
    assert len(reached) >= 4
    assert api.plot(result.folder)


def test_the_readme_lists_every_page():
    linked = re.findall(r"\((docs/\w+\.md)", (ROOT / "README.md").read_text())
    assert {"README.md", *linked} == set(PAGES)


@pytest.mark.parametrize("page", [ROOT / page for page in PAGES], ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    for target, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\(([^)]+)\)", page.read_text())
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
