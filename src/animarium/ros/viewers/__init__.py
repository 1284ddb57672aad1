"""This package publishes what rviz and the lab draw."""
