"""This module gives a film the scenes that a run or an evolution of cells has kept."""

from bisect import bisect_right
from pathlib import Path

from animarium.core.shapes import CellShapes
from animarium.core.state import explaining_damage, read_state
from animarium.scenario.world import DEFAULT_PHYSICS_RATE
from animarium.viz.cells.stored import stored_fields
from animarium.viz.recorded import Columns
from animarium.viz.scene import Cells, Frame, Layout, Scene
from animarium.world.terrain import Heightfield

RATE = DEFAULT_PHYSICS_RATE["cells"]


def cell_scene(shapes: CellShapes, size: tuple[float, float]) -> Scene:
    hills = [Heightfield(0, 0, *size, shapes.ground.astype(float))]
    layout = Layout(
        label="", physics="cells", size=size, hills=hills, kinds={}, urdfs=[], agents={}
    )
    cells = Cells(shapes.spheres, shapes.colours, shapes.spheres[shapes.bonds])
    return Scene(layout, Frame(0, 0, {}, {}, {}), cells)


class CellFootage:
    """Of an evolution, this is the first field."""

    def __init__(self, folder: Path) -> None:
        field = stored_fields(folder)[0]
        self._size, self._last = (2 * field.params.half_x, 2 * field.params.half_y), field.shapes()
        end = int(field.statistics()["steps"])
        kept = sorted(folder.glob("scenes/*.npz"))
        self._files = [path for path in kept if path.stem.isdecimal() and int(path.stem) < end]
        self.times = [*(int(path.stem) / RATE for path in self._files), end / RATE]
        self.layout = cell_scene(self._last, self._size).layout
        self.paths: dict[str, Columns] = {}
        self.meshed: list[str] = []

    def _index(self, time: float) -> int:
        return max(bisect_right(self.times, time + 1e-6) - 1, 0)

    def scene_at(self, time: float) -> Scene:
        for path in self._files[self._index(time) :][:1]:
            with explaining_damage(path):
                return cell_scene(CellShapes(**read_state(path)), self._size)
        return cell_scene(self._last, self._size)

    def caption(self, time: float) -> str:
        return f"step {round(self.times[self._index(time)] * RATE):,}"
