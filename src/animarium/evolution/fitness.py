"""A fitness function is a user's function from the outcome of a life to a number."""

import math
import sys
from collections.abc import Callable
from numbers import Real
from types import ModuleType

from animarium.core.errors import InputError, StageError, brief, unknown
from animarium.evolution.trials import LifeResults
from animarium.scenario.evolution import FitnessFunction


def load_fitness(own: FitnessFunction, key: str) -> Callable[[LifeResults], float]:
    module = sys.modules["_animarium_fitness"] = ModuleType("_animarium_fitness")
    try:
        exec(compile(own.file.text, own.file.name, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        problem = f"{type(error).__name__}: {error}"
        raise InputError(f"{key}: {own.file.name}: {problem}") from None
    functions = {name: value for name, value in vars(module).items() if callable(value)}
    if own.function not in functions:
        problem = unknown("function", own.function, functions)
        raise InputError(f"{key}: {own.file.name}: {problem}")
    name = f"the fitness function {own.file.name}:{own.function}"

    def checked(life: LifeResults) -> float:
        try:
            value = functions[own.function](life)
        except (Exception, SystemExit) as error:
            raise StageError(name, error) from None
        if not (isinstance(value, Real) and math.isfinite(value)):
            shown = {k: v for k, v in life.items() if k not in ("group", "agents")}
            raise StageError(f"{name} returned {brief(value)}, not a finite number, for {shown}")
        return float(value)

    return checked
