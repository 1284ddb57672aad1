"""Sensors and rules written as a user would write them."""

import numpy as np

from animarium.api import Control, PartSettings, Rule, Sensor, Signals, Stage, Velocity


class WeatherSettings(PartSettings):
    rain: float = 0.3


class Weather(Rule):
    """Depends on its random stream and its memory, changes the items, and obeys an action."""

    Settings = WeatherSettings
    obeys = ("dance",)

    def prepare(self):
        self.wetness, self.starts = np.zeros(1), 0

    def start(self):
        self.starts += 1
        self.world.add_item("fruit", at=(1, 1))

    def step(self):
        dancers = sum(body.actions.get("dance") for body in self.world.bodies.values())
        self.wetness = 0.9 * self.wetness + self.random.random() * self.settings.rain + dancers / 9
        if self.wetness > 2:
            self.wetness[:] = 0
            self.world.note("world", "sprouted", self.world.add_item("fruit").name)

    def results(self):
        return {"wetness": self.wetness, "starts": np.int64(self.starts)}

    def save(self):
        return {"wetness": self.wetness, "starts": self.starts}

    def restore(self, state):
        self.wetness, self.starts = state["wetness"], state["starts"]


class Grazing(Rule):
    def prepare(self):
        self.stomach = 0.0

    def start(self):
        self.stomach = 1.0

    def step(self):
        self.stomach -= 0.01
        for item in self.world.items_of("fruit"):
            if np.hypot(*self.world.offset(self.body, item.x, item.y)) < 0.5:
                self.stomach += self.world.eat(self.body, item)
        if self.stomach <= 0:
            self.world.kill(self.body, "hunger")

    def levels(self):
        return {"stomach": Control("Stomach", self.stomach, 0, 9)}

    def set_level(self, name, value):
        self.stomach = value

    def results(self):
        return {"stomach": self.stomach}

    save = results

    def restore(self, state):
        self.stomach = state["stomach"]


class Whiskers(Sensor):
    """Depends on its random stream, its memory, its own rule and a rule of the world."""

    Rule = Grazing
    felt = 0.0

    def read(self):
        (ahead,) = self.world.cast(self.body, [0], 9)
        self.felt = 0.5 * self.felt + self.world.rules["weather"].wetness[0] + self.random.normal()
        return Signals.of({"ahead": min(ahead, 9), "felt": self.felt, "full": self.rule.stomach})

    def save(self):
        return {"felt": self.felt}

    def restore(self, state):
        self.felt = state["felt"]


class DancerSettings(PartSettings):
    action: str = "dance"


class Dancer(Stage):
    Settings = DancerSettings
    inputs = {"percept": Signals}
    outputs = {"cmd_vel": Velocity, "actions": Signals}
    equipment = {"sensors": {"whiskers": {"type": "parts:Whiskers"}}}

    def step(self, time, inputs):
        ahead, felt, full = inputs["percept"].values
        actions = Signals.of({self.settings.action: felt > 1, "behaviour/roam": 1})
        return {"cmd_vel": Velocity(0.3 * (ahead > 0.4), felt / full), "actions": actions}


class FaultSettings(PartSettings):
    hook: str


class Faulty(Rule):
    Settings = FaultSettings

    def __getattribute__(self, name):
        if name in ("prepare", "start", "step", "save", "results") and name == self.settings.hook:
            return lambda: 1 / 0
        return super().__getattribute__(name)


class Unwritable(Rule):
    def results(self):
        return {"seen": {1, 2}}


class ReadsADict(Sensor):
    def read(self):
        return {"light": 1}
