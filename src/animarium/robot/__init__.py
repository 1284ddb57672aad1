"""This package reads robot descriptions in URDF and xacro, and finds their wheels and cameras."""
