"""What an open lab costs a world at full speed, with a real browser looking inside a creature."""

import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil
from measures import Measure, running
from playwright.sync_api import sync_playwright

SCENARIOS = {"beca": "animat", "predator_prey": "prey_0"}
SECONDS, ROUNDS = 3, 5
BROWSER_FLAGS = ["--use-angle=swiftshader", "--disable-background-networking"]


def _pace(folder: Path) -> float:
    """Simulated seconds per second, between two writes of the trajectory."""
    marks, path = [], folder / "trajectory.csv"
    for pause in (0, SECONDS):
        time.sleep(pause)
        size = path.stat().st_size
        while path.stat().st_size == size:
            time.sleep(0.005)
        now = time.monotonic()
        marks.append((float(path.read_text().splitlines()[-2].partition(",")[0]), now))
    return (marks[1][0] - marks[0][0]) / (marks[1][1] - marks[0][1])


def _confine(parent: psutil.Process, core: int) -> None:
    """Chromium's software renderer moves its threads to every core, the world's too."""
    for process in parent.children(recursive=True):
        with suppress(psutil.NoSuchProcess, ProcessLookupError):
            for thread in process.threads() if "chrom" in process.name() else ():
                os.sched_setaffinity(thread.id, [core])


def _watched_pace(folder: Path, core: int, agent: str) -> float:
    with running("lab", "--attach", core=core) as lab, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=BROWSER_FLAGS
        )
        page = browser.new_page(viewport={"width": 900, "height": 700})
        page.goto(re.findall(r"http://\S+", lab.stdout.readline())[0] + "/?fixedDpr=0.3")
        page.get_by_role("tab", name="Inside").click()
        page.locator("input[value=nobody]:visible").click()
        page.get_by_role("option", name=agent, exact=True).click()
        page.get_by_text("Cognitive node").wait_for()
        _confine(psutil.Process(), core)
        return _pace(folder)


def measure(folder: Path) -> Iterator[Measure]:
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) < 2 or not shutil.which("chromium"):
        print("lab: skipped, for it needs two cores and Chromium")
        return
    os.sched_setaffinity(0, cores[1:])  # the browser draws in software, and would take every core
    for scenario, agent in SCENARIOS.items():
        out, group = folder / scenario, agent.partition("_")[0]
        flags = (
            "--duration=1e6",
            f"--out={out}",
            f"--set=agents.{group}.sensors.medium.immortal=true",
        )
        with running("run", scenario, *flags, core=cores[0]):
            while not (out / "state.npz").exists():
                time.sleep(0.1)
            _pace(out)
            shares = [_watched_pace(out, cores[1], agent) / _pace(out) for _ in range(ROUNDS)]
        yield Measure(f"{scenario}: speed with a lab open, over that without", median(shares), 0.8)
    os.sched_setaffinity(0, cores)
