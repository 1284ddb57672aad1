"""Dumbbells with protectors compete with those without, as in Fig. 8 and in other economies."""

from itertools import product

import numpy as np

from animarium.studies.cells.trials import COMPETITION_SIDE, TRIBES, competition_trial
from animarium.studies.frame import Claim, Study
from animarium.viz.plots.figures import label, new_figure

STEPS, MAP_STEPS, MAP_SIDE = 60_000, 20_000, 8.0
DEATHS, SUNS, BASES = (0.05, 0.2, 0.5, 1.1), (2, 4, 8, 12.5), (1.1, 1.3)


def compete(study: Study, seeds: range) -> list[Claim]:
    figure, rows, ends = new_figure(11, 4), [], {}
    size = (20_000, MAP_SIDE) if study.quick else (STEPS, COMPETITION_SIDE)
    for axes, predation in zip(figure.subplots(1, 2, sharey=True), (True, False), strict=True):
        jobs = [(seed, *size, {"predation": predation}) for seed in seeds]
        runs = study.map("competition", competition_trial, jobs)
        for seed, run in zip(seeds, runs, strict=True):
            for tribe, colour in zip(TRIBES, ("C3", "C0"), strict=True):
                name = tribe if seed == seeds[0] else None
                axes.plot(
                    [r["step"] for r in run], [r[tribe] for r in run], colour, lw=0.8, label=name
                )
            rows += [{"predation": predation, "seed": seed} | row for row in run]
        label(axes, "step", "green cells", f"{'with' if predation else 'without'} predation")
        ends[predation] = np.array([[run[-1][tribe] for tribe in TRIBES] for run in runs])
    axes.legend(frameon=False)
    study.table("competition", rows)
    study.figure("competition", figure, "Fig. 8, with a line for each seed, and its control.")

    def claim(statement: str, predation: bool, loser: int) -> Claim:
        gone = int(((ends[predation][:, loser] == 0) & (ends[predation][:, 1 - loser] > 0)).sum())
        test = f"the {TRIBES[loser]} die out within {size[0]:,} steps, in five of six seeds"
        return Claim(statement, test, f"in {gone} of {len(seeds)}", gone >= 5 / 6 * len(seeds))

    return [
        claim("Dumbbells with protectors displace those without (Fig. 8)", True, 1),
        claim("Protectors are only a cost where nothing eats", False, 0),
    ]


def map_economies(study: Study, seeds: range) -> None:
    """Draw the protected tribe's share at the end, over death energy, sunlight and A."""
    deaths, suns, bases = (own[1:2] if study.quick else own for own in (DEATHS, SUNS, BASES))
    economies = [
        {"a": a, "death_energy": d, "sunlight": s} for a, d, s in product(bases, deaths, suns)
    ]
    jobs = [(seed, MAP_STEPS, MAP_SIDE, own) for own in economies for seed in seeds]
    ends = [run[-1] for run in study.map("economies", competition_trial, jobs)]
    study.table(
        "economies", [{"seed": job[0]} | job[3] | end for job, end in zip(jobs, ends, strict=True)]
    )
    counts = np.reshape(
        [[end[t] for t in TRIBES] for end in ends], (len(bases), len(deaths), len(suns), -1, 2)
    )
    cells = counts.sum(axis=-1)
    shares = np.ma.masked_where(
        cells < MAP_SIDE**2 / 4, counts[..., 0] / np.maximum(cells, 1)
    ).mean(axis=-1)
    figure = new_figure(10, 4.2)
    panels = figure.subplots(1, len(bases), sharey=True, squeeze=False)[0]
    for axes, base, share, own in zip(panels, bases, shares, cells, strict=True):
        image = axes.imshow(share, cmap="RdBu_r", vmin=-0.2, vmax=1.2, origin="lower")
        for (row, column), density in np.ndenumerate(own.mean(axis=-1) / MAP_SIDE**2):
            axes.text(column, row, f"{density:.1f}", ha="center", va="center")
        axes.set_xticks(range(len(suns)), map(str, suns))
        axes.set_yticks(range(len(deaths)), map(str, deaths))
        label(axes, "sunlight", "death energy", f"A = {base}; numbers are green cells per m²")
    figure.colorbar(image, ax=panels, label="share that has protectors").ax.set_ylim(0, 1)
    study.figure("economies", figure, "Where protectors pay. In a blank square nearly all die.")
