"""Faults of users' code, of the disk and of a run that was broken off."""

import errno
import json
import os
import time
import warnings
from pathlib import Path

import pytest
from commands import animarium, recorded, summary
from scenarios import agent, write

from animarium import api
from animarium.core import limits
from animarium.core.errors import AnimariumWarning, RunError
from animarium.runtime import loop, stalls
from animarium.world.bullet import client

STAGE = """
import sys, time
from animarium.api import Stage, Velocity
class Brain(Stage):
    outputs = {"cmd_vel": Velocity}
    def step(self, now, inputs):
        time.sleep(NAP if now == 0.1 else 0)
        return {"cmd_vel": Velocity()}
    def save(self):
        return SAVED
"""


def own_brain(module, nap="0", saved="{}", top=""):
    Path(f"{module}.py").write_text(STAGE.replace("NAP", nap).replace("SAVED", saved) + top)
    return write(agent(controller=f"{module}:Brain"), physics="planar", duration=0.3)


def test_an_exit_in_anybodys_code_is_an_error():
    for scenario, status in (
        (lambda: own_brain("at_top", top="sys.exit(0)"), 2),
        (lambda: own_brain("in_save", saved="sys.exit(0)"), 1),
    ):
        said = animarium("run", scenario(), "--transport=direct", status=status).stderr
        assert "SystemExit" in said and "Traceback" not in said
    Path("fit.py").write_text("import sys\ndef score(life):\n    sys.exit(0)\n")
    small = "--set=evolution.fitness=fit.py:score", "--set=evolution.lifetime=1"
    said = animarium("evolve", "forager", *small, "--out=out", status=1).stderr
    assert "fit.py:score failed: SystemExit" in said


def test_a_stage_that_hangs_is_named_with_its_line(monkeypatch):
    monkeypatch.setattr(stalls, "PATIENCE", 0.2)
    with pytest.warns(AnimariumWarning, match=r"Brain\.step of khepera \(.*sleepy\.py, line 7\)"):
        api.run(own_brain("sleepy", nap="1.5"), transport="direct")


class Dozing(api.KernelSensor):
    def doze(self):
        time.sleep(1.5)


def test_a_kernel_that_hangs_for_many_lives_is_named_too(monkeypatch):
    monkeypatch.setattr(stalls, "PATIENCE", 0.2)
    with api.simulate("forager", overrides={"world.physics": "planar"}) as sim:
        part = Dozing.for_rows(Dozing.Settings(type="dozing"), sim.world.worlds, None)
    with pytest.warns(AnimariumWarning, match="Dozing.doze of many"), stalls.reporting_stalls():
        part.doze()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scenario", "stops", "end"),
    [("forager", (48, 60, 61.3), 120), ("worm_stairs", (0.7,), 1.5), ("crab", (0.5,), 1)],
)
def test_a_resumed_run_on_pybullet_equals_an_unbroken_one(scenario, stops, end):
    whole = api.run(scenario, out="whole", duration=end, transport="direct")
    api.run(scenario, out="broken", duration=stops[0], transport="direct")
    with warnings.catch_warnings():
        warnings.simplefilter("error", AnimariumWarning)
        for until in (*stops[1:], end):
            broken = api.resume("broken", duration=until, transport="direct")
    assert broken.summary["agents"] == whole.summary["agents"]
    assert recorded("broken") == recorded("whole")


@pytest.mark.slow
@pytest.mark.parametrize("scenario", ["worm_stairs", "human", "crab", "predator_prey", "crawler"])
def test_a_save_from_a_renewal_continues_exactly(scenario, monkeypatch):
    monkeypatch.setattr(loop, "RENEWAL_SECONDS", 2)
    with api.simulate(scenario) as whole, api.simulate(scenario) as restored:
        whole.step(2)
        restored.restore(whole.save())
        for simulation in (whole, restored):
            simulation.step(1)
        assert whole.results() == restored.results()


def test_a_resume_that_cannot_be_exact_says_so():
    api.run(
        write(agent(controller="external")), out="out", duration=0.2, transport="direct", speed=99
    )
    with pytest.warns(AnimariumWarning, match="will drift"):
        api.resume("out", duration=0.3, transport="direct", speed=99)


@pytest.mark.parametrize("filler", [b"\0", b"0"])
def test_a_damaged_table_is_not_resumed_and_a_short_one_is_drawn_with_a_warning(filler):
    api.run("forager", out="out", duration=2, transport="direct")
    whole = (table := Path("out/trajectory.csv")).read_bytes()
    table.write_bytes(whole[: len(whole) // 2].ljust(len(whole), filler))
    with pytest.raises(api.InputError, match=r"trajectory\.csv: damaged"):
        api.resume("out", duration=3, transport="direct")
    table.write_bytes(whole[: len(whole) // 2].rpartition(b",khepera")[0])
    with pytest.warns(AnimariumWarning, match=r"trajectory\.csv is shorter"):
        assert api.plot("out")


@pytest.mark.parametrize("room", [0, 1, 2, 3, 4])
def test_after_a_full_disk_the_summary_says_failed_or_the_folder_is_free(room, monkeypatch):
    """The disk has room for that many files."""
    written = []

    def sync(_):
        written.append(1)
        if len(written) > room:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch, pytest.raises(RunError, match="No space"):
        patch.setattr(os, "fsync", sync)
        api.run("beca", out="out", duration=0.2, transport="direct")
    if Path("out/summary.json").exists():
        assert summary("out")["ended"] == "failed"
    if Path("out/state.npz").exists():
        assert api.resume("out", duration=0.3, transport="direct").summary["ended"] == "duration"
    else:
        api.run("beca", out="out", duration=0.2, transport="direct")


def test_a_crowd_too_large_for_ros_is_refused_at_once():
    crowd = write(agent(count=limits.AGENTS), physics="planar")
    with pytest.raises(api.InputError, match="use --transport direct"):
        api.run(crowd)


def test_an_empty_label_and_a_byte_order_mark_are_accepted():
    with api.simulate("beca", overrides={"label": None, "agents.animat.label": None}) as simulation:
        saved = json.loads(simulation.save({"agent": "animat"})) | {
            "name": "twin",
            "pose": "random",
        }
        simulation.restore("\ufeff" + json.dumps(saved))
        assert list(simulation.results()) == ["animat", "twin"] and simulation.scenario.label == ""


def test_a_xacro_macro_that_doubles_itself_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "XACRO_SECONDS", 1)
    macros = "".join(
        f'<xacro:macro name="m{n + 1}"><xacro:m{n}/><xacro:m{n}/></xacro:macro>' for n in range(40)
    )
    Path("body.xacro").write_text(
        '<robot name="r" xmlns:xacro="http://www.ros.org/wiki/xacro">'
        f'<xacro:macro name="m0"><link name="a"/></xacro:macro>{macros}<xacro:m40/></robot>'
    )
    with pytest.raises(api.InputError, match="does a macro multiply"):
        api.simulate(write(agent(body="body.xacro")))


@pytest.mark.slow
def test_a_borrowed_connection_to_pybullet_changes_no_result(monkeypatch):
    def results():
        for scenario in ("crab", "predator_prey", "worm_terrain", "beca"):
            with api.simulate(scenario) as simulation:
                simulation.step(2)
                yield simulation.results()

    fresh = list(results())
    monkeypatch.setattr(client, "_spares", [])
    client.keep_spares(1)
    assert list(results()) == fresh and len(client._spares) == 1
