"""The lab shows a world in a browser, or a world for each student of a class."""

CLASS_FILE = "classroom.json"
"""A folder that holds this file is the folder of a class."""
