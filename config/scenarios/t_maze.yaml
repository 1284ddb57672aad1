format: 1
label: A Khepera learns which arm of a maze holds the large reward, and then that it has moved
camera: top
duration: 60
world:
  physics: planar   # its brain slides along the walls, where PyBullet's friction would hold it
  size: [1.2, 0.8]
  kinds: {large: {colour: [0.95, 0.7, 0.1]}, small: {colour: [0.95, 0.7, 0.1]}}
  obstacles:
    - {at: [-0.39, -0.18], size: [0.42, 0.44, 0.1]}
    - {at: [0.39, -0.18], size: [0.42, 0.44, 0.1]}
  items: [{kind: large, at: [-0.5, 0.22]}, {kind: small, at: [0.5, 0.22]}]
  rules: [{type: swap, kinds: [large, small], chance: 0.5, at: 30, spread: 10}]
agents:
  - name: khepera
    body: khepera
    pose: [0, -0.28, 1.5708]
    controller: {type: neuromodulated, genome: t_maze, learning_gain: 30, reflex_gap: 0}
    sensors:
      eye: null
      energy: null
      maze:
        type: maze
        rewards: {large: 1, small: 0.2}
        turns: [[0, 0.22]]
        reach: 0.18
        pause: 0.2
        patience: 6
evolution:
  fitness: ../fitness/meals.py:large_less_small
  lifetime: 60
  generations: 150
  trials: 3
  genes: 80
