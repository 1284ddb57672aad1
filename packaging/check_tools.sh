#!/bin/sh
# Names whatever the pip install would stumble over. The argument is the Python to use.
python=$1
missing=""
need() { missing="$missing\n  $1"; }

[ "$(uname -sm)" = "Linux x86_64" ] ||
  need "Linux on x86-64, for the ROS 2 wheels; elsewhere use pip or colcon (docs/install.md)"
command -v cc >/dev/null || need "a C compiler, cc (Debian, Ubuntu: build-essential)"
command -v c++ >/dev/null || need "a C++ compiler, c++ (Debian, Ubuntu: build-essential)"
if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
  need "Python 3.11 or 3.12; choose one with: make PYTHON=/path/to/python"
else
  "$python" -c 'import ensurepip' 2>/dev/null || need "the venv module of $python (python3-venv)"
  [ -f "$("$python" -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h" ] ||
    need "the headers of $python (python3-dev)"
fi

[ -z "$missing" ] || { printf "Animarium needs:%b\n" "$missing" >&2; exit 1; }
