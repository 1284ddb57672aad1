format: 1
label: An evolved predator chases prey that evolved to escape it
seed: 0
duration: 30.0
world:
  size: [2.5, 2.5]
  boundary: walls
  physics: bullet
  rate: 240
  kinds:
    fruit:
      colour: [0.2, 0.68, 0.28]
      radius: 0.03
      flat: false
      respawn: true
    poison:
      colour: [0.72, 0.16, 0.52]
      radius: 0.03
      flat: false
      respawn: true
    food:
      colour: [0.3, 0.75, 0.2]
      radius: 0.06
      flat: false
      respawn: false
    water:
      colour: [0.2, 0.5, 0.9]
      radius: 0.1
      flat: true
      respawn: false
    grass:
      colour: [0.55, 0.7, 0.35]
      radius: 0.12
      flat: true
      respawn: false
    blob:
      colour: [0.1, 0.1, 0.1]
      radius: 0.08
      flat: false
      respawn: false
    red:
      colour: [0.9, 0.15, 0.15]
      radius: 0.08
      flat: true
      respawn: false
    yellow:
      colour: [0.95, 0.8, 0.1]
      radius: 0.08
      flat: true
      respawn: false
  items: []
  obstacles: []
  cells: null
  terrain: []
  objects: []
  wall_shades: [0.85, 0.95, 0.9, 1.0]
  rules:
  - {type: catch, rate: 10, hunters: predator, prey: prey, reach: 0.01}
agents:
- name: predator
  label: ''
  count: null
  body: inputs/khepera.urdf
  pose: [0.0, 0.0, 0.0]
  colour: [0.8, 0.15, 0.1]
  trace: true
  controller:
    type: ctrnn
    rate: 10
    genome: inputs/predator.json
    max_speed: 0.35
    max_turn: 3.0
    actions: []
    hidden: 4
    gain: 4.0
    time_constants: [0.1, 2.0]
  sensors:
    proximity: {type: proximity, rate: 10, rays: 8, range: 0.25, noise: 0.0}
    sight:
      type: neighbours
      rate: 10
      groups: [prey]
      sectors: 8
      range: 3.5
      noise: 0.0
  perception: {type: scaled, rate: 10}
  servo: {type: wheels, rate: 10, noise: 0.0}
- name: prey
  label: ''
  count: null
  body: inputs/khepera.urdf
  pose: random
  colour: null
  trace: true
  controller:
    type: ctrnn
    rate: 10
    genome: inputs/prey.json
    max_speed: 0.4
    max_turn: 3.0
    actions: []
    hidden: 4
    gain: 4.0
    time_constants: [0.1, 2.0]
  sensors:
    proximity: {type: proximity, rate: 10, rays: 8, range: 0.25, noise: 0.0}
    sight:
      type: neighbours
      rate: 10
      groups: [predator]
      sectors: 8
      range: 0.8
      noise: 0.0
  perception: {type: scaled, rate: 10}
  servo: {type: wheels, rate: 10, noise: 0.0}
evolution:
  agent: predator
  opponent: prey
  algorithm: ga
  sigma: 0.5
  mutation_sigma: 0.2
  generations: 2
  population: 6
  genes: 100
  crossover: 0.6
  mutation: 0.006
  elites: 1
  trials: 1
  shared_layouts: true
  lifetime: 2.0
  physics: planar
  finalists: 2
  validation_trials: 1
  test_trials: 1
  fitness: {file: inputs/pursuit.py, function: hunt}
  parameters: {}
  start_from: null
  opponent_fitness: {file: inputs/pursuit.py, function: escape}
  opponent_parameters: {}
  opponent_start_from: null
