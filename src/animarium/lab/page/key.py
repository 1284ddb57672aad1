"""The key lies over the view. It names the scenario, and what each colour stands for."""

from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from itertools import chain

from animarium.core.shapes import HILL_COLOUR
from animarium.lab.view.canvas import MARK_COLOUR
from animarium.scenario.files import scenario_document, shipped_scenarios
from animarium.viz.scene import BOND_COLOUR, Scene

MOST = 14
NEEDS = {"tired": (1, 0, 0), "hungry": (0, 1, 0), "thirsty": (0, 0, 1)}


@cache
def _names_by_label() -> dict[str, str]:
    return {scenario_document(name).get("label", ""): name for name in shipped_scenarios()}


def title(label: str) -> str:
    name = _names_by_label().get(label)
    return f"{name}: {label}" if name else label


def _entries(scene: Scene, needs: bool) -> Iterator[tuple[str, Sequence[float]]]:
    layout, groups = scene.layout, dict[Sequence[float], list[str]]()
    for name, look in layout.agents.items():
        groups.setdefault(look.colour, []).append(name)
    for colour, names in groups.items():
        stems = list(dict.fromkeys(name.rstrip("0123456789").rstrip("_") for name in names))
        yield ", ".join(stems[:3]) + " and others" * (len(stems) > 3), colour
    present = {kind for _, kind, *_ in scene.items()}
    yield from ((kind, look.colour) for kind, look in layout.kinds.items() if kind in present)
    fields = chain.from_iterable(chain(*own.fields.values()) for own in scene.agents().values())
    if widest := max(fields, key=lambda sector: sector.width * sector.reach**2, default=None):
        yield "what it senses", widest.colour
    if layout.hills:
        yield "ground, with contours", HILL_COLOUR
    if layout.has_cells:
        yield "bond; a cell has the colour that it does not absorb", [c / 255 for c in BOND_COLOUR]
    else:
        yield "selected", MARK_COLOUR
    yield from NEEDS.items() if needs else ()


def key(scene: Scene, needs: bool) -> str:
    swatches = (
        f'<span><i style="background:rgb({",".join(f"{255 * c:.0f}" for c in colour)})"></i>'
        f"{escape(name)}</span>"
        for name, colour in list(_entries(scene, needs))[:MOST]
    )
    heading = f"<b>{escape(title(scene.layout.label))}</b>"
    return f'<div class="key">{heading}{"".join(swatches)}</div>'
