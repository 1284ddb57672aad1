"""Creatures are named in the view, as far as their labels can be kept apart."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import viser

from animarium.viz.solids.camera import Camera

LETTER, LINE = 0.021, 0.055
"""These are a letter's width and a label's height, in half heights of a view of 700 pixels."""
MOST = 40


class Label(NamedTuple):
    name: str
    doing: str
    place: tuple[float, float, float]


def kept_apart(labels: list[Label], camera: Camera) -> Iterator[tuple[int, str]]:
    """Yield the index and text of each label that fits. Names come first, and in their order."""
    seen = camera.project(np.reshape([label.place for label in labels], (-1, 3))).tolist()
    shown: dict[int, str] = {}

    def fits(index: int, text: str) -> bool:
        x, y, depth = seen[index]
        return depth > 0 and not any(
            abs(y - seen[other][1]) < LINE
            and abs(x - seen[other][0]) < LETTER * (len(text) + len(own) + 2) / 2
            for other, own in shown.items()
            if other != index
        )

    for index, label in enumerate(labels):
        whole = f"{label.name}: {label.doing}" if label.doing and not index else label.name
        within = abs(seen[index][0]) < camera.aspect and abs(seen[index][1]) < 1
        if len(shown) < MOST and within and fits(index, whole):
            shown[index] = whole
    for index in shown:
        name, doing, _ = labels[index]
        if doing and fits(index, whole := f"{name}: {doing}"):
            shown[index] = whole
    yield from shown.items()


class Labels:
    def __init__(self, scene: viser.SceneApi) -> None:
        self._scene, self._handles = scene, dict[str, viser.LabelHandle]()

    def show(self, labels: dict[str, Label], camera: Camera) -> None:
        keys = list(labels)
        texts = {keys[index]: text for index, text in kept_apart(list(labels.values()), camera)}
        for key in self._handles.keys() - texts.keys():
            self._handles.pop(key).remove()
        for key, text in texts.items():
            if key not in self._handles:
                self._handles[key] = self._scene.add_label(
                    f"/names/{key}", text, anchor="bottom-center"
                )
            self._handles[key].text, self._handles[key].position = text, labels[key].place
