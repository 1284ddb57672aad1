"""Roger estimates the mass in a hand from the torque that the arm's own motion does not explain."""

import cmath

import numpy as np

from animarium.core.compiled.vectors import Floats
from animarium.creatures.crab.kinematics import Arm

MIN_ACCELERATION = 0.05
"""Below this root-mean-square acceleration, in rad/s², the held object counts as immovable."""


def judge_mass(arm: Arm, samples: Floats) -> float | None:
    """Return the mass of the held object in kilograms, or None if it did not move.

    `samples` holds position, velocity, acceleration and load, each for shoulder and elbow.
    The loads are linear in four properties of the payload, taken about the elbow in the forearm's
    frame: its mass, its two first moments and its moment of inertia.
    """
    if np.sqrt(np.mean(samples[:, 2] ** 2)) < MIN_ACCELERATION:
        return None
    rows = []
    for position, velocity, acceleration, _ in samples:
        upper = cmath.rect(arm.lengths[0], -position[1])
        elbow = upper * complex(-(velocity[0] ** 2), acceleration[0])
        swing = complex(-(velocity.sum() ** 2), acceleration.sum())
        forces = np.array([elbow, swing, 1j * swing, 0])
        about_elbow = np.array([0, elbow.imag, -elbow.real, swing.imag])
        rows += [about_elbow + (upper.conjugate() * forces).imag, about_elbow]
    return float(np.linalg.lstsq(np.array(rows), samples[:, 3].ravel(), rcond=None)[0][0])
