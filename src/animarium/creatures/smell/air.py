"""The air holds the kind and the odour of every source of smell, for the noses of one design."""

import numpy as np

from animarium.core.seeds import stream
from animarium.creatures.smell.odours import odour
from animarium.creatures.smell.settings import DriveSettings, NoseSettings
from animarium.scenario.agents import AgentSettings
from animarium.world.worlds import Worlds

ODOURLESS = -1
INTENSITY, RANGE = range(2)


def species_of(agent: AgentSettings) -> str | None:
    drives = agent.sensors.get("drives")
    return drives.species if isinstance(drives, DriveSettings) else None


class Air:
    """A world's sources are its bodies, and then its slots of items. Kinds are the nose's."""

    def __init__(self, nose: NoseSettings, worlds: Worlds) -> None:
        self._nose, self._worlds, self.names = nose, worlds, list(nose.known)
        self.smells = np.array([(s.intensity, s.range + nose.range) for s in nose.known.values()])
        """Each kind has an intensity, and a distance within which it is smelt."""
        self.of_items = np.array([*map(self._number, worlds.kinds), ODOURLESS])
        """This gives the kind for each of the world's kinds of item, and last for an empty slot."""
        self._made_for: tuple[object, list[int], bytes] | None = None
        self.kinds = np.zeros((worlds.count, 0), int)

    @classmethod
    def of(cls, nose: NoseSettings, worlds: Worlds) -> "Air":
        air: Air = worlds.shared((__name__, nose.model_dump_json()), lambda: cls(nose, worlds))
        return air

    def _number(self, kind: str | None) -> int:
        return self.names.index(kind) if kind in self.names else ODOURLESS

    def refresh(self) -> None:
        """Update `kinds` and `odours`. An odour depends on the seed and on its source's name."""
        worlds, made_for = self._worlds, self._made_for
        agents, seeds, items = worlds.agents, worlds.seeds, worlds.item_kind.tobytes()
        if made_for and made_for[0] is agents and made_for[1:] == (seeds, items):
            return
        species = np.tile([self._number(species_of(agent)) for agent in agents], (worlds.count, 1))
        kinds = np.hstack([species, self.of_items[worlds.item_kind]])
        stale = kinds != ODOURLESS
        if made_for and made_for[0] is agents and kinds.shape == self.kinds.shape:
            stale &= (kinds != self.kinds) | np.not_equal(seeds, made_for[1])[:, None]
        else:
            self.odours = np.zeros((*kinds.shape, self._nose.length))
        for world, source in np.argwhere(stale).tolist():
            kind, slot = self.names[kinds[world, source]], source - len(agents)
            random = stream(
                seeds[world], agents[source].name if slot < 0 else f"{kind}/{slot}", "odour"
            )
            self.odours[world, source] = odour(self._nose, kind, random)
        self.kinds, self._made_for = kinds, (agents, list(seeds), items)
