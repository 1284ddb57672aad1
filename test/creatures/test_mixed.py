import pytest
from commands import rows

from animarium import api


@pytest.mark.slow
def test_five_creatures_live_side_by_side():
    agents = api.run("mixed", duration=7, out="out", transport="direct").summary["agents"]
    events = {(row["agent"], row["event"]) for row in rows("out/events.csv")}
    assert {("roger", "detected"), ("human", "goal"), ("animat", "behaviour")} <= events
    assert min(agents[name]["distance"] for name in ("khepera", "animat", "worm", "human")) > 0.3
    assert agents["human"]["collisions"] == 0
    assert 0 < agents["human"]["guide"]["mean_force_over_weight"] < 0.4
