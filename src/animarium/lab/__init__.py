"""The lab shows a world in a browser. It reaches the world only through ROS."""
