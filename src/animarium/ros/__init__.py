"""This package holds the ROS nodes, conversions, TF and markers. No other imports rclpy."""
