"""This package gives each student a world, and the teacher a page about them all."""
