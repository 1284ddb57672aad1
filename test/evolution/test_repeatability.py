"""The same files whatever runs the work and whatever befalls it."""

import os
import random
import signal
import socket
import sys
import time
from pathlib import Path

import pytest
from commands import animarium, has_rows, rows, summary, wait_for

from animarium import api
from animarium.core.state import read_state

CHANGES = {"evolution.population": 60, "evolution.lifetime": 100}
GENERATIONS = 18
EVOLVE = (
    "evolve",
    "forager",
    "--seed=3",
    f"--generations={GENERATIONS}",
    *(f"--set={k}={v}" for k, v in CHANGES.items()),
)


def results(folder):
    return [Path(folder, name).read_bytes() for name in ("history.csv", "champion.json")]


def evolve(folder, generations=GENERATIONS, **options):
    options = {"seed": 3, "overrides": CHANGES} | options
    return api.evolve("forager", folder, generations=generations, **options)


@pytest.fixture(scope="module")
def reference(tmp_path_factory):
    return results(evolve(tmp_path_factory.mktemp("reference")).folder)


@pytest.mark.slow
def test_two_workers(reference):
    animarium(*EVOLVE, "--workers=2", "--out=out")
    assert results("out") == reference


@pytest.mark.slow
def test_a_finished_run_can_be_extended(reference):
    evolve("out", generations=4)
    evolve("out", resume=True)
    assert results("out") == reference


@pytest.mark.slow
def test_sigkill_at_any_moment(start, reference):
    moments = random.Random(0)
    for attempt in range(4):
        run = start(*EVOLVE, "--out=out", "--resume", f"--workers={1 + attempt % 2}")
        stamp = Path("out/scenario.yaml").stat().st_ino if Path("out/scenario.yaml").exists() else 0
        if attempt:
            run.until(
                lambda old=stamp: (
                    Path("out/scenario.yaml").exists()
                    and Path("out/scenario.yaml").stat().st_ino != old
                )
            )
            time.sleep(moments.uniform(0, 1.5))  # not a wait: this is the moment chosen
        else:
            run.until(Path("out").exists)
        if run.process.poll() is None:
            run.children()
            run.process.kill()
            run.finish(status=-signal.SIGKILL)
    animarium(*EVOLVE, "--out=out", "--resume")
    assert results("out") == reference


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.slow
def test_ctrl_c_says_how_to_go_on(start, workers):
    run = start("evolve", "forager", "--generations=9999", f"--workers={workers}", "--out=out")
    run.until(lambda: has_rows("out/history.csv", 1))
    run.children()
    os.killpg(run.process.pid, signal.SIGINT)
    assert "--resume" in run.finish(status=1)
    assert summary("out")["ended"] == "interrupted"
    assert summary("out")["generations"] == len(rows("out/history.csv"))


@pytest.mark.slow
def test_a_full_disk_leaves_the_last_checkpoint_whole(start, reference):
    evolve("out", generations=4)
    before = Path("out/checkpoint.npz").read_bytes()
    # The kernel refuses every write past 4 KiB, part of the way through the file.
    limited = ("sh", "-c", 'ulimit -f 8; exec "$@"', "sh", sys.executable, "-m", "animarium")
    output = start(*EVOLVE, "--out=out", "--resume", program=limited).finish(status=1)
    assert "checkpoint.npz: cannot be written" in output
    assert Path("out/checkpoint.npz").read_bytes() == before
    assert len(read_state(Path("out/checkpoint.npz"))["history"]) == 4
    evolve("out", resume=True)
    assert results("out") == reference


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"seed": 4}, "seed was 3 and is now 4"),
        ({"overrides": CHANGES | {"evolution.mutation": 0.1}}, "evolution.mutation was"),
        (
            {"overrides": CHANGES | {"agents.khepera.sensors.eye.range": 1}},
            "agents.khepera.sensors.eye.range was 0.84",
        ),
        ({"generations": 1}, "already has 2 generations"),
        ({"replicates": 2}, "started without --replicates"),
        ({"resume": False}, "not empty"),
    ],
)
def test_resuming_with_other_settings_is_refused_by_name(options, message):
    before = results(evolve("out", generations=2).folder)
    with pytest.raises(api.InputError, match=message):
        evolve("out", **{"resume": True} | options)
    assert results("out") == before


@pytest.mark.slow
def test_a_cluster_even_one_that_loses_a_worker(start, reference):
    distributed = pytest.importorskip("distributed", reason="needs the `cluster` extra")
    dask = (sys.executable, "-m", "dask")
    quiet = "--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"
    start("scheduler", *quiet, "--port=0", "--scheduler-file=scheduler.json", program=dask)
    with distributed.Client(scheduler_file="scheduler.json", set_as_default=False) as client:
        address = client.scheduler.address
        workers = [
            start("worker", address, *quiet, "--nthreads=1", "--no-nanny", program=dask)
            for _ in range(2)
        ]
        client.wait_for_workers(2, timeout=60)
        animarium(*EVOLVE, "--cluster", address, "--out=whole")
        run = start(*EVOLVE, "--cluster", address, "--out=bereft")
        wait_for(lambda: has_rows("bereft/history.csv", 1) and all(client.processing().values()))
        workers[0].process.kill()
        assert run.process.poll() is None
        run.finish()
    assert results("whole") == results("bereft") == reference


@pytest.mark.slow
def test_an_unreachable_cluster_fails_clearly():
    pytest.importorskip("distributed", reason="needs the `cluster` extra")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        done = animarium(*EVOLVE, "--cluster", address, "--out=out", status=1)
    assert done.stderr == f"error: --cluster {address}: no Dask scheduler answered within 5 s\n"
    assert not Path("out").exists()
