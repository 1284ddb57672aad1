from commands import animarium, rows


def test_both_brains_drive_the_turtlebot3():
    animarium("study", "hardware", "--quick", "--out=out", "--workers=1")
    trials = rows("out/trials.csv")
    assert [row["trial"] for row in trials] == ["turtlebot3_100", "animat", "blind_zone"]
    assert all(float(row["metres"]) > 0.05 and row["collisions"] == "0" for row in trials)
    events = [row for trial in trials for row in rows(f"out/{trial['trial']}/brain/events.csv")]
    halts = {row["detail"] for row in events if row["event"] == "halted"}
    assert halts <= {"the controller is late"}  # as it may be on a busy machine
    # The animat starts with food in view, so it must find that through the camera.
    doings = [row["detail"] for row in rows("out/animat/brain/events.csv")]
    assert "approach_food" in doings
    # Five seconds cannot meet a target of five minutes, and the report must say so.
    foraging, _, blind = rows("out/claims.csv")
    assert blind["measured"].startswith("0 collisions in ")
    assert foraging["agrees"] == "False"
    assert foraging["measured"].startswith(f"{trials[0]['fruit']} fruit, {trials[0]['poison']} ")
