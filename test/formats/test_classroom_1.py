"""The folder of a class, as an earlier version stored it, opens whole. It is never edited."""

import csv
import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from stored import assert_restored_whole

from animarium import api
from animarium.lab.classroom.room import Room


@pytest.mark.slow
def test_its_people_results_and_worlds_are_all_there():
    shutil.copytree(Path(__file__).with_name("classroom_1"), "class")
    stored = json.loads(Path("class/classroom.json").read_text())
    with closing(Room(Path("class"))) as room:
        assert room.register.document() == stored
        table = list(csv.DictReader(room.results().splitlines()))
    assert [(row["student"], row["agent"]) for row in table] == [("Teacher", "animat")]
    assert_restored_whole("class/worlds/0")
    assert api.render("class/worlds/0", frames=1).exists()
