"""A Khepera learns which arm of a maze holds the large reward."""

from launch import LaunchDescription

from animarium.ros.launch_description import describe_launch


def generate_launch_description() -> LaunchDescription:
    return describe_launch("t_maze")
