"""This module runs an agent's onboard sensors, perception and controller, with no world."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from animarium.core import registry
from animarium.core.errors import InputError
from animarium.core.seeds import stream
from animarium.core.signals import Image, Signal, Signals
from animarium.hardware.profile import Appearance, Profile
from animarium.hardware.sensing import colours
from animarium.hardware.sensing.ranging import NOTHING
from animarium.hardware.sensing.senses import Sample, Senses
from animarium.hardware.sensing.tracking import Tracker
from animarium.robot.camera import CameraIntrinsics
from animarium.robot.onboard import Onboard, Sighting
from animarium.runtime.actions import announced
from animarium.runtime.lockstep.runner import StageRunner, StageSpec
from animarium.runtime.lockstep.wiring import TICK, wire
from animarium.scenario.agents import AgentSettings
from animarium.scenario.schema import Scenario

ROLES = ("perception", "controller")


class Brain:
    """A brain runs an agent on a robot. Only ticks age it, so it cannot starve while halted."""

    def __init__(
        self, profile: Profile, scenario: Scenario, agent: AgentSettings, senses: Senses
    ) -> None:
        self._profile, self._senses, self.agent = profile, senses, agent
        self._random = stream(scenario.seed, agent.name, "onboard")
        self.sensors = self._grow_sensors()
        parts = (*map(agent.stage, ROLES), *(sensor.settings for sensor in self.sensors.values()))
        self.rate = math.lcm(*(part.rate for part in parts))
        """`tick` should be called at this rate, in Hz."""
        spec = StageSpec(agent, scenario.seed, scenario.world.rate, 0, 0)
        stages = [s for s in wire(agent, scenario.world.rate).stages if s.role in ROLES]
        self._check(stages)
        self.runners = {stage.role: StageRunner(stage, spec) for stage in stages}
        sought = {kind: hue for s in self.sensors.values() for kind, hue in s.sought().items()}
        looks = {
            kind: colours.complete(
                profile.objects.get(kind, Appearance()),
                scenario.world.kinds.get(kind),
                hue,
                agent.body.robot.radius,
            )
            for kind, hue in sought.items()
        }
        self.looks = {kind: look for kind, look in looks.items() if look}
        self.unseen = [kind for kind in looks if kind not in self.looks]
        """The camera cannot find these kinds of object, because they have no hue."""
        self.unsought = [kind for kind in profile.objects if kind not in looks]
        self._tracker, self._ticks = Tracker(profile, self.looks), 0
        self._seen: Sample | None = None
        self.blobs: list[colours.Blob] = []
        self.sightings: Sequence[Sighting] = []
        self.obstacles, self.actions, self.behaviour = NOTHING, Signals(), ""
        self.radius = senses.radius
        self.signals: dict[str, Signal] = {}
        """This holds the latest signal on each topic."""
        self.events: list[tuple[str, str]] = []
        """These (event, detail) pairs have happened since the caller last emptied the list."""
        self.ate, self.deaths, self.alive = Counter[str](), 0, True

    def _grow_sensors(self) -> Mapping[str, Onboard[Any]]:
        sensors, anatomy = {}, self.agent.anatomy
        for name, settings in anatomy.sensors.items():
            if (
                settings.type in registry.names("onboard")
                and f"sensors/{name}" not in self._profile.topics
            ):
                counterpart = registry.find("onboard", settings.type)
                if counterpart.needs and not getattr(self._profile, counterpart.needs):
                    raise InputError(
                        f"the sensor '{name}' needs a `{counterpart.needs}` in the profile"
                    )
                sensors[name] = counterpart(settings, anatomy, self, self._random)
        return sensors

    def _check(self, stages: Sequence[Any]) -> None:
        name, wanted = self.agent.name, "cmd_vel" if self._profile.cmd_vel else "joint_targets"
        offered = {*self._profile.topics, *(f"sensors/{sensor}" for sensor in self.sensors)}
        for stage in stages:
            if stage.external:
                raise InputError(f"the {stage.role} of {name} is external, so there is none to run")
            for port in stage.inputs:
                if port.topic in self.agent.anatomy.senses.keys() - offered:
                    raise InputError(
                        f"{name} reads {port.topic}; give the robot's under `topics` in the profile"
                    )
        if wanted not in stages[-1].outputs:
            raise InputError(
                f"this robot takes {wanted}, which the controller of {name} does not send"
            )

    @property
    def time(self) -> float:
        return self._ticks / self.rate

    def _due(self, rate: int) -> bool:
        return self._ticks % (self.rate // rate) == 0

    def tick(self) -> dict[str, Signal]:
        """Run the sensors and stages that are due on the newest readings. Return their output."""
        self._look()
        self.obstacles, self.radius = self._senses.obstacles(), self._senses.radius
        due = {
            name: sensor for name, sensor in self.sensors.items() if self._due(sensor.settings.rate)
        }
        for sensor in due.values():
            sensor.interact()
        self.sightings = [seen for seen in self.sightings if seen.magnitude > 0]
        sent = {f"sensors/{name}": sensor.read() for name, sensor in due.items()}
        self.signals |= sent | self._senses.together()
        for runner in self.runners.values():
            if self._due(runner.stage.settings.rate):
                topics = (port.topic for port in runner.node.inputs if port.topic != TICK)
                outputs = runner.step(
                    self.time, {t: self.signals[t] for t in topics if t in self.signals}
                )
                self.signals |= outputs
                sent |= outputs
        if isinstance(actions := sent.get("actions"), Signals):
            events, self.behaviour = announced(self.actions, actions, self.behaviour)
            self.actions, self.events = actions, self.events + events
        self._ticks += 1
        return sent

    def _look(self) -> None:
        camera, senses = self._profile.camera, self._senses
        if camera and self.looks and (sample := senses.samples[camera.topic]) is not self._seen:
            self._seen, (height, width) = sample, sample.value.pixels.shape[:2]
            calibrated = senses.samples[camera.info].value if camera.info else None
            intrinsics = calibrated or CameraIntrinsics.ideal(width, height, camera.width_degrees)
            self.blobs = list(colours.find_blobs(sample.value.pixels, intrinsics, self.looks))
            self._tracker.see(self.blobs, intrinsics, senses.pose_of(sample), self.time)
        self.sightings = self._tracker.sightings(senses.pose, self.time)

    def picture(self) -> Image:
        assert self._profile.camera
        picture: Image = (self._seen or self._senses.samples[self._profile.camera.topic]).value
        return picture

    def count_meal(self, kind: str) -> None:
        self.ate[kind] += 1
        self.events.append(("ate", kind))

    def take(self, sighting: Sighting, amount: float = math.inf) -> float:
        return self._tracker.take(sighting, amount, self.time)

    def die(self, cause: str) -> None:
        """Record a death. If the profile revives, reset the sensors and keep what was learnt."""
        self.deaths += 1
        self.events.append(("died", cause))
        if self._profile.death == "revive":
            self.sensors = self._grow_sensors()
        else:
            self.alive = False
