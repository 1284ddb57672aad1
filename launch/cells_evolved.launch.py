"""Branching bodies, which took 14 million steps to evolve, fill a field."""

from launch import LaunchDescription

from animarium.ros.launch_description import describe_launch


def generate_launch_description() -> LaunchDescription:
    return describe_launch("cells_evolved")
