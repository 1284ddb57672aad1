"""Evolve the forager's network with pycma: `python with_pycma.py [GENERATIONS]`."""

import sys

import cma

from animarium import api

generations = int(sys.argv[1]) if sys.argv[1:] else 100

with api.Evaluator("forager.yaml", seed=1) as evaluate:
    options = {"popsize": 100, "seed": 1, "verb_log": 0}
    search = cma.CMAEvolutionStrategy([0] * evaluate.size, 0.5, options)
    for _ in range(generations):
        vectors = search.ask()
        search.tell(vectors, (-evaluate(vectors)).tolist())  # pycma minimises
        search.disp(10)
    print(evaluate.test(search.mean))
    print("Wrote", evaluate.save(search.mean, "brain.json"))
