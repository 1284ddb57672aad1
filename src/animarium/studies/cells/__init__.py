"""This is `animarium study cells`."""

from statistics import fmean

from animarium.studies.cells import competition, trials
from animarium.studies.frame import Claim, Findings, Study
from animarium.viz.cells.footage import cell_scene
from animarium.viz.films.picture import draw
from animarium.viz.plots.figures import new_figure
from animarium.viz.solids.camera import Camera, viewpoint

PAPER = 'Utimula, "Artificial Life using a Book and Bookmarker".'
SEEDS = range(100, 106)
"""Tuning used seeds below 100."""
DELTAS = (0.1, 0.0, -0.1)


def conduct(study: Study) -> Findings:
    seeds = SEEDS[:1] if study.quick else SEEDS
    method = (
        "The paper's creatures evolved. These Books were written for the purpose: `protected`, "
        "the same with its protector step passed over, and `reticulate`. So the results show what "
        "the mechanisms can do, not what evolves. Nothing mutates in either experiment. A is fixed "
        f"at {trials.COMPETITION_A} for the competition, "
        f"and at the paper's {trials.TRANSPORT_A} for transport."
    )
    competition.map_economies(study, seeds[:2])
    claims = [*competition.compete(study, seeds), *_transport(study, seeds)]
    return Findings(
        "Book-and-Bookmarker cells",
        PAPER,
        method,
        claims,
        [_founders(study), _regulation(study, seeds[:2])],
    )


def _transport(study: Study, seeds: range) -> list[Claim]:
    figure, rows, body, fragments = new_figure(12, 4.3), [], {}, {}
    for axes, delta in zip(figure.subplots(1, 3), DELTAS, strict=True):
        runs = study.map(
            "transport", trials.transport_trial, [(s, delta, 20_000) for s in seeds], keep=False
        )
        scene = cell_scene(runs[0][1], (trials.TRANSPORT_SIDE,) * 2)
        axes.imshow(draw(scene, Camera.at((0, 0, 0), 7 * viewpoint(60), 1), (520, 520)))
        axes.set(title=f"Δs = {delta:g}", xticks=[], yticks=[])
        rows += [row for row, _ in runs]
        body[delta], fragments[delta] = (
            fmean(row[key] for row, _ in runs) for key in ("body", "fragments")
        )
    study.table("transport", rows)
    study.figure(
        "transport", figure, "Figs. 13 to 15: a flat, dark field with one pinned and fed cell."
    )
    sizes = {d: f"{body[d]:.1f} cells, and {fragments[d]:.1f} fragments" for d in DELTAS}
    return [
        Claim(
            "At Δs = 0.1 one fed cell keeps up a large body",
            "over ten cells",
            sizes[0.1],
            body[0.1] > 10,
        ),
        Claim("At Δs = 0 the body is smaller", "by a fifth", sizes[0], body[0] < 0.8 * body[0.1]),
        Claim(
            "At Δs = -0.1 it scatters",
            "under half the size, in more fragments",
            sizes[-0.1],
            body[-0.1] < body[0.1] / 2 and fragments[-0.1] > fragments[0.1],
        ),
    ]


def _founders(study: Study) -> Claim:
    built = study.map(
        "founders", trials.founder_trial, [(100 + n,) for n in range(10 if study.quick else 200)]
    )
    statement = "A lone founder builds a tetrahedron and reproduces"
    return Claim(statement, "in 90% of seeds", f"{sum(built)} of {len(built)}", fmean(built) >= 0.9)


def _regulation(study: Study, seeds: range) -> Claim:
    population, steps = (1000, 8000) if study.quick else (4000, 20_000)
    runs = study.map("regulation", trials.regulation_trial, [(s, population, steps) for s in seeds])
    study.table("regulation", runs)
    worst = max(run["worst_error"] for run in runs)
    active = all(run[event] for run in runs for event in ("mutations", "bites", "fusions"))
    return Claim(
        f"A holds the population at {population:,}",
        f"within 5% from step {steps // 2:,} to {steps:,}, while cells mutate, bite and fuse",
        f"within {worst:.1%}",
        worst <= 0.05 and active,
    )
