"""The manual's examples work as they are written."""

import re
import shutil
import sys
from pathlib import Path

import pytest
from commands import rows, summary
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
    assert rehearse("mine.yaml", "forager", 3)[1]["distance"] > 0.2


def test_the_tutorial(start, monkeypatch):
    page, example = "docs/tutorial.md", ROOT / "examples/braitenberg"
    for language, name in (("python", "vehicle.py"), ("yaml", "garden.yaml")):
        assert blocks(page, language) == [(example / name).read_text()]
        shutil.copy(example / name, name)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=":")
    commands = "".join(blocks(page, "sh")).replace("--duration 60", "--duration 3")
    output = start(program=["bash", "-ec", commands]).finish()
    bold, shy = (
        summary(f"runs/{name}")["agents"]["vehicle"]["ate"]["fruit"] for name in ("bold", "shy")
    )
    assert bold > shy and "wants +0.20 m/s" in output and Path("runs/look/seen.png").exists()
    assert summary("runs/robot")["agents"]["vehicle"]["distance"] > 0.3


def test_the_python_examples():
    script, stepping, stage, learner = blocks("docs/python.md", "python")
    exec(script, {})
    exec(stepping, {})
    exec(learner, {})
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
