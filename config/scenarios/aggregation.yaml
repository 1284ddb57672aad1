format: 1
label: Twelve clones of one evolved brain gather, though each sees only its neighbours
duration: 60
world:
  size: [3, 3]
agents:
  - name: bot
    count: 12
    body: khepera
    controller: {type: mlp, hidden: [4], max_speed: 0.3, genome: aggregation}
    sensors:
      others: {type: neighbours, groups: [bot], sectors: 4, range: 1.2}
evolution:
  algorithm: cma
  generations: 120
  population: 24
  trials: 6
  validation_trials: 30
  lifetime: 60
  fitness: ../fitness/aggregation.py:togetherness
