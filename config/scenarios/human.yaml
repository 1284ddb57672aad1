format: 1
label: A human ducks a bar, steps over a hurdle, rounds a pillar and runs home
camera: follow:human
duration: 30
world:
  size: [13, 6]
  terrain:
    - {kind: bar, at: [[-3, -2.4], -1.5], size: [0.06, 1.8], height: [1.3, 1.46]}
    - {kind: block, at: [[0, 0.8], -1.5], size: [0.1, 1.8], height: [0.1, 0.2]}
    - {kind: block, at: [[3.9, 4.3], 0.3], size: [0.4, 0.4], height: 1.8}
agents:
  - name: human
    body: humanoid
    pose: [-5.5, -1.5, 0]
    controller: {type: human, goals: [[8.3, 0], [9.8, 3.4], [0.5, 3.4]]}
