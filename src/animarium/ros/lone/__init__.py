"""This package runs one stage as an ordinary ROS node, with no world and no lock-step."""
