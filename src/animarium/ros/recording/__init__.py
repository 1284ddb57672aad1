"""This package records topics into a rosbag, and reads them back."""
