import math
from pathlib import Path

import numpy as np
import pytest
from commands import animarium, rows

from animarium.studies.forager import CONDITIONS
from animarium.studies.forager.observation import Life
from animarium.world.items import Item


def test_the_reduced_study_writes_tables_figures_and_every_claim():
    animarium("study", "forager", "--quick", "--workers=1", "--out=out")
    report, claims = Path("out/report.md").read_text(), rows("out/claims.csv")
    assert {row["condition"] for row in rows("out/runs.csv")} == set(CONDITIONS)
    assert all(claim["measured"].removeprefix("'") in report for claim in claims)
    verdicts = {claim["statement"]: claim["agrees"] for claim in claims}
    assert verdicts["The shipped brain forages"] == "True"
    assert verdicts["Every run evolves foraging, with the paper's settings"] == "False"
    figures = sorted(path.stem for path in Path("out").glob("*.svg"))
    assert figures == ["fig10_modulation", "fig7_evolution", "fig8_behaviour", "fig9_approach"]
    assert "--quick" in animarium("study", "forager", "--resume", "--out=out", status=2).stderr


def test_the_bearing_is_measured_from_the_eye_during_the_approach():
    y = np.arange(0, 1, 0.01)
    series = {"x": 0 * y, "y": y, "yaw": 0 * y + math.pi / 2}
    ((distance, bearing),) = Life(
        series, [(100, Item("fruit/0", "fruit", -0.05, 1.1))], []
    ).approaches()
    assert 0.15 <= distance.min() < distance.max() <= 0.6
    assert bearing == pytest.approx(np.degrees(np.arcsin(0.05 / distance)))
