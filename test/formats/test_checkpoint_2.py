"""These evolutions have checkpoints of format 2, and genomes of weights. They are never edited."""

import json
import shutil
from pathlib import Path

import pytest
from commands import rows
from stored import assert_kept

from animarium import api
from animarium.evolution.checkpoint import Checkpoint


@pytest.fixture(autouse=True)
def samples(in_empty_folder):
    shutil.copytree(Path(__file__).with_name("checkpoint_2"), ".", dirs_exist_ok=True)


def test_a_co_evolution_is_drawn_and_resumed_with_its_halls_of_fame():
    folder = Path("evolution_rivals")
    history, before = rows(folder / "history.csv"), Checkpoint.read(folder).lineages
    assert folder / "tournament.png" in api.plot(folder)
    api.evolve(folder / "scenario.yaml", folder, generations=3, resume=True)
    assert_kept(history, rows(folder / "history.csv"))
    for old, new in zip(before, Checkpoint.read(folder).lineages, strict=True):
        assert new.hall[:2].tolist() == old.hall.tolist() and len(new.hall) == 3


def test_a_search_by_cma_is_read_and_its_champion_runs():
    """It is not resumed, since CMA-ES retraces its steps only on the same kind of CPU."""
    (lineage,) = Checkpoint.read(Path("evolution_cma")).lineages
    best = [float(row["best"]) for row in rows("evolution_cma/history.csv")]
    assert lineage.past_fitness.max(axis=1).tolist() == best
    champion = Path("evolution_cma/champion.json")
    changes = {"agents.bot.controller.genome": champion, "world.physics": "planar"}
    with api.simulate("aggregation", overrides=changes) as sim:
        sim.step()
        assert sim.stage("bot_0").weights[0].tolist() == json.loads(champion.read_text())["weights"]
