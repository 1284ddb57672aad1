"""This module writes HTML with all text escaped. viser's markdown can run code, so it is unused.

The classes are those of serving/browser.css.
"""

import math
from collections.abc import Iterable, Mapping
from html import escape

MAX_ROWS, MAX_COLUMNS, MAX_RAYS = 40, 7, 16


def paragraphs(lines: Iterable[str], kind: str = "") -> str:
    inner = "".join(f"<div>{escape(line)}</div>" for line in lines if line)
    return f'<div class="lab {kind}">{inner}</div>' if inner else ""


def listing(text: str) -> str:
    return f'<pre class="lab">{escape(text)}</pre>'


def words(name: str) -> str:
    return escape(name.replace("_", " "))


def _curve(values: list[float]) -> str:
    top = max((abs(value) for value in values if math.isfinite(value)), default=0) or 1
    heights = (value / top if math.isfinite(value) else 1 for value in values)
    points = " ".join(f"{index},{-height:.2f}" for index, height in enumerate(heights))
    return (
        f'<svg class="curve" viewBox="0 -1.05 {len(values)} 1.1" preserveAspectRatio="none">'
        f'<polyline points="{points}"/></svg><div>{len(values)} values, up to {top:.3g}</div>'
    )


def _cell(value: float, top: float) -> str:
    if not math.isfinite(value):
        return "<td>\N{EN DASH}</td>"
    fill = f"--share:{100 * min(abs(value) / top, 1):.0f}%"
    return (
        f'<td class="{"down" if value < 0 else "up"}" style="{fill}">{round(value, 2) + 0:.2f}</td>'
    )


def _grid(values: Mapping[str, float]) -> tuple[list[str], dict[str, list[float]]]:
    """Return columns and rows. Names of the form ROW/COLUMN that fill a grid are shown as one."""
    rows: dict[str, dict[str, float]] = {}
    for name, value in values.items():
        row, _, column = name.partition("/")
        rows.setdefault(row, {})[column] = value
    columns = list(next(iter(rows.values()), ()))
    if 1 < len(columns) <= MAX_COLUMNS and all(list(own) == columns for own in rows.values()):
        return columns, {row: list(own.values()) for row, own in rows.items()}
    return [], {name: [value] for name, value in values.items()}


def view(values: Mapping[str, float], caption: str = "") -> str:
    """Draw a bar for each value, zero or not, so that rows stay put. Many rays are a curve."""
    if len(values) > MAX_RAYS and all(map(str.isdecimal, values)):
        inner = _curve(list(values.values()))
    else:
        columns, rows = _grid(values)
        tops = [
            max([1.0, *(abs(value) for value in column if math.isfinite(value))])
            for column in zip(*rows.values(), strict=True)
        ]
        lines = [["<th></th>", *(f"<th>{words(c)}</th>" for c in columns)]] if columns else []
        for name, own in list(rows.items())[:MAX_ROWS]:
            lines.append([f"<th>{words(name)}</th>", *map(_cell, own, tops)])
        inner = f"<table>{''.join('<tr>' + ''.join(line) + '</tr>' for line in lines)}</table>"
        inner += f"and {len(rows) - MAX_ROWS} more" * (len(rows) > MAX_ROWS)
    return f'<div class="lab"><div class="faint">{escape(caption)}</div>{inner}</div>'
