"""A pilot and a simulated robot joined without ROS, on simulated time."""

from animarium.hardware.pilot import COMMAND_RATE, Pilot
from animarium.hardware.profile import load_profile
from animarium.hardware.rehearsal import rehearsed
from animarium.hardware.simulated_robot import SimulatedRobot
from animarium.runtime.simulation import simulate
from animarium.scenario.files import load_scenario


def rehearse(profile, scenario, seconds, changes=None, each=None, **robot):
    """The pilot, and the world's results for its robot."""
    profile, scenario = load_profile(profile, robot), load_scenario(scenario, changes)
    pilot, (staged, name) = Pilot(profile, scenario), rehearsed(profile, scenario, None)
    robot = SimulatedRobot(profile, name)
    with simulate(staged, duration=seconds) as simulation:
        simulation.observers.append(robot)
        world = simulation.world
        while world.time < seconds:
            for topic, value, sensed_at in robot.deliveries(world.time):
                pilot.senses.put(topic, value, 1 + sensed_at, world.time)
            if world.tick % (world.settings.rate // pilot.brain.rate) == 0:
                if sent := pilot.think(world.time):
                    for command in pilot.trajectories(True, world.time).values():
                        robot.command(command)
                    if profile.actions:
                        robot.command(sent["actions"])
                if each:
                    each(pilot, world)
            if profile.cmd_vel and world.tick % (world.settings.rate // COMMAND_RATE) == 0:
                robot.command(pilot.velocity(world.time))
            simulation.turn()
        return pilot, simulation.results()[name]
