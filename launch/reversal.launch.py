"""A Khepera forages where fruit and poison change places."""

from launch import LaunchDescription

from animarium.ros.launch_description import describe_launch


def generate_launch_description() -> LaunchDescription:
    return describe_launch("reversal")
