PYTHON ?= $(firstword $(foreach name,python3.11 python3.12 python3,\
            $(shell $(name) -c 'import sys; print(sys.executable)' 2>/dev/null)))
BIN := .venv/bin
INSTALLED := .venv/.installed
ROS_TOOLS := .venv/.ros-tools
BUILD_INPUTS := pyproject.toml setup.py CMakeLists.txt package.xml requirements.txt constraints.txt \
                $(wildcard msg/* srv/* launch/*.py) \
                $(addprefix packaging/,ament_build.py node requirements-ros.txt wheel_includes.cmake)

.PHONY: demo lab test quick setup ros-tools lint bench studies

demo: $(INSTALLED)
	$(BIN)/animarium run forager

lab: $(INSTALLED)
	$(BIN)/animarium lab

test: $(INSTALLED)
	$(BIN)/pytest --numprocesses=2 --dist=worksteal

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

studies: $(INSTALLED)
	out=runs/studies-$$(date +%Y%m%d-%H%M%S); \
	for name in forager beca smell crab worm human cells hardware; do \
		$(BIN)/animarium study $$name --out $$out/$$name || exit; done

$(INSTALLED): $(BUILD_INPUTS)
	@sh packaging/check_tools.sh "$(PYTHON)"
	$(PYTHON) -m venv .venv
	@echo "Installing Animarium and ROS 2 into .venv; this takes a few minutes."
	env -u PYTHONPATH $(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@

$(ROS_TOOLS): packaging/ros_tools.py | $(INSTALLED)
	env -u PYTHONPATH $(BIN)/python packaging/ros_tools.py
	touch $@
