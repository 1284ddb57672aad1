format: 1
label: A thirsty, somewhat hungry animat decides what to do first
camera: overview
seed: 0
duration: 120.0
world:
  size: [4.0, 4.0]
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
  items:
  - kind: food
    count: 1
    at: [-0.7, -1.0]
    magnitude: 1.0
  - kind: food
    count: 1
    at: [0.1, -0.4]
    magnitude: 1.0
  - kind: water
    count: 1
    at: [0.8, 0.3]
    magnitude: 1.0
  obstacles: []
  cells: null
  terrain: []
  objects: []
  wall_height: 0.2
  wall_shades: [0.85, 0.95, 0.9, 1.0]
  rules: []
agents:
- name: animat
  label: ''
  count: null
  body: inputs/khepera.urdf
  pose: [-1.3, -0.8, 0.0]
  colour: null
  trace: true
  record: [medium]
  controller:
    type: beca
    rate: 10
    lambda: 0.1
    alpha: 0.8
    beta: 0.01
    gamma: 0.0
    kappa: 0.25
    mu: 0.005
    phi: 1.0
    rho: 0.1
    speed: 0.3
    turn_rate: 3.0
    kind: prey
    columns:
      runaway:
        stimuli: [predator, blob]
        needs: [safety]
        motor: runaway
        salience: 4.0
        priority: 1.0
      approach_food:
        stimuli: [food]
        needs: [hunger]
        motor: approach
        salience: 1.0
        priority: 1.0
      eat:
        stimuli: [food/near]
        needs: [hunger, hunger+thirst]
        motor: consume
        salience: 1.0
        priority: 4.0
      approach_water:
        stimuli: [water]
        needs: [thirst]
        motor: approach
        salience: 1.0
        priority: 1.0
      drink:
        stimuli: [water/near]
        needs: [thirst, hunger+thirst]
        motor: consume
        salience: 1.0
        priority: 4.0
      approach_grass:
        stimuli: [grass]
        needs: [fatigue]
        motor: approach
        salience: 1.0
        priority: 1.0
      rest:
        stimuli: [grass/near]
        needs: [fatigue]
        motor: consume
        salience: 1.0
        priority: 4.0
      approach_food_and_water:
        stimuli: [food+water]
        needs: [hunger+thirst]
        motor: approach
        salience: 2.5
        priority: 1.0
    cues: [red, yellow]
  sensors:
    sight:
      type: sight
      rate: 10
      kinds: [predator, blob, food, water, grass, red, yellow]
      radius: 1.2
    medium:
      type: medium
      rate: 10
      kind: prey
      immortal: false
      strength: 1.0
      lucidity: 1.0
      needs:
        hunger:
          level: 0.5
          growth: 0.0015
          relieved_by: {food: 1.0}
        thirst:
          level: 0.7
          growth: 0.0015
          relieved_by: {water: 1.0}
        fatigue:
          level: 0.1
          growth: 0.0015
          relieved_by: {grass: 1.0}
        safety:
          level: 0.8
          growth: 0.0
          relieved_by: {}
      distress: 0.9
      decline: 0.02
      recovery: 0.01
      intake: 0.1
      bite: 0.4
      reach: 0.03
      bite_reach: 0.12
    proximity: {type: proximity, rate: 10, rays: 8, range: 0.25, noise: 0.0}
  perception: {type: beca, rate: 10}
  servo: {type: wheels, rate: 10, noise: 0.0}
  ros:
    prefix: true
    map_to_odom: true
    topics: {}
    odometry: {source: ideal, noise: 0.0}
evolution:
  agent: null
  opponent: null
  algorithm: ga
  sigma: 0.5
  mutation_sigma: 0.2
  generations: 100
  population: 100
  genes: 100
  crossover: 0.6
  mutation: 0.006
  elites: 20
  trials: 5
  shared_layouts: true
  lifetime: 300.0
  physics: planar
  finalists: 10
  validation_trials: 10
  test_trials: 100
  fitness: null
  parameters: {}
  start_from: null
  opponent_fitness: null
  opponent_parameters: {}
  opponent_start_from: null
