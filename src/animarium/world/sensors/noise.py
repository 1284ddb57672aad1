"""This kernel adds noise to distances, from each row's own random stream."""

import math

from animarium.core.compiled import compiled
from animarium.core.compiled.splitmix import normal_pair
from animarium.core.kernels.base import Indices, Streams
from animarium.world.geometry import Floats


@compiled
def blur(distances: Floats, due: Indices, streams: Streams, deviation: float) -> None:
    """Add normal noise to each distance that is finite. None falls below zero."""
    for row in due[1 : due[0]]:
        for column in range(distances.shape[1]):
            if distances[row, column] < math.inf:
                noisy = distances[row, column] + deviation * normal_pair(streams[row])[0]
                distances[row, column] = max(noisy, 0.0)
