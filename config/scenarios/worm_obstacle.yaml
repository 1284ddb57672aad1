format: 1
label: A worm climbs over what is in its way
camera: side
duration: 36
world:
  size: [3.4, 1.4]
  terrain:
    - {kind: block, at: [[-0.4, -0.2], 0], size: [0.3, 1.2], height: [0.1, 0.2]}
agents:
  - name: worm
    body: worm
    pose: [-1.2, 0, 0]
    controller: {type: worm, goal: 1.7}
evolution:
  generations: 8
  population: 10
  mutation: 0.05
  trials: 1
  lifetime: 15
  finalists: 3
  validation_trials: 2
  test_trials: 4
  fitness: ../fitness/travel.py:eastward
  parameters: {speed: [0.1, 1.0], step: [0.1, 0.35]}
