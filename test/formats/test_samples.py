"""What earlier versions stored opens whole. The samples are never edited."""

import base64
import json
import shutil
from pathlib import Path

import pytest
import yaml
from commands import animarium, recorded, rows, summary
from scenarios import advance, simulate
from stored import assert_kept, assert_restored_whole

from animarium import api
from animarium.core.state import unpack
from animarium.hardware.profile import load_profile
from animarium.ros.recording.replay import Replay, find_recording
from animarium.runtime.saved_documents import load_document, save_document
from animarium.scenario.files import load_scenario


@pytest.fixture(
    autouse=True, params=sorted(Path(__file__).parent.glob("format_*")), ids=lambda p: p.name
)
def samples(request, in_empty_folder):
    shutil.copytree(request.param, ".", dirs_exist_ok=True)


def state_in(document):
    return unpack(base64.b64decode(json.loads(document)["npz"]), "document")


@pytest.mark.parametrize("folder", ["run_mixed", "run_flock", "run_cells", "run_recorded"])
@pytest.mark.slow
def test_a_run_is_restored_drawn_and_resumed(folder):
    tables = recorded(folder)
    assert_restored_whole(folder)
    assert api.plot(folder) and api.render(folder, frames=1).exists()
    assert api.resume(folder, duration=1.5, transport="direct").summary["sim_seconds"] == 1.5
    assert all(recorded(folder)[name].startswith(table) for name, table in tables.items())


@pytest.mark.parametrize("folder", ["evolution_network", "evolution_cells"])
def test_an_evolution_is_drawn_and_resumed(folder):
    history = rows(f"{folder}/history.csv")
    assert api.plot(folder)
    api.evolve(f"{folder}/scenario.yaml", folder, generations=len(history) + 1, resume=True)
    assert_kept(history, rows(f"{folder}/history.csv"))
    assert summary(folder)["generations"] == len(history) + 1


def test_a_sweep_is_drawn_and_resumed_and_its_champion_founds_another():
    (run,) = [Path("evolution_sweep", row["folder"]) for row in rows("evolution_sweep/results.csv")]
    assert api.plot("evolution_sweep")
    api.evolve(
        run / "scenario.yaml", "heir", overrides={"evolution.start_from": run / "champion.json"}
    )
    sweep = {"evolution.mutation": [0.05]}
    api.evolve(run / "scenario.yaml", "evolution_sweep", sweep=sweep, generations=3, resume=True)
    assert len(rows(run / "history.csv")) == 3


def test_a_genome_and_a_policy_are_read():
    champion, policy = "evolution_network/champion.json", "training/policy.json"
    forager = load_scenario("forager", {"agents.khepera.controller.genome": champion}).agents[0]
    assert_kept(
        json.loads(Path(champion).read_text()), forager.controller.genome.content.document()
    )
    roger = load_scenario("crab", {"agents.roger.controller.table": policy}).agents[0]
    assert roger.controller.table.values == json.loads(Path(policy).read_text())["values"] != {}


def test_a_description_and_a_specimen_are_read():
    specimen = yaml.safe_load(Path("specimen.yaml").read_text())
    for source in ("specimen.yaml", "run_cells/inputs/tetrahedron.yaml"):
        assert_kept(specimen, yaml.safe_load(animarium("book", "write", source).stdout))


def test_a_drive_gives_its_profile_and_scenario():
    stored = yaml.safe_load(Path("drive/robot/profile.yaml").read_text())
    assert_kept(stored, load_profile("drive/robot/profile.yaml").document())
    assert load_scenario("drive/scenario.yaml").agents[0].name in summary("drive")["driven"]
    assert api.plot("drive") == [Path("drive/run.png")]


def test_a_recording_is_replayed():
    replay = Replay(find_recording(Path("run_recorded")))
    replay.seek(replay.duration)
    assert replay.inspect({"agent": "animat"})["views"]["blackboard"]


@pytest.mark.parametrize("kind", ["simulation", "environment", "agent"])
def test_a_saved_document_is_loaded(kind):
    document = Path(f"{kind}.json").read_text()
    with simulate() as simulation:
        assert load_document(simulation, document) == kind
        again = save_document(simulation, {"agent": "animat"} if kind == "agent" else kind)
        stored = state_in(document)
        stored.pop("version", None)
        stored.get("agent", {}).pop("pose", None)
        assert_kept(stored, state_in(again))
        advance(simulation, 0.2)
