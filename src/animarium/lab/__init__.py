"""The lab shows a world in a browser, or a world for each student of a class."""
