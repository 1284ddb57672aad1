"""This package offers ROS's standard `simulation_interfaces`, where that package is installed."""
