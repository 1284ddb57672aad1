"""An animat learns cues by classical conditioning, and unlearns them by extinction (Eq. 5)."""

import numpy as np

from animarium.creatures.beca.blackboard import FAINT, Blackboard, Couplings
from animarium.creatures.beca.settings import BecaSettings

CEILING = 0.9
"""A cue can reach this share of its teacher's coupling, so that no two cues sustain each other."""


class Conditioning:
    """Conditioning strengthens or weakens the couplings of cues that mean nothing at birth.

    A cue is taught while a need has won and a stimulus more strongly tied to that need persists.
    It is extinguished while it persists without such a teacher. The teacher may be a learnt cue,
    which gives second-order conditioning.
    """

    def __init__(self, settings: BecaSettings, innate: Couplings) -> None:
        stimuli, columns = settings.stimuli, list(settings.repertoire.values())
        self._cues = [
            i for i in map(stimuli.index, settings.cues) if not innate.selection[:, i].any()
        ]
        # A cue calls up the approach or the flight. It is not itself consumed.
        self._columns = [
            [row for row, c in enumerate(columns) if need in c.needs and c.motor != "consume"]
            for need in settings.needs
        ]

    def learn(self, settings: BecaSettings, board: Blackboard, couplings: Couplings) -> None:
        persistents = board.perceptual_persistents
        for cue in (cue for cue in self._cues if persistents[cue]):
            for need, columns in enumerate(self._columns):
                ties = couplings.motivation[need] * (persistents > 0)
                teacher = int(np.argmax(ties))
                rows = [couplings.motivation[need], couplings.attention[need]]
                rows += [couplings.selection[column] for column in columns]
                lesson = settings.learning_rate * persistents[cue] * min(board.drive[need], 1)
                for row in rows:
                    if ties[teacher] <= ties[cue]:
                        row[cue] *= (1 - settings.mu) * (row[cue] >= FAINT)
                    elif board.drive[need] and row[teacher]:
                        row[cue] = min(
                            (1 - settings.beta) * row[cue] + lesson, CEILING * row[teacher]
                        )
