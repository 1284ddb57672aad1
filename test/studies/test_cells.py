from commands import animarium, rows


def test_one_seed_competes_transports_and_is_regulated():
    animarium("study", "cells", "--quick", "--workers=1", "--out=out")
    body = {float(row["delta_s"]): int(row["body"]) for row in rows("out/transport.csv")}
    assert body[0.1] > body[0] > body[-0.1]
    last = {row["predation"]: row for row in rows("out/competition.csv")}
    assert int(last["True"]["protected"]) > int(last["True"]["unprotected"])
    assert int(last["False"]["protected"]) < int(last["False"]["unprotected"])
    agrees = {row["statement"]: row["agrees"] for row in rows("out/claims.csv")}
    assert agrees["A lone founder builds a tetrahedron and reproduces"] == "True"
    assert agrees["A holds the population at 1,000"] == "True"
