"""A scenario, or `animarium render`, names the camera of a film."""

from animarium.core.errors import unknown

CAMERAS = ("overview", "top", "side", "close", "orbit")
FOLLOW = "follow:"


def check_camera(name: str) -> str:
    """Return a camera's name in lower case, or raise ValueError."""
    plain = name.lower().replace(" ", "")
    if not (plain in CAMERAS or (plain.startswith(FOLLOW) and plain != FOLLOW)):
        raise ValueError(unknown("camera", name, [*CAMERAS, f"{FOLLOW}NAME"]))
    return plain
