"""A controller's actions announce events, or ask the rules for something."""

import warnings
from functools import lru_cache

from animarium.core.errors import AnimariumWarning, suggestion
from animarium.core.signals import Signals
from animarium.core.stage import BEHAVIOUR, EVENT
from animarium.runtime.lockstep.transport import Link
from animarium.world.body import Body
from animarium.world.world import World


@lru_cache(maxsize=1024)
def announced(
    before: Signals, actions: Signals, behaviour: str
) -> tuple[list[tuple[str, str]], str]:
    """Return each event's kind and detail, and the behaviour from now on."""
    events, values = [], actions.columns()
    for name, value in values.items():
        if name.startswith(EVENT) and value not in (0, before.get(name)):
            kind, _, detail = name.removeprefix(EVENT).partition("/")
            events.append((kind, detail))
    doing = [
        name.removeprefix(BEHAVIOUR)
        for name, on in values.items()
        if on and name.startswith(BEHAVIOUR)
    ]
    if doing and doing[0] != behaviour:
        events.append(("behaviour", behaviour := doing[0]))
    return events, behaviour


def take_actions(world: World, body: Body, actions: Signals) -> None:
    """Give a body the actions that its controller has sent, and log what they announce."""
    before, body.actions = body.actions, actions
    if actions != before:
        events, body.behaviour = announced(before, actions, body.behaviour)
        for event in events:
            world.note(body.name, *event)


def warn_of_unobeyed(actions: Signals, link: Link, world: World, named: set[str]) -> None:
    """Warn of each action that nothing carries out, unless it is among those already `named`."""
    if "actions" in link.wiring.consumed:  # a stage may read any of them
        return
    parts = *link.body.rules.values(), *link.body.sensors.values(), *world.rules.values()
    obeyed = dict.fromkeys(name for part in parts for name in part.obeys)
    for name in actions.names:
        if not (name in obeyed or name in named or name.startswith((BEHAVIOUR, EVENT))):
            named.add(name)
            warnings.warn(
                f"{link.body.name} sends the action '{name}'{suggestion(name, obeyed)}, which "
                f"nothing obeys; its rules obey: {', '.join(obeyed) or 'none'}",
                AnimariumWarning,
                stacklevel=1,
            )
