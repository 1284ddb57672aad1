format: 1
label: A worm climbs five uneven steps
camera: side
duration: 40
world:
  size: [3.4, 1.4]
  terrain:
    - {kind: stairs, at: [0.3, 0], size: [1.8, 0.8], steps: 5, rise: [0.05, 0.1]}
agents:
  - name: worm
    body: worm
    pose: [-1.2, 0, 0]
    controller: {type: worm, goal: 1.8}
