import math

import numpy as np
import pytest
from fields import book, field_of, quiet_field

from animarium.core.state import pack
from animarium.creatures.cells import bodies, specimens
from animarium.creatures.cells.arrays import EVENTS, FLOWS
from animarium.creatures.cells.book import decode
from animarium.creatures.cells.engine import light
from animarium.creatures.cells.settings import BookFile
from animarium.studies.cells.trials import founder_trial

LIVELY = [{"name": name, "book": name, "count": 40} for name in ("tetrahedron", "omnivore")]


def lone(at=(0, 0), steps=(), pinned=False, **kind):
    return {"book": book(kinds={"own": kind}, steps=list(steps)), "at": at, "pinned": pinned}


def buds(count):
    return [{"do": "expand", "cell": "own", "child": "stop"}] * count


def test_a_lone_founder_builds_a_tetrahedron_and_reproduces():
    assert sum(map(founder_trial, range(30))) >= 26


@pytest.mark.parametrize(("a", "interval"), [(1.001, 50), (1.3, 113), (1.5, 200)])
def test_under_evenly_spaced_photons_energy_peaks_at_equation_four(a, interval):
    field = quiet_field(lone(absorption=[1, 0.5, 0.25]), a=a, death_energy=0.01)
    for _ in range(10_000 // interval):
        field.advance(interval)
        field.cells.energy[0] += light.worth(field.params, field.cells.traits[0], light.WHITE)
    expected = (0.8 + 0.2 * 0.5 + 0.8 * 0.25) / (1 - math.exp(-(a**-6) * interval * 0.01))
    assert field.cells.energy[0] == pytest.approx(expected, rel=0.02)


def test_the_sun_strikes_a_cell_as_its_area_says_unless_another_shades_it():
    column = [{"book": "", "bookmarker": "AA", "at": [0, 0, z]} for z in (0.3, 0)]
    field = field_of(
        {"book": book(cells=column), "at": [0, 0]}, side=2.0, sunlight=200, sun_period=1e9, relief=0
    )
    gained = np.zeros(2)
    for _ in range(4000):
        field.cells.place[:2, :3], field.cells.energy[:2] = [(0, 0, 0.5), (0, 0, 0.15)], 10
        field.advance(1)
        gained += np.rint((field.cells.energy[:2] - 10) / 1.8)
    shadow = math.pi * (0.15 * 5 / 4.5) ** 2  # the sun is a point, 5 m up
    assert gained[0] == pytest.approx(40 * 200 * shadow, rel=0.12)
    assert gained[1] < 0.05 * gained[0]


def test_the_ledger_balances_with_every_mechanism_on():
    field = field_of(
        *LIVELY, lone(pinned=True), population=250, mutation={"alpha": 1e-3, "beta": 0.3}
    )
    field.advance(3000)
    found = field.statistics()
    assert all(found[name] != 0 for name in (*EVENTS, *FLOWS))
    gains, losses = (sum(found[name] for name in flows) for flows in (FLOWS[:4], FLOWS[4:7]))
    assert gains - losses == pytest.approx(found["energy"], abs=1e-9 * gains)
    assert len(set(field.cells.reading[field.cells.alive, 0])) > 3


def test_a_network_sheds_its_fourth_cell_by_contracting_the_bond():
    wiring = {"hidden": {"on": {"bias": 2}}, "outputs": {"length/3": {"on": -2}}}
    kinds = {"stem": wiring, "own": {}}
    field = quiet_field({"book": book(kinds=kinds, steps=buds(4)), "at": [0, 0], "pinned": True})
    field.advance(300)
    assert sorted(map(len, bodies.bodies(field.cells))) == [1, 4]
    assert np.linalg.norm(field.cells.place[4, :3] - field.cells.place[0, :3]) > 0.29


@pytest.mark.parametrize("delta_s", [0.1, 0, -0.1])
def test_a_coupling_follows_equation_one_up_to_its_bound(delta_s):
    field = quiet_field(
        lone(
            steps=buds(1), pinned=True, hidden={"on": {"bias": 8}}, outputs={"signal": {"on": 0.25}}
        ),
        delta_s=delta_s,
    )
    field.advance(20)
    before = field.cells.couplings[1, 0]
    field.advance(10)
    assert field.cells.couplings[1, 0] - before == pytest.approx(
        10 * delta_s * math.tanh(0.25), abs=1e-3
    )
    field.advance(400)
    assert field.cells.inputs[1, 0] == pytest.approx(
        (4 * np.sign(delta_s) or 1) * math.tanh(0.25), abs=1e-3
    )


def test_a_bite_follows_equation_three_and_needs_more_bonds():
    hungry = {"hidden": {"on": {"bias": 8}}, "outputs": {"eat": {"on": 0.5}, "length": {"on": 2}}}
    field = quiet_field(
        lone(steps=buds(2), pinned=True, **hungry),
        lone(at=(2, 0), **hungry),
        upkeep=1e-3,
        death_energy=0.01,
    )
    field.advance(200)
    cells = field.cells
    cells.place[1, :3], cells.place[2:4, :3] = (
        cells.place[0, :3] + (0.29, 0, 0),
        cells.place[0, :3] - [(0.33, 0, 0), (0, 0.33, 0)],
    )
    cells.energy[1] = 5
    field.advance(1)
    assert 5 - cells.energy[1] == pytest.approx(math.tanh(0.5) * 2 / 6, abs=1e-3)


def test_the_compiled_network_is_two_layers_of_tanh():
    field, random = quiet_field(lone(steps=buds(1), pinned=True)), np.random.default_rng(0)
    field.advance(20)
    cells = field.cells
    cells.weights[0] = random.integers(-300, 300, cells.weights.shape[1])
    cells.inputs[0, :21] = random.uniform(-1, 1, 21)
    cells.outputs[1, :18:6], cells.settled[0] = cells.inputs[0, :18:6], 0
    cells.place[1, :3] = cells.place[0, :3] + (0.32, 0, 0)  # bonded, but out of touch
    inward, outward = np.split(cells.weights[0] / 256, [23 * 8])
    expected = np.tanh(
        np.tanh(cells.inputs[0, :23] @ inward.reshape(23, 8)) @ outward.reshape(8, 24)
    )
    field.advance(1)
    assert cells.outputs[0] == pytest.approx(expected, abs=1e-3)


def test_skipping_settled_cells_and_stopping_within_a_round_change_nothing():
    settings = {"population": 250, "mutation": {"alpha": 1e-3, "beta": 0.3}}
    whole, parts = field_of(*LIVELY, **settings), field_of(*LIVELY, **settings)
    whole.advance(1500)
    for _ in range(500):
        parts.advance(3)
        parts.restore(parts.save())  # which forgets what is settled
    assert pack(parts.save()) == pack(whole.save())


def test_a_cell_can_pass_on_part_of_its_book():
    steps = [
        {
            "do": "expand",
            "cell": "own",
            "child": "tail",
            "inherits": ["tail", "tail"],
            "then": "stop",
        },
        {"name": "tail", "do": "connect"},
    ]
    field = quiet_field(lone(steps=steps, pinned=True))
    field.advance(30)
    whole, part = (decode(field.cells.books[c, : field.cells.reading[c, 0]]) for c in (0, 1))
    assert len(part) == 9 and whole.endswith(part)
    assert [(row["kind"], row["shared_by"]) for row in specimens.lineage(field.cells, 1)] == [
        ("partial copy", 1)
    ]


def test_mutation_reaches_bookmarkers_and_lengths():
    field = quiet_field(
        {"book": book(cells=[{"book": "A" * 50, "bookmarker": "zz"}]), "count": 100},
        mutation={"alpha": 0.1, "beta": 0},
    )
    field.advance(100)
    length, marker = field.cells.reading[:100, :2].T
    assert length.min() < 50 < length.max() and len(set(marker)) > 10


def test_a_lifted_body_is_released_as_it_was():
    field = field_of(*LIVELY, mutation={"alpha": 1e-3, "beta": 0.3})
    field.advance(1500)
    body = max(bodies.bodies(field.cells), key=len)
    lifted = specimens.lift(field.cells, int(body[0]), "")
    again = field_of({"book": BookFile.model_validate(book(**lifted.document())), "at": [0, 0]})
    assert len(body) > 3 and bodies.shape_of(again.cells, np.arange(len(body))) == bodies.shape_of(
        field.cells, body
    )
    assert np.array_equal(again.cells.weights[: len(body)], field.cells.weights[body])


def test_mixing_keeps_every_body_whole():
    fields = [field_of(*LIVELY, seed=seed) for seed in range(3)]
    for field in fields:
        field.advance(800)

    def everyone(all_cells):
        return sorted(
            (tuple(sorted(c.energy[b])), bodies.shape_of(c, b))
            for c in all_cells
            for b in bodies.bodies(c)
        )

    mixed = bodies.mix([field.cells for field in fields], np.random.default_rng(0))
    assert everyone(mixed) == everyone(field.cells for field in fields)
    assert all(
        0.2 < np.isin(mixed[0].energy[mixed[0].alive], f.cells.energy).mean() < 0.5 for f in fields
    )


@pytest.mark.parametrize(
    ("array", "value"),
    [("partners", 999), ("reading", 10**6), ("place", np.nan), ("counts", 10**6)],
)
def test_a_damaged_state_never_reaches_compiled_code(array, value):
    field = field_of(*LIVELY)
    (state := field.save())[array][1] = value
    with pytest.raises((ValueError, IndexError)):
        field.restore(state)
