"""A scenario is one document that says everything about a run."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, ValidationInfo, field_validator, model_validator

from animarium.core import limits
from animarium.core.errors import InputError, brief, unknown
from animarium.core.settings import Label, Settings
from animarium.robot.wheels import has_wheels
from animarium.scenario.agents import AgentSettings
from animarium.scenario.cameras import CAMERAS, check_camera
from animarium.scenario.evolution import EvolutionSettings
from animarium.scenario.world import WorldSettings

JOINT_SERVOS = ("position", "pd", "stable_pd", "rerooting")
UNTIL_STOPPED = 1e9


class Scenario(Settings):
    format: Literal[1] = 1
    label: Label = ""
    camera: Annotated[str, AfterValidator(check_camera)] = CAMERAS[0]
    """`animarium render` films it by this, unless told otherwise."""
    seed: int = Field(default=0, ge=0, lt=2**63)
    duration: float = Field(default=120.0, gt=0, le=UNTIL_STOPPED)
    """A run lasts this many simulated seconds. `inf` is stored as the most, which is 31 years."""
    world: WorldSettings = WorldSettings.model_validate({})
    agents: tuple[AgentSettings, ...] = ()
    evolution: EvolutionSettings = Field(default=EvolutionSettings(), validate_default=True)

    @field_validator("duration", mode="before")
    @classmethod
    def _allow_inf(cls, given: Any) -> Any:
        return UNTIL_STOPPED if str(given).strip().lower() in ("inf", ".inf") else given

    @field_validator("evolution")
    @classmethod
    def _choose_physics(cls, own: EvolutionSettings, info: ValidationInfo) -> EvolutionSettings:
        world, agents = info.data.get("world"), info.data.get("agents", ())
        if "physics" in own.model_fields_set or not world:
            return own
        solid = world.objects or any(form.kind == "hills" for form in world.terrain)
        jointed = any(a.servo.type in JOINT_SERVOS or not has_wheels(a.body.robot) for a in agents)
        return own.model_copy(update={"physics": "bullet"}) if solid or jointed else own

    @model_validator(mode="before")
    @classmethod
    def _refuse_a_champion(cls, data: Any) -> Any:
        if isinstance(data, dict) and "evolved" in data:
            raise ValueError(
                "this is a champion, not a scenario. Give it to an agent, as in `animarium run "
                "forager --set agents.khepera.controller.genome=champion.json`"
            )
        return data

    @model_validator(mode="before")
    @classmethod
    def _centre_first_agent(cls, data: Any) -> Any:
        agents = data.get("agents") if isinstance(data, dict) else None
        if isinstance(agents, list) and agents and isinstance(agents[0], dict):
            lone = agents[0].get("count") is None
            first = {"pose": [0, 0, 0] if lone else "random"} | agents[0]
            return data | {"agents": [first, *agents[1:]]}
        return data

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.agents and self.world.cells is not None:
            raise ValueError("agents: a field of cells holds none")
        check_roster(self.agents)
        return self

    def members(self) -> list[AgentSettings]:
        """Return every agent, with groups spelt out."""
        return [member for agent in self.agents for member in agent.members()]

    def member(self, name: str | None) -> AgentSettings:
        """Return the agent of that name, or with none the first."""
        agents = {agent.name: agent for agent in self.members()}
        if not agents:
            raise InputError("the scenario has no agent")
        if name is not None and not (isinstance(name, str) and name in agents):
            raise InputError(not_one_agent(name, agents))
        return agents[name or next(iter(agents))]

    @property
    def own_types(self) -> frozenset[str]:
        """These are the `module:Class` types among its agents' parts and its rules."""
        rules = frozenset(rule.type for rule in self.world.rules if ":" in rule.type)
        return rules.union(*(agent.own_types for agent in self.agents))


def not_one_agent(found: object, agents: Collection[str]) -> str:
    """Return why something is not the name of one of these agents."""
    if not isinstance(found, str):
        example = brief(next(iter(agents), ""))
        return f"found {brief(found)}; give the name of one agent, such as {example}"
    if f"{found}_0" in agents:
        return f"'{found}' is a group, and one agent is wanted; name a member, such as '{found}_0'"
    return unknown("agent", found, agents)


def check_roster(agents: Iterable[AgentSettings]) -> None:
    """Raise ValueError unless these agents can share a world."""
    names: Counter[str] = Counter()
    bare: list[str] = []
    for agent in agents:
        names.update(member.name for member in agent.members())
        bare += [] if agent.ros.prefix else [member.name for member in agent.members()]
        if len(names) > limits.AGENTS:
            raise ValueError(f"agents: more than the limit of {limits.AGENTS}")
    for name, uses in names.items():
        if uses > 1:
            raise ValueError(f"agents: the name '{name}' is used {uses} times")
    if len(bare) > 1:
        raise ValueError(
            f"agents: {bare[0]} and {bare[1]} both have ros.prefix: false, and would share topics"
        )
