import csv
import json
import signal
from pathlib import Path

import pytest
import yaml
from commands import animarium, has_rows, recorded, rows, summary

from animarium import api
from animarium.srv import Document

SMALL = {
    "world.size": [8, 8],
    "world.cells.population": 250,
    "world.cells.founders.tetrahedra.count": 60,
}
CELLS = ["cells", *(f"--set={path}={value}" for path, value in SMALL.items())]


@pytest.mark.slow
def test_an_evolution_repeats_for_any_workers_and_across_a_kill(start):
    epochs = ["--generations=8", "--set=world.cells.epoch_steps=500"]
    animarium("evolve", *CELLS, *epochs, "--out=whole")
    killed = start("evolve", *CELLS, *epochs, "--out=parts", "--workers=2")
    killed.until(lambda: has_rows("parts/history.csv", 1))
    killed.children()
    killed.process.send_signal(signal.SIGKILL)
    killed.finish(-signal.SIGKILL)
    assert summary("parts")["ended"] == "running"
    assert (
        "seed was 0"
        in animarium(
            "evolve", *CELLS, *epochs, "--out=parts", "--resume", "--seed=1", status=2
        ).stderr
    )
    animarium("evolve", *CELLS, *epochs, "--out=parts", "--resume")
    assert recorded("parts") == recorded("whole") and summary("parts")["steps"] == 4 * 4000
    mutations = [field["mutations"] for field in summary("whole")["fields"]]
    assert mutations[3] > 2 * mutations[0]
    assert Path("parts/phylogeny.csv").read_text() == Path("whole/phylogeny.csv").read_text()
    assert [path.stem for path in api.plot("whole")] == ["population", "descent", "bodies"]
    kept = next(row["id"] for row in rows("whole/phylogeny.csv") if row["sampled"] == "1")
    Path("kept.yaml").write_text(animarium("book", "sample", "whole", kept).stdout)
    alone = {"world.cells.founders": [{"book": "kept.yaml", "count": 5}]}
    assert api.run("cells", overrides=alone, duration=5, transport="direct").summary["cells"] > 5
    assert api.render("whole").exists()


@pytest.mark.slow
def test_a_creature_is_lifted_read_edited_and_released_against_its_original():
    api.run("cells", overrides=SMALL, duration=20, out="run", transport="direct")
    assert (summary("run")["steps"], summary("run")["cells"]) == (
        2000,
        int(rows("run/population.csv")[-1]["cells"]),
    )
    census = list(csv.DictReader(animarium("book", "census", "run").stdout.splitlines()))
    assert sum(int(row["cells"]) for row in census) == summary("run")["cells"]
    cell = next(row["example"] for row in census if row["shape"] == "dumbbell")
    assert "from the tetrahedra" in animarium("book", "lineage", "run", cell).stdout
    Path("lifted.yaml").write_text(animarium("book", "lift", "run", cell).stdout)
    described = yaml.safe_load(animarium("book", "read", "lifted.yaml").stdout)
    for kind in described["kinds"].values():
        kind["absorption"] = [0.1, 0.1, 0.1]
    Path("pale.yaml").write_text(yaml.safe_dump(described))
    Path("written.yaml").write_text(animarium("book", "write", "pale.yaml").stdout)
    rivals = [{"name": name, "book": f"{name}.yaml", "count": 30} for name in ("lifted", "written")]
    field = api.run(
        "cells", overrides={"world.cells.founders": rivals}, duration=20, transport="direct"
    ).summary["field"]
    assert field["cells/lifted"] > 2 * field["cells/written"]
    assert "no living cell" in animarium("book", "lift", "run", 99999, status=2).stderr
    assert "do: connect" in animarium("book", "read", "ABCDEFQdefg", "--bookmarker=EF").stdout


@pytest.mark.slow
def test_founders_can_be_spawned_and_a_field_saved_and_loaded(start, client):
    start("run", *CELLS, "--paused")

    def ask(service, document):
        return client.call(Document, f"/world/{service}", document=document)

    saved = ask("save", "").document
    assert ask("spawn", "founders: [{name: tetrahedra, book: omnivore, count: 3}]").success
    assert "unknown name" in ask("spawn", "founders: [{book: omnivore}]").message
    assert json.loads(ask("save", "").document) != json.loads(saved)
    assert ask("load", saved).success and not ask("save", "environment").success


@pytest.mark.parametrize(("typed", "label"), [("", ""), ("Zoë 四面体", "Zoë 四面体")])
def test_a_books_label_is_printed_as_utf8_on_any_terminal(monkeypatch, typed, label):
    Path("b.yaml").write_text(f"label: {typed}\nkinds: {{a: {{}}}}\nsteps: []", encoding="utf-8")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert yaml.safe_load(animarium("book", "write", "b.yaml", cold=True).stdout)["label"] == label
