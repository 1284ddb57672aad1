"""This module reads the numbers in a URDF's attributes."""

from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray
from transforms3d.euler import euler2mat

from animarium.robot.description import Transform


def read_numbers(
    element: ElementTree.Element | None, key: str, default: str
) -> NDArray[np.float64]:
    text = default if element is None else element.get(key, default)
    count = len(default.split())
    try:
        values = np.array(text.split(), float)
    except ValueError:
        values = np.array([])
    if len(values) != count or not np.isfinite(values).all():
        raise ValueError(f'found {key}="{text}"; expected {count} number(s)')
    return values


def read_number(element: ElementTree.Element | None, key: str, default: float = 0.0) -> float:
    if element is None or key not in element.attrib:
        return default
    return float(read_numbers(element, key, "0")[0])


def read_origin(parent: ElementTree.Element) -> Transform:
    origin, transform = parent.find("origin"), np.eye(4)
    transform[:3, :3] = euler2mat(*read_numbers(origin, "rpy", "0 0 0"))
    transform[:3, 3] = read_numbers(origin, "xyz", "0 0 0")
    return transform
