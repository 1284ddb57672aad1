"""This package runs the lock-step loop on ROS topics, in one process or in several."""
