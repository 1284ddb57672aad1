"""Each study repeats a paper's experiments, as a module with `conduct(Study) -> Findings`."""

NAMES = (
    "forager",
    "plasticity",
    "beca",
    "smell",
    "crab",
    "worm",
    "human",
    "crawler",
    "cells",
    "hardware",
)
