"""A four-legged body walks by an evolved network."""

from launch import LaunchDescription

from animarium.ros.launch_description import describe_launch


def generate_launch_description() -> LaunchDescription:
    return describe_launch("crawler")
