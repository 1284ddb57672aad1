PYTHON ?= $(firstword $(foreach name,python3.11 python3.12 python3,\
            $(shell $(name) -c 'import sys; print(sys.executable)' 2>/dev/null)))
BIN := .venv/bin
INSTALLED := .venv/.installed
ROS_TOOLS := .venv/.ros-tools
BUILD_INPUTS := pyproject.toml setup.py CMakeLists.txt package.xml requirements.txt constraints.txt \
                $(wildcard msg/* srv/* launch/*.py) \
                $(addprefix packaging/,ament_build.py node requirements-build.txt requirements-ros.txt \
                  wheel_includes.cmake)

.PHONY: demo lab test quick test-system setup ros-tools lint bench studies

demo: $(INSTALLED)
	$(BIN)/animarium run forager

lab: $(INSTALLED)
	$(BIN)/animarium lab

test: $(INSTALLED)
	$(BIN)/pytest --numprocesses=2 --dist=worksteal -m "not system"

test-system: $(INSTALLED)
	$(BIN)/pytest --numprocesses=2 --dist=worksteal -m system

quick: $(INSTALLED)
	$(BIN)/pytest --numprocesses=2 --dist=worksteal -m "not slow and not ros"

setup: $(INSTALLED)

ros-tools: $(ROS_TOOLS)

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(INSTALLED)
	$(BIN)/python bench/run.py

# The folder is named after the code, so a second call resumes, and one after a change starts afresh.
STUDIES ?= runs/studies-$(shell git ls-files src config urdf | git hash-object --stdin-paths | cksum | cut -d' ' -f1)

studies: $(INSTALLED)
	for name in $$($(BIN)/python -c 'from animarium.studies import NAMES; print(*NAMES)'); do \
		$(BIN)/animarium study $$name --out $(STUDIES)/$$name --resume || exit; done
	$(BIN)/python -m animarium.studies.pages $(STUDIES) docs

$(INSTALLED): $(BUILD_INPUTS)
	@sh packaging/check_tools.sh "$(PYTHON)"
	$(PYTHON) -m venv .venv
	@echo "Installing Animarium and ROS 2 into .venv; this takes a few minutes."
	env -u PYTHONPATH $(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

$(ROS_TOOLS): packaging/ros_tools.py | $(INSTALLED)
	env -u PYTHONPATH $(BIN)/python packaging/ros_tools.py
	touch $@
