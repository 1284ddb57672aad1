"""This module writes HTML with all text escaped. viser's markdown can run code, so it is unused."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from html import escape

MAX_BARS = 40
_BOX = "padding:0 .75em .5em;font-size:.8em;overflow-wrap:anywhere"
_BLUE = "#9cc4f0"
EVENT_LINES = 16


def paragraphs(lines: Iterable[str]) -> str:
    return f'<div style="{_BOX}">{"".join(f"<div>{escape(line)}</div>" for line in lines)}</div>'


def listing(text: str) -> str:
    return f'<pre style="{_BOX};white-space:pre-wrap;margin:0">{escape(text)}</pre>'


def _curve(values: list[float]) -> str:
    top = max(map(abs, values)) or 1
    points = " ".join(f"{index},{-value / top:.2f}" for index, value in enumerate(values))
    return (
        f'<svg viewBox="0 -1.05 {len(values)} 1.1" preserveAspectRatio="none" '
        f'style="width:100%;height:3em"><polyline points="{points}" fill="none" '
        'stroke="#2a6fc0" vector-effect="non-scaling-stroke"/></svg>'
    )


def _bar(name: str, value: float, top: float) -> str:
    share, colour = 100 * min(abs(value) / top, 1), _BLUE if value > 0 else "#f2b6a0"
    fill = f"linear-gradient(to right,{colour} {share:.0f}%,#0000 0)"
    style = (
        f"display:flex;justify-content:space-between;padding:0 .3em;margin:1px 0;background:{fill}"
    )
    words = escape(name.replace("_", " "))
    return f'<div style="{style}"><span>{words}</span><span>{value:.2f}</span></div>'


def view(values: Mapping[str, float]) -> str:
    """Draw a curve if the names are numbers, and otherwise a bar for whatever is not zero."""
    finite = {name: value for name, value in values.items() if math.isfinite(value)}
    if finite and all(map(str.isdecimal, finite)):
        return f'<div style="{_BOX}">{_curve(list(finite.values()))}</div>'
    active = [(name, value) for name, value in finite.items() if abs(value) >= 0.005]
    top = max([1.0, *(abs(value) for _, value in active)])
    bars = "".join(_bar(name, value, top) for name, value in active[:MAX_BARS])
    return f'<div style="{_BOX}">{bars or "all zero"}</div>'


def events(happened: Sequence[tuple[str, str, str]], agent: str | None) -> str:
    """List events, newest first. Repeats are counted, or reflexes would crowd out all else."""
    counts = Counter(
        " ".join(e) for e in reversed(happened) if agent is None or e[0] in (agent, "world")
    )
    lines = [f"{text} ({count} times)" if count > 1 else text for text, count in counts.items()]
    return paragraphs(lines[:EVENT_LINES])
