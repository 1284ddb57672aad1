"""This panel downloads and uploads documents and results."""

import base64
import io
import json
import tempfile
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import viser

from animarium.core.errors import InputError
from animarium.lab.page.request_queue import RequestQueue
from animarium.lab.uploads import load_file
from animarium.lab.view.canvas import View
from animarium.viz.live_world import LiveWorld


def _zipped(folder: Path, paths: list[Path]) -> bytes:
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for path in paths:
            archive.write(path, path.relative_to(folder))
    return content.getvalue()


class Files:
    def __init__(
        self, client: viser.ClientHandle, queue: RequestQueue, world: LiveWorld, view: View
    ) -> None:
        self._client, self._queue, self._world, self._view = client, queue, world, view
        gui = client.gui
        for what in ("simulation", "environment"):
            queue.on_click(gui.add_button(f"Save the {what}"), partial(self._save, what, what))
        queue.on_click(gui.add_button("Save the selected creature"), self._save_creature)
        upload = gui.add_upload_button(
            "Load a file", hint="Any of those three, a scenario, or a genome for a creature"
        )
        upload.on_upload(lambda _: queue.later(partial(self._load, upload.value)))
        gui.add_divider()
        queue.on_click(gui.add_button("Download plots"), partial(self._results, "plots"))
        queue.on_click(gui.add_button("Download CSV files"), partial(self._results, "tables"))

    def _send(self, name: str, content: bytes) -> None:
        self._client.send_file_download(name, content, save_immediately=True)

    def _save(self, what: str, name: str) -> None:
        self._send(f"{name}.json", self._world.send("save", what).encode())

    def _save_creature(self) -> None:
        if not (name := self._view.selected):
            raise InputError("first select a creature")
        self._save(json.dumps({"agent": name}), name)

    def _load(self, file: viser.UploadedFile) -> None:
        done = load_file(self._world, file.name, file.content, self._view.selected)
        self._queue.tell("Loaded", done, False)

    def _results(self, what: str) -> None:
        from animarium.viz.plots.folder import plot  # matplotlib would swell every student's world

        with tempfile.TemporaryDirectory() as name:
            zipped = base64.b64decode(self._world.send("save", "results"))
            ZipFile(io.BytesIO(zipped)).extractall(name)
            paths = plot(name) if what == "plots" else sorted(Path(name).rglob("*.csv"))
            if len(paths) == 1:
                self._send(paths[0].name, paths[0].read_bytes())
            else:
                self._send(f"{what}.zip", _zipped(Path(name), paths))
