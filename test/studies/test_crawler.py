from pathlib import Path

from commands import animarium, rows

from animarium.core.resources import shipped
from animarium.studies.crawler import body_lengths


def test_the_shipped_brain_walks_and_random_weights_do_not():
    brain = shipped("config/brains", ".json")["crawler"].read_text()
    assert body_lengths(0, brain) > 3 > body_lengths(0, None)


def test_a_study_resumes_from_the_trials_that_it_has_finished():
    study = "study", "crawler", "--quick", "--workers=1", "--out=out"
    animarium(*study)
    whole, (lost, *kept) = rows("out/claims.csv"), sorted(Path("out/trials").iterdir())
    assert [claim["agrees"] for claim in whole] == ["False"]  # one generation is too few
    written = [path.stat().st_mtime_ns for path in kept]
    lost.unlink()
    Path("out/claims.csv").unlink()
    animarium(*study, "--resume")
    assert rows("out/claims.csv") == whole and lost.exists()
    assert [path.stat().st_mtime_ns for path in kept] == written
