from pathlib import Path

from commands import animarium, rows


def test_one_seed_flocks_and_learns():
    animarium("study", "smell", "--quick", "--workers=1", "--out=out")
    runs = {row["condition"]: row for row in rows("out/flocking.csv")}

    def ratio(key, drive):
        return float(runs["all drives"][key]) / float(runs[f"no {drive}"][key])

    assert ratio("nearest_own", "grouping") < 0.7
    assert ratio("nearest_other", "fear") > 1
    assert ratio("contacts", "spacing") < 0.5
    (flock, turning, _), (following,) = rows("out/travel.csv"), rows("out/following.csv")
    assert float(flock["still"]) < 0.2 < float(turning["still"])
    assert float(following["led"]) > 1 > abs(float(following["unled"]))
    signs = {row["predictor"]: float(row["signs_right"]) for row in rows("out/learning.csv")}
    assert signs["online, 12 values"] > 0.95 > signs["backprop, RGB"]
    assert sorted(path.stem for path in Path("out").glob("*.png")) == [
        "flocking",
        "learning",
        "training",
    ]
