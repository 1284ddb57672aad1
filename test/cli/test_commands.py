from pathlib import Path

import pytest
from commands import animarium, summary

from animarium.core.resources import share_folder

BRAIN = (share_folder() / "config/brains/forager.json").read_text()
GENOME = "--set=agents.khepera.controller.genome=brain.json"


def test_list_names_the_forager():
    assert "forager" in animarium("list", cold=True).stdout


def test_a_run_makes_its_own_folder_and_ends_with_a_readable_result():
    output = animarium("run", "forager", "--duration", 35, cold=True).stdout
    (folder,) = Path("runs").iterdir()
    assert "Finished after 35 simulated seconds" in output
    assert f"ate {summary(folder)['agents']['khepera']['ate']['fruit']} fruit" in output
    assert animarium("plot", folder).stdout == f"{folder}/run.png\n"
    assert animarium("render", folder, "--frames", 2).stdout == f"{folder}/run.gif\n"


def test_speed_slows_a_run_without_changing_it(start):
    run = start("run", "forager", "--transport=direct", "--speed=1e-3", "--out=out")
    run.until(Path("out/summary.json").exists)
    run.process.terminate()
    run.finish()
    assert summary("out")["sim_seconds"] <= 0.1


@pytest.mark.parametrize(
    ("arguments", "brain", "message"),
    [
        (["foragr"], None, "did you mean 'forager'"),
        (["gone.yaml"], None, "gone.yaml: cannot be read"),
        (["forager", "--set", "world.sise=1"], None, "did you mean 'size'"),
        (["forager", "--duration", "nan"], None, "duration: found nan"),
        (["forager", "--speed", "nan"], None, "--speed: found nan"),
        (["forager", "--transport", "dds"], None, "accepted: direct, processes, ros"),
        (["forager", GENOME], None, "no file 'brain.json'"),
        (["forager", GENOME], BRAIN[:300], "brain.json: line"),
        (["forager", GENOME], BRAIN.replace('"network": "', '"network": "x'), "hexadecimal"),
        (["brain.json"], BRAIN, "a champion, not a scenario"),
        (["./"], None, "is a folder"),
        (["--resume", "."], None, "no state.npz"),
    ],
    ids=range(12),
)
def test_bad_input_gets_status_2_one_message_and_no_folder(arguments, brain, message):
    if brain:
        Path("brain.json").write_text(brain)
    done = animarium("run", *arguments, status=2)
    (line,) = done.stderr.splitlines()
    assert message in line
    assert not Path("runs").exists()


def test_extinction_ends_a_run_with_a_plain_message():
    lesion = "--set=agents.animat.controller.phi=0", "--set=world.physics=planar"
    output = animarium("run", "beca", *lesion, "--duration=600").stdout
    assert output.startswith("Nothing is alive after 183.3 simulated seconds")
