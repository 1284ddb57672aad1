"""This module defines the command `animarium train`."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from animarium.cli.options import SCENARIO_HELP, Changes, Seed, parse_changes
from animarium.cli.progress import Progress


def train(
    scenario: Annotated[str, typer.Argument(help=SCENARIO_HELP)],
    out: Annotated[Path, typer.Option(help="The folder for the policy.")],
    seed: Seed = None,
    episodes: Annotated[int, typer.Option(help="Each is in a new room.")] = 30,
    duration: Annotated[float | None, typer.Option(help="Seconds in an episode.")] = None,
    changes: Changes = None,
) -> None:
    """Train a scenario's policy by Q-learning."""
    from animarium.evolution import training
    from animarium.scenario.files import load_scenario
    from animarium.scenario.overrides import with_flags

    loaded = load_scenario(
        scenario, with_flags(parse_changes(changes), seed=seed, duration=duration)
    )
    with Progress("episodes") as progress:

        def report(done: int, reward: float) -> None:
            if progress.due:
                progress.show(done, episodes, f"reward {reward:.1f}")

        name = training.train(loaded, out, episodes, report)
    sets = [
        f"agents.{name}.controller.{change}"
        for change in ("policy=learnt", f"table={out}/policy.json")
    ]
    words = ["animarium", "run", scenario, *(f"--set={change}" for change in sets)]
    print(f"Wrote {out / 'policy.json'}. Try it: {shlex.join(words)}")
