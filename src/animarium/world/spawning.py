"""Things can be added to a running world. A request that is refused changes nothing."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from animarium.core.errors import InputError
from animarium.core.settings import Origin, Settings, parse
from animarium.scenario.agents import AgentSettings
from animarium.scenario.prisms import ObjectSettings
from animarium.scenario.schema import check_roster
from animarium.scenario.world import ItemSettings, Obstacle
from animarium.world.body_placing import Disc

if TYPE_CHECKING:
    from animarium.world.world import World


class AddAgents(Protocol):
    def __call__(self, agents: Sequence[AgentSettings], *, reserved: Iterable[Disc]) -> None:
        """Give each agent a body, clear of the reserved discs, and its stages."""


class Additions(Settings):
    """These are the lists of a scenario that can grow during a run."""

    agents: tuple[AgentSettings, ...] = ()
    items: tuple[ItemSettings, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()
    objects: tuple[ObjectSettings, ...] = ()


def spawn(world: "World", document: Any, origin: Origin, add_agents: AddAgents) -> list[str]:
    additions = parse(Additions, document, "", origin)
    try:
        world.settings.check_items(additions.items, len(world.items))
        check_roster([*(body.agent for body in world.bodies.values()), *additions.agents])
    except ValueError as error:
        raise InputError(str(error)) from None
    agents = [member for agent in additions.agents for member in agent.members()]
    obstacles, items = world.obstacles, world.items.save()
    try:
        names = world.add_obstacles(additions.obstacles)
        for item in additions.items:
            names += world.add_items(item)
        objects = world.objects.plan(additions.objects)
        reserved = [(at.x, at.y, at.prism.radius) for at in objects.values()]
        add_agents(agents, reserved=reserved)
    except InputError:
        world.set_obstacles(obstacles)
        world.items.restore(items)
        raise
    names += [*objects, *(agent.name for agent in agents)]
    for name in names:
        event = "changed" if name in world.objects.prisms else "spawned"
        world.note(name if name in world.bodies else "world", event, name)
    world.objects.put(objects)
    return names
