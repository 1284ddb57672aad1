"""This panel downloads and uploads documents, which can make the world open no file."""

import base64
import io
import json
import tempfile
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import viser

from animarium.core import limits
from animarium.core.documents import decode_text, parse_json, parse_yaml
from animarium.core.errors import InputError
from animarium.lab.request_queue import RequestQueue
from animarium.lab.view import View
from animarium.ros.client import RemoteWorld
from animarium.viz.plots.folder import plot


def _zipped(folder: Path, paths: list[Path]) -> bytes:
    with ZipFile(content := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for path in paths:
            archive.write(path, path.relative_to(folder))
    return content.getvalue()


class Files:
    def __init__(
        self, gui: viser.GuiApi, queue: RequestQueue, world: RemoteWorld, view: View
    ) -> None:
        self._queue, self._world, self._view = queue, world, view
        queue.button("Save the simulation", lambda client: self._save(client, "simulation"))
        queue.button("Save the environment", lambda client: self._save(client, "environment"))
        queue.button("Save the selected creature", self._save_creature)
        upload = gui.add_upload_button("Load a file", hint="Any of those three, or a scenario")
        upload.on_upload(lambda _: queue.later(partial(self._load, upload.value)))
        gui.add_divider()
        queue.button("Download plots", lambda client: self._results(client, "plots"))
        queue.button("Download CSV files", lambda client: self._results(client, "tables"))

    def _save(self, client: viser.ClientHandle, what: str, name: str | None = None) -> None:
        saved = self._world.send("save", what).encode()
        client.send_file_download(f"{name or what}.json", saved, save_immediately=True)

    def _save_creature(self, client: viser.ClientHandle) -> None:
        if not (name := self._view.selected):
            raise InputError("first select a creature")
        self._save(client, json.dumps({"agent": name}), name)

    def _load(self, file: viser.UploadedFile) -> None:
        text = decode_text(file.content, file.name, limits.FILE_BYTES)
        if not file.name.lower().endswith(".json"):
            document = {"scenario": parse_yaml(text, file.name)}
        elif (
            isinstance(document := parse_json(text, file.name), dict)
            and document.get("saved") == "agent"
        ):
            document = self._beside_the_others(document)
        self._world.send("load", json.dumps(document, default=str))
        self._queue.tell("Loaded", file.name)

    def _beside_the_others(self, creature: dict[str, Any]) -> dict[str, Any]:
        """Return a saved agent's text. If its name is taken, it comes as a twin, somewhere else."""
        taken, name = self._world.reader.scene.layout.agents, str(creature.get("name"))
        if name not in taken:
            return creature
        twin = next(twin for n in count(2) if (twin := f"{name}_{n}") not in taken)
        return creature | {"name": twin, "pose": "random"}

    def _results(self, client: viser.ClientHandle, what: str) -> None:
        with tempfile.TemporaryDirectory() as name:
            ZipFile(io.BytesIO(base64.b64decode(self._world.send("save", "results")))).extractall(
                name
            )
            paths = plot(name) if what == "plots" else sorted(Path(name).rglob("*.csv"))
            if len(paths) == 1:
                client.send_file_download(
                    paths[0].name, paths[0].read_bytes(), save_immediately=True
                )
            else:
                client.send_file_download(
                    f"{what}.zip", _zipped(Path(name), paths), save_immediately=True
                )
