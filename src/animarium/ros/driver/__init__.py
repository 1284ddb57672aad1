"""This package connects a brain to the topics of a physical or a rehearsed robot."""
