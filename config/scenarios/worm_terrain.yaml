format: 1
label: A branched worm crosses peaks and valleys
camera: follow:worm
duration: 70
world:
  size: [3.4, 1.4]
  terrain:
    - {kind: hills, at: [0.1, 0], size: [2, 1.2], relief: [0.1, 0.15]}
agents:
  - name: worm
    body: worm_branched
    pose: [-1.2, 0, 0]
    controller: {type: worm, effectors: [left_head, right_head, tail], goal: 2.3}
