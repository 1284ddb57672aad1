"""These are the services of `simulation_interfaces`. Each is answered between two steps."""

from collections.abc import Callable
from functools import partial
from typing import Any

from builtin_interfaces.msg import Time
from rclpy.node import Node
from simulation_interfaces import srv
from simulation_interfaces.msg import EntityState, Result, SimulatorFeatures, Spawnable
from simulation_interfaces.msg import SimulationState as States

from animarium import __version__
from animarium.core.errors import InputError, unknown
from animarium.ros.convert import printable
from animarium.ros.graph import Graph
from animarium.ros.standard.requests import RefusalError, matching, planar_pose
from animarium.ros.standard.spawning import spawn_entity, spawnables
from animarium.runtime.client import WorldClient
from animarium.runtime.entities import Entity, entities, move
from animarium.runtime.session import Session

FEATURES = (
    "SPAWNING",
    "SPAWNING_RESOURCE_STRING",
    "SPAWNABLES",
    "DELETING",
    "ENTITY_STATE_GETTING",
    "ENTITY_STATE_SETTING",
    "SIMULATION_RESET",
    "SIMULATION_STATE_GETTING",
    "SIMULATION_STATE_SETTING",
    "SIMULATION_STATE_PAUSE",
    "STEP_SIMULATION_SINGLE",
    "STEP_SIMULATION_MULTIPLE",
)
SERVICES = {
    "get_simulation_state": srv.GetSimulationState,
    "set_simulation_state": srv.SetSimulationState,
    "step_simulation": srv.StepSimulation,
    "reset_simulation": srv.ResetSimulation,
    "get_spawnables": srv.GetSpawnables,
    "spawn_entity": srv.SpawnEntity,
    "delete_entity": srv.DeleteEntity,
    "get_entities": srv.GetEntities,
    "get_entities_states": srv.GetEntitiesStates,
    "get_entity_state": srv.GetEntityState,
    "set_entity_state": srv.SetEntityState,
}


class StandardServices:
    def __init__(
        self,
        graph: Graph,
        node: Node,
        session: Session,
        client: WorldClient,
        now: Callable[[], Time],
    ) -> None:
        self._session, self._simulation, self._client = session, session.simulation, client
        self._now = now
        self._stopped_in: int | None = None
        """A request to stop began this episode."""
        for name, kind in SERVICES.items():
            node.create_service(kind, graph.absolute(name), partial(self._answer, name))
        name = graph.absolute("get_simulator_features")
        node.create_service(srv.GetSimulatorFeatures, name, self._list_features)

    @property
    def _has_entities(self) -> bool:
        return self._simulation.scenario.world.cells is None

    def _list_features(self, _: object, response: Any) -> Any:
        own = [name for name in FEATURES if self._has_entities or "SIMULATION" in name]
        response.features.features = [getattr(SimulatorFeatures, name) for name in own]
        response.features.spawn_formats = ["urdf"] * self._has_entities
        response.features.custom_info = f"Animarium {__version__}"
        return response

    def _answer(self, name: str, request: Any, response: Any) -> Any:
        def work() -> tuple[int, str]:
            try:
                if not (self._has_entities or "simulation" in name):
                    raise RefusalError(Result.RESULT_FEATURE_UNSUPPORTED, "cells are not entities")
                return Result.RESULT_OK, getattr(self, f"_{name}")(request, response) or ""
            except RefusalError as refusal:
                return refusal.code, str(refusal)
            except InputError as error:
                return Result.RESULT_OPERATION_FAILED, str(error)

        code, reason = self._client.run(work) or (
            Result.RESULT_INCORRECT_STATE,
            "the run has ended",
        )
        response.result = Result(result=code, error_message=printable(reason))
        return response

    @property
    def _state(self) -> Any:
        untouched = (self._simulation.episode, self._simulation.world.tick) == (self._stopped_in, 0)
        if self._session.paused:
            return States.STATE_STOPPED if untouched else States.STATE_PAUSED
        return States.STATE_PLAYING

    def _get_simulation_state(self, _: object, response: Any) -> None:
        response.state.state = self._state

    def _set_simulation_state(self, request: Any, codes: Any) -> None:
        present, wanted = self._state, request.state.state
        if wanted == present:
            raise RefusalError(codes.ALREADY_IN_TARGET_STATE, "it is in that state already")
        if (present, wanted) == (States.STATE_STOPPED, States.STATE_PAUSED):
            raise RefusalError(codes.INCORRECT_TRANSITION, "a stopped simulation cannot be paused")
        if wanted == States.STATE_QUITTING:
            self._session.quitting = True
        elif wanted == States.STATE_STOPPED:
            self._simulation.reset()
            self._session.paused, self._stopped_in = True, self._simulation.episode
        elif wanted in (States.STATE_PLAYING, States.STATE_PAUSED):
            self._session.paused, self._stopped_in = wanted == States.STATE_PAUSED, None
        else:
            raise RefusalError(
                Result.RESULT_FEATURE_UNSUPPORTED, f"the state {wanted} cannot be set"
            )

    def _step_simulation(self, request: Any, _: object) -> None:
        if self._state != States.STATE_PAUSED:
            raise InputError("it steps only while it is paused")
        for done in range(request.steps):
            if self._session.ended:
                raise InputError(f"the run ended after {done} of the steps")
            self._session.advance(0)

    def _reset_simulation(self, request: Any, _: object) -> None:
        parts = request.SCOPE_TIME | request.SCOPE_STATE | request.SCOPE_SPAWNED
        if request.scope != request.SCOPE_DEFAULT and request.scope & parts != parts:
            raise RefusalError(Result.RESULT_FEATURE_UNSUPPORTED, "only the whole can be reset")
        stopped = self._state == States.STATE_STOPPED
        self._simulation.reset()
        self._stopped_in = self._simulation.episode if stopped else None

    def _get_spawnables(self, request: Any, response: Any) -> str:
        listed = spawnables(self._simulation).items()
        response.spawnables = [Spawnable(uri=uri, description=text) for uri, text in listed]
        return f"not searched: {', '.join(request.sources)}" if request.sources else ""

    def _spawn_entity(self, request: Any, response: Any) -> None:
        response.entity_name = spawn_entity(self._simulation, request)

    def _entity(self, name: str) -> Entity:
        present = {entity.name: entity for entity in entities(self._simulation.world)}
        if name not in present:
            raise RefusalError(Result.RESULT_NOT_FOUND, unknown("entity", name, present))
        return present[name]

    def _delete_entity(self, request: Any, _: object) -> None:
        self._simulation.remove(self._entity(request.entity).name)

    def _get_entities(self, request: Any, response: Any) -> None:
        found = matching(entities(self._simulation.world), request.filters)
        response.entities = [entity.name for entity in found]

    def _get_entities_states(self, request: Any, response: Any) -> None:
        found = matching(entities(self._simulation.world), request.filters)
        response.entities = [entity.name for entity in found]
        response.states = list(map(self._message, found))

    def _get_entity_state(self, request: Any, response: Any) -> None:
        response.state = self._message(self._entity(request.entity))

    def _message(self, entity: Entity) -> EntityState:
        state = EntityState()
        state.header.stamp, state.header.frame_id = self._now(), "map"
        parts = state.pose.position, state.pose.orientation, state.twist.linear, state.twist.angular
        values = entity.position, entity.orientation, entity.velocity, entity.spin
        for part, numbers in zip(parts, values, strict=True):
            for axis, number in zip("xyzw", numbers, strict=False):
                setattr(part, axis, float(number))
        return state

    def _set_entity_state(self, request: Any, codes: Any) -> None:
        entity, state, at_rest = self._entity(request.entity), request.state, EntityState()
        pose = planar_pose(state.header.frame_id, state.pose, codes.INVALID_POSE)
        static = entity.kind in ("item", "obstacle")
        if static and (state.twist, state.acceleration) != (at_rest.twist, at_rest.acceleration):
            raise InputError(f"{entity.name} is static, so it takes no twist or acceleration")
        if state.twist != at_rest.twist:
            raise RefusalError(
                Result.RESULT_FEATURE_UNSUPPORTED, "only a pose can be set, not a twist"
            )
        if entity.kind == "agent" and not self._simulation.world.bodies[entity.name].alive:
            raise InputError(f"{entity.name} is dead")
        try:
            move(self._simulation, entity, *pose)
        except InputError as error:
            raise RefusalError(codes.INVALID_POSE, str(error)) from None
