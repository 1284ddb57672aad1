"""This package holds physics, bodies and items, and the sensors and rules that act on them."""

from animarium.core.registry import register

register("world", "bullet", "animarium.world.world:World")
register("world", "planar", "animarium.world.world:World")
register("rule", "catch", "animarium.world.rules.catch:Catch")
register("rule", "swap", "animarium.world.rules.swap:Swap")
register("sensor", "attitude", "animarium.world.sensors.proprioception:AttitudeSensor")
register("sensor", "camera", "animarium.world.sensors.camera:Camera")
register("sensor", "laser", "animarium.world.sensors.rangefinders:Laser")
register("sensor", "fan", "animarium.world.sensors.rangefinders:Fan")
register("sensor", "grip", "animarium.world.sensors.haptics:Grip")
register("sensor", "touch", "animarium.world.sensors.haptics:Touch")
register("sensor", "joints", "animarium.world.sensors.proprioception:Joints")
register("sensor", "taste", "animarium.world.sensors.taste:Taste")
register("sensor", "maze", "animarium.world.sensors.maze:Maze")
register("sensor", "neighbours", "animarium.world.sensors.neighbours:Neighbours")
register("sensor", "proximity", "animarium.world.sensors.rangefinders:Proximity")
