from pathlib import Path

from commands import animarium, rows


def test_the_reduced_study_compares_four_brains_on_both_tasks():
    animarium("study", "plasticity", "--quick", "--workers=1", "--out=out")
    assert len({(row["task"], row["brain"]) for row in rows("out/runs.csv")}) == 8
    assert [row["agrees"] for row in rows("out/claims.csv") if row["source"] == "target"] == [
        "True"
    ]
    assert Path("out/swap.png").exists()
