"""This module draws a creature's inner state as a diagram in SVG: levels, or a network."""

import math
from collections.abc import Mapping

from animarium.lab.catalogue import Diagram
from animarium.lab.page.markup import words

WIDTH = 360
LEVEL_WIDTH, LEVEL_HEIGHT, ROW = 156, 55, 66
LEFTS, TOP = (16, 188), 16
NAMED = 3
"""A level names this many of its strongest elements."""
NETWORK_HEIGHT, NEURON = 250, 8
_ARROW = (
    '<defs><marker id="tip" markerWidth="6" markerHeight="6" refX="5" refY="3" orient="auto">'
    '<path d="M0 0L6 3L0 6z"/></marker></defs>'
)


def _svg(height: float, parts: list[str]) -> str:
    return f'<svg class="diagram" viewBox="0 0 {WIDTH} {height}">{"".join(parts)}</svg>'


def _text(x: float, y: float, text: str, kind: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" class="{kind}">{words(text)}</text>'


def _corner(diagram: Diagram, level: str) -> tuple[int, int]:
    column, row, _ = diagram.levels[level]
    return LEFTS[column], TOP + ROW * row


def _arrow(start: tuple[int, int], end: tuple[int, int]) -> str:
    """Join two levels, given by their corners. One that skips a level goes round the outside."""
    (x, y), (to_x, to_y), middle = start, end, LEVEL_HEIGHT / 2
    if x != to_x:
        sides = (x + LEVEL_WIDTH, to_x) if x < to_x else (x, to_x + LEVEL_WIDTH)
        path = f"M{sides[0]} {y + middle}L{sides[1]} {to_y + middle}"
    elif y - to_y == ROW:
        path = f"M{x + LEVEL_WIDTH / 2} {y}V{to_y + LEVEL_HEIGHT}"
    else:
        edge, out = (x, -11) if x == LEFTS[0] else (x + LEVEL_WIDTH, 11)
        path = f"M{edge} {y + middle}h{out}V{to_y + middle}h{-out}"
    return f'<path class="arrow" d="{path}"/>'


def fits(diagram: Diagram, values: Mapping[str, float]) -> bool:
    return {name.partition("/")[0] for name in values} == diagram.levels.keys()


def levels(diagram: Diagram, values: Mapping[str, float]) -> str:
    """Draw each level, lit by its strongest element, with a bar for each that it names."""
    active: dict[str, list[tuple[float, str]]] = {level: [] for level in diagram.levels}
    for name, value in values.items():
        if value >= 0.005:
            level, _, element = name.partition("/")
            active[level].append((value, element))
    parts = [_ARROW]
    for column, title in enumerate(diagram.columns):
        row = min(own[1] for own in diagram.levels.values() if own[0] == column)
        parts.append(_text(LEFTS[column], TOP + ROW * row - 4, title, "title"))
    for level, elements in active.items():
        (x, y), strongest = _corner(diagram, level), sorted(elements, reverse=True)[:NAMED]
        light = min(0.15 + strongest[0][0], 1) if strongest else 0
        size = f'x="{x}" y="{y}" width="{LEVEL_WIDTH}" height="{LEVEL_HEIGHT}"'
        parts.append(f'<rect class="level" rx="4" {size} fill-opacity="{light:.1f}"/>')
        parts.append(_text(x + 4, y + 11, diagram.levels[level][2], "name"))
        for line, (value, element) in enumerate(own for own in elements if own in strongest):
            top, long = y + 15 + 13 * line, (LEVEL_WIDTH - 6) * min(value, 1)
            parts.append(
                f'<rect class="bar" x="{x + 3}" y="{top}" width="{long:.0f}" height="12"/>'
            )
            parts.append(_text(x + 5, top + 10, element))
            parts.append(_text(x + LEVEL_WIDTH - 4, top + 10, f"{value:.2f}", "end"))
    parts += (_arrow(_corner(diagram, a), _corner(diagram, b)) for a, b in diagram.arrows)
    return _svg(TOP + ROW * (1 + max(row for _, row, _ in diagram.levels.values())), parts)


def network(activity: Mapping[str, float], weights: Mapping[str, float]) -> str:
    """Draw senses on the left, motors on the right, and the rest on a ring.

    Weights are named `SOURCE>TARGET`. Neurons other than senses are `hidden/`, `modulatory/` or
    `motor/` and a name.
    """
    ring = [name for name in activity if name.startswith(("hidden/", "modulatory/"))]
    motors = [name for name in activity if name.startswith("motor/")]
    senses = [name for name in activity if name not in (*ring, *motors)]
    places, parts = dict[str, tuple[float, float]](), []
    for names, x in ((senses, 72.0), (motors, WIDTH - 58.0)):
        for index, name in enumerate(names):
            places[name] = x, (y := NETWORK_HEIGHT * (index + 0.5) / len(names))
            side, kind = (-12, "end") if names is senses else (12, "")
            parts.append(_text(x + side, y + 3, name.removeprefix("motor/"), kind))
    for index, name in enumerate(ring):
        angle = math.tau * index / len(ring) + 0.3
        places[name] = 190 + 68 * math.cos(angle), NETWORK_HEIGHT * (0.5 + 0.42 * math.sin(angle))
    for synapse, weight in weights.items():
        source, _, target = synapse.partition(">")
        if source in places and target in places and math.isfinite(weight):
            (x, y), (to_x, to_y) = places[source], places[target]
            bend = f"Q{(x + to_x + (to_y - y) / 5) / 2:.0f} {(y + to_y - (to_x - x) / 5) / 2:.0f} "
            path = "c-18 -26 18 -26 0 0" if source == target else f"{bend}{to_x:.0f} {to_y:.0f}"
            kind = f"synapse {_sign(weight)}{' gate' * source.startswith('modulatory/')}"
            width = f'stroke-width="{0.2 + 2.5 * min(abs(weight), 1):.1f}"'
            parts.append(f'<path class="{kind}" {width} d="M{x:.0f} {y:.0f}{path}"/>')
    for name, (x, y) in places.items():
        corner = 0 if name.startswith("modulatory/") else NEURON
        box = f'x="{x - NEURON:.0f}" y="{y - NEURON:.0f}" width="16" height="16" rx="{corner}"'
        light = f'fill-opacity="{min(math.sqrt(abs(activity[name])), 1):.1f}"'
        parts.append(f'<rect fill="#fff" {box}/>')
        parts.append(f'<rect class="neuron {_sign(activity[name])}" {light} {box}/>')
    key = "Red is above zero and blue below. Squares modulate, along dashes."
    return _svg(NETWORK_HEIGHT + 16, [*parts, _text(8, NETWORK_HEIGHT + 11, key)])


def _sign(value: float) -> str:
    return "above" if value > 0 else "below"
