format: 1
label: A forager, an animat, Roger, a worm and a human share one world
duration: 30
world:
  size: [7, 6]
  items:
    - {kind: fruit, count: 30}
    - {kind: poison, count: 15}
    - {kind: food, count: 8}
    - {kind: water, count: 6}
    - {kind: grass, count: 4}
  objects:
    - {at: [-0.7, 0.6]}
    - {at: [-2.4, 1.1]}
    - {at: [-1.8, -0.6]}
  terrain:
    - {kind: stairs, at: [2.1, 1.2], size: [1.8, 0.6], rise: [0.05, 0.1]}
    - {kind: bar, at: [0, -1.9], size: [0.06, 1.2], height: [1.3, 1.46]}
agents:
  - name: roger
    body: crab
    pose: [-1.5, 0.5, 0]
    controller: {type: crab}
  - name: khepera
    body: khepera
    pose: [-1.5, 2.3, 0]
    controller: {type: neuromodulated}
  - name: animat
    body: khepera
    pose: [1.5, 2.3, 0]
    colour: [0.8, 0.15, 0.2]
    controller: {type: beca}
  - name: worm
    body: worm
    pose: [0.6, 1.2, 0]
    controller: {type: worm, goal: 1.8}
  - name: human
    body: humanoid
    pose: [-2.8, -1.9, 0]
    controller: {type: human, goals: [[5, 0], [4.6, 1.7]]}
