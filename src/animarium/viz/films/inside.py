"""A panel beside a film shows what one creature does, its recorded views and its senses."""

from itertools import groupby

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from animarium.core.errors import InputError, unknown
from animarium.viz.recorded import Columns, RecordedRun

LINES = 30
ABOVE, BELOW = "#9cc4f0", "#f2b6a0"


def _liveliest(table: Columns, names: list[str], most: int) -> list[str]:
    """Return some columns in their order, with those that ever change taken first."""
    changing = [name for name in names if len(np.unique(table[name])) > 1]
    return sorted([*changing, *(n for n in names if n not in changing)][:most], key=names.index)


class Panel:
    def __init__(self, run: RecordedRun, agent: str, size: tuple[int, int]) -> None:
        if agent not in run.paths:
            raise InputError(f"--inside: {unknown('agent', agent, run.paths)}")
        self._agent, self._size, self._bouts = agent, size, run.ethogram(agent)
        signals = run.signals(agent)
        groups = [(view, own, "", list(own)[1:]) for view, own in run.views(agent).items()]
        sensed = (name for name in signals if name.startswith("sensors/"))
        for topic, names in groupby(sensed, lambda name: name.split("/")[1]):
            groups.append((topic, signals, f"sensors/{topic}/", list(names)))
        self._groups, room = [], LINES - 1
        for index, (title, table, prefix, own) in enumerate(groups[: room // 2]):
            chosen = _liveliest(table, own, max(room // len(groups[index:]) - 1, 1))
            tops = {n: abs(table[n][np.isfinite(table[n])]).max(initial=1e-9) for n in chosen}
            self._groups.append((title, table, prefix, tops))
            room -= len(chosen) + 1

    def draw(self, time: float) -> Image.Image:
        picture, (width, height) = Image.new("RGB", self._size, "white"), self._size
        line, pen = height / (LINES + 0.5), ImageDraw.Draw(picture)
        font, y = ImageFont.load_default(max(0.8 * line, 4)), line / 4
        doing = [name for name, start, _ in self._bouts if start <= time][-1:]
        pen.text((6, y), ": ".join([self._agent, *doing]), "black", font)
        for title, table, prefix, tops in self._groups:
            row = max(int(np.searchsorted(table["time"], time + 1e-6)) - 1, 0)
            pen.text((6, y := y + line), title, "#0072b2", font)
            for name, top in tops.items():
                value, y = table[name][row], y + line
                if np.isfinite(value):
                    end = 12 + max(width - 18, 0) * abs(value) / top
                    pen.rectangle((12, y, end, y + 0.9 * line), ABOVE if value >= 0 else BELOW)
                    pen.text((width - 6, y), f"{value:.3g}", "black", font, anchor="ra")
                pen.text((14, y), name.removeprefix(prefix), "black", font)
        return picture
