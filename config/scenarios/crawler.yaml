format: 1
label: A four-legged body walks by a network that evolved from random weights
camera: follow:crawler
duration: 20
world:
  size: [16, 8]
agents:
  - name: crawler
    body: crawler
    controller: {type: ctrnn, hidden: 0, time_constants: [0.1, 0.5], genome: crawler}
    sensors:
      proximity: null
      attitude: {type: attitude}
evolution:
  algorithm: cma
  sigma: 0.25
  generations: 30
  population: 16
  trials: 1
  lifetime: 10
  finalists: 3
  validation_trials: 1
  test_trials: 1
  fitness: ../fitness/travel.py:eastward
