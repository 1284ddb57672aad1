"""The blackboard holds the cognitive and motivational nodes that select an animat's behaviour.

A level is an array with one solution element per stimulus, need or column. An internal behaviour is
one line below, and its elemental behaviours are that line's elements, each with its couplings.
docs/beca.md says which equations were read and which rebuilt.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from animarium.creatures.beca.settings import BecaSettings

Level = NDArray[np.float64]

FAINT = 0.01
"""Perceptions and couplings weaker than this are set to zero."""
MAX_PERSISTENCE = 1.0
ATTENTION_FEEDBACK = 0.1
LATERAL_INHIBITION = 0.02
DRIVE_FEEDBACK = 0.2
"""This favours the last winning need, so that equal needs do not alternate. At 1 it would latch."""
DRIVE_THRESHOLD = 0.05
RESPONSE_INHIBITION = 0.5


class Couplings(NamedTuple):
    """Couplings are the strengths that conditioning changes. Each has one column per stimulus."""

    motivation: Level
    """Each row weights the motivational node's External Perceptions for one need (Eq. 4)."""
    attention: Level
    """Each row weights the Consummatory Preferent of one need (Eq. 3)."""
    selection: Level
    """Each row weights the stimuli that select one behavioural column."""

    @classmethod
    def innate(cls, settings: BecaSettings) -> "Couplings":
        stimuli, needs, columns = settings.stimuli, settings.needs, settings.repertoire.values()
        motivation, attention = np.zeros((2, len(needs), len(stimuli)))
        selection = np.zeros((len(columns), len(stimuli)))
        for row, column in enumerate(columns):
            for stimulus in map(stimuli.index, column.stimuli):
                selection[row, stimulus] = column.priority
                for need in map(needs.index, column.needs):
                    motivation[need, stimulus] = max(motivation[need, stimulus], column.salience)
                    attention[need, stimulus] = 1
        return cls(motivation, attention, selection)


@dataclass
class Blackboard:
    # The cognitive node
    external_perceptions: Level
    perceptual_persistents: Level
    consummatory_preferents: Level
    drive_perception_congruents: Level
    potential_actions: Level
    actions: Level
    # The motivational node
    internal_perceptions: Level
    received_perceptions: Level
    intero_extero_drive_congruents: Level
    drive: Level

    @staticmethod
    def labels(settings: BecaSettings) -> dict[str, list[str]]:
        """Return, for each level, the names of the stimuli, needs or columns in it."""
        stimuli, needs, columns = settings.stimuli, settings.needs, list(settings.repertoire)
        elements = stimuli, stimuli, needs, stimuli, stimuli, columns, needs, stimuli, needs, needs
        return dict(zip(Blackboard.__dataclass_fields__, elements, strict=True))

    @classmethod
    def blank(cls, settings: BecaSettings) -> "Blackboard":
        return cls(*(np.zeros(len(names)) for names in cls.labels(settings).values()))

    def tick(
        self,
        settings: BecaSettings,
        couplings: Couplings,
        stimuli: Level,
        needs: Level,
        urgent: Level,
    ) -> None:
        """Update every level. `urgent` is 1 for the needs that press without a stimulus."""
        self.external_perceptions, self.internal_perceptions = stimuli, needs
        self._persist(settings.kappa)
        self._motivate(settings.alpha * urgent, couplings)
        self._attend(settings.gamma, settings.phi, couplings)
        self.actions = self.support(couplings).sum(axis=1)

    def _persist(self, kappa: float) -> None:
        """Update the perceptions that persist from step to step (Eqs. 1 and 2)."""
        before = self.perceptual_persistents
        activation = (
            (1 - kappa) * before
            + self.external_perceptions
            + ATTENTION_FEEDBACK * self.drive_perception_congruents
            - LATERAL_INHIBITION * (before.sum() - before)
        )
        converged = MAX_PERSISTENCE - 1 / (np.maximum(activation, 0) + 1 / MAX_PERSISTENCE)
        self.perceptual_persistents = np.where(converged >= FAINT, converged, 0.0)

    def _motivate(self, alpha: Level, couplings: Couplings) -> None:
        """Compute the intero/extero/drive congruence (Eq. 4), then let the needs compete."""
        self.received_perceptions = self.perceptual_persistents
        roused = (couplings.motivation * self.received_perceptions).sum(axis=1)
        congruence = self.internal_perceptions * (alpha + roused)
        # Feedback sustains only what has some support of its own.
        congruence += DRIVE_FEEDBACK * self.drive * (congruence > 0)
        self.intero_extero_drive_congruents = congruence
        # Needs that inhibit each other until one is left leave the largest.
        self.drive, winner = np.zeros_like(congruence), congruence.argmax()
        self.drive[winner] = congruence[winner] if congruence[winner] > DRIVE_THRESHOLD else 0
        self.consummatory_preferents = self.drive

    def _attend(self, gamma: float, phi: float, couplings: Couplings) -> None:
        """Apply attention to preferences (Eq. 3), then reactive response inhibition."""
        persistents = self.perceptual_persistents
        preferred = (couplings.attention.T * self.consummatory_preferents).sum(axis=1)
        self.drive_perception_congruents = congruents = persistents * (gamma + phi * preferred)
        rivals = congruents.sum() - congruents
        self.potential_actions = np.maximum(
            persistents + congruents - RESPONSE_INHIBITION * rivals, 0
        )

    def support(self, couplings: Couplings) -> Level:
        """Return the support that each attended stimulus gives each behavioural column."""
        congruents = self.drive_perception_congruents
        support: Level = (
            couplings.selection * (self.potential_actions + congruents) * (congruents > 0)
        )
        return support
