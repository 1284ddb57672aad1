"""This module reads a URDF's XML, and expands it if it is xacro."""

import json
import os
import re
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from animarium.core import limits
from animarium.robot.importing.packages import find_packages, no_package

_RUN_XACRO = """import json, sys, xacro
try:
    xacro.init_stacks(sys.argv[1])
    with open(sys.argv[1], "rb") as file:
        xacro.process_doc(document := xacro.parse(file), json.loads(sys.argv[2]))
    sys.stdout.buffer.write(document.toxml("utf-8"))
except Exception as error:
    print(error)
    sys.exit(1)"""


def parse_xml(content: bytes) -> Element:
    """Parse with no regard to namespaces, since old files use prefixes that they never declare."""
    parser, builder = expat.ParserCreate(), TreeBuilder()
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    try:
        parser.Parse(content.lstrip(), True)
    except (expat.ExpatError, LookupError) as error:
        raise ValueError(str(error)) from None
    return builder.close()


def is_xacro(document: Element) -> bool:
    """Return whether it has a xacro tag, or an expression outside Gazebo's elements."""
    if any(element.tag.startswith("xacro:") for element in document.iter()):
        return True
    own = (element for part in document if part.tag != "gazebo" for element in part.iter())
    values = (value for element in own for value in element.attrib.values())
    return any(re.search(r"\$[{(]", value) for value in values)


def expanded(path: Path, arguments: Mapping[str, str], prefix: Path) -> bytes:
    """Expand a xacro file. A missing package is an error only if a file is read from it."""
    # xacro takes no package paths: `$(find ...)` asks only the ament index on AMENT_PREFIX_PATH.
    # So, as xacro's own CMake macro does, run it in a child process with an index of links.
    markers = prefix / "share/ament_index/resource_index/packages"
    markers.mkdir(parents=True)

    def add_package(name: str, folder: Path) -> None:
        with suppress(FileExistsError):
            (prefix / "share" / name).symlink_to(folder.absolute())
        (markers / name).touch()

    for name, folder in find_packages(path.parent).items():
        add_package(name, folder)
    command = [sys.executable, "-P", "-c", _RUN_XACRO, str(path), json.dumps(dict(arguments))]
    environment = os.environ | {"AMENT_PREFIX_PATH": str(prefix), "PYTHONUTF8": "1"}
    missing: list[str] = []
    while True:
        child = _run(command, environment)
        if child.returncode == 0:
            return child.stdout
        error = (
            child.stdout.decode(errors="replace").strip()
            or f"it ended with status {child.returncode}"
        )
        if (found := re.search(r"package '(\w+)' not found", error)) and found[1] not in missing:
            missing.append(found[1])
            add_package(found[1], markers)  # any folder that holds no robot's files will do
        elif wanted := [name for name in missing if f"/share/{name}/" in error]:
            raise no_package(wanted[0])
        else:
            raise ValueError(f"xacro: {error}")


def _run(command: list[str], environment: dict[str, str]) -> "subprocess.CompletedProcess[bytes]":
    seconds = limits.XACRO_SECONDS
    try:
        child = subprocess.run(command, env=environment, stdout=subprocess.PIPE, timeout=seconds)
    except subprocess.TimeoutExpired:
        raise ValueError(f"xacro did not finish in {seconds} s; does a macro multiply?") from None
    if len(child.stdout) > limits.FILE_BYTES:
        raise ValueError(f"xacro expands it past the limit of {limits.FILE_BYTES // 2**20} MiB")
    return child
