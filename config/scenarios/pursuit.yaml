format: 1
label: An evolved predator chases prey that evolved to escape it
duration: 30
world:
  size: [2.5, 2.5]
  rules:
    - {type: catch, hunters: predator, prey: prey}
agents:
  - name: predator
    body: khepera
    colour: [0.8, 0.15, 0.1]
    controller: {type: ctrnn, max_speed: 0.35, genome: predator}
    sensors:
      sight: {type: neighbours, groups: [prey], range: 3.5}
  - name: prey
    body: khepera
    controller: {type: ctrnn, max_speed: 0.4, genome: prey}
    sensors:
      sight: {type: neighbours, groups: [predator], range: 0.8}
evolution:
  agent: predator
  opponent: prey
  algorithm: cma
  generations: 150
  population: 48
  trials: 12
  validation_trials: 100
  lifetime: 30
  fitness: ../fitness/pursuit.py:hunt
  opponent_fitness: ../fitness/pursuit.py:escape
