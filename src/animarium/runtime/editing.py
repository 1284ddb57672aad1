"""Things can be removed while a simulation runs. A refused request changes nothing."""

from typing import Any

from animarium.core.errors import InputError, brief, unknown
from animarium.runtime.loop import Loop


def remove(loop: Loop, document: Any) -> list[str]:
    """Remove what is named: one agent, item, obstacle or object, or a list of them."""
    world = loop.world
    listed = [document] if isinstance(document, str) else document
    if not (isinstance(listed, list) and all(isinstance(name, str) for name in listed)):
        raise InputError(f"found {brief(document)}; should be a name or a list of names")
    names = list(dict.fromkeys(listed))
    slots = {item.name: slot for slot, item in world.items}
    present = {*world.bodies, *world.obstacles, *world.objects.prisms, *slots}
    for name in names:
        if name not in present:
            raise InputError(unknown("name", name, present))
    for name in names:
        world.note(name if name in world.bodies else "world", "removed", name)
        if name in slots:
            world.items.remove(slots[name])
        elif name in world.objects.prisms:
            world.objects.remove(name)
    world.set_obstacles({name: box for name, box in world.obstacles.items() if name not in names})
    loop.remove_agents([name for name in names if name in world.bodies])
    return names
