"""These bounds on input lie well above real use. docs/scenarios.md lists them."""

FILE_BYTES = 16 * 2**20
YAML_BYTES = 2**20
YAML_NODES = 200_000
NESTING = 32
STATE_BYTES = 2**30
RESULT_BYTES = 128 * 2**20
AGENTS = 10_000
ROS_AGENTS = 1_000
ROWS = 1_000_000
ITEMS = 100_000
OBSTACLES = 2_000
OBJECTS = 500
CELLS = 200_000
BOOK_LENGTH = 65_536
WEIGHTS = 200_000
RULES = 100
LANDFORMS = 100
LINKS = 120
XACRO_SECONDS = 10
CLIP_JOINTS = 1_000
CLIP_SECONDS = 3_600


def narrow(**lower: int) -> None:
    """Lower some of the bounds for this whole process, which then serves one user of many."""
    globals().update(lower)
