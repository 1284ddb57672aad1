format: 1
label: Roger-the-Crab maps his room, and weighs what he can reach
camera: follow:roger
duration: 90
world:
  objects:
    - {count: 2, shape: circle, size: 0.16, shade: 0.3, mass: 0.2, in_view: true}
    - {count: 2, shape: square, size: 0.14, shade: 0.55, mass: 0.4, in_view: true}
    - {count: 2, shape: triangle, size: 0.2, shade: 0.42, mass: 0.1, in_view: true}
    - {count: 6, in_view: true}
agents:
  - name: roger
    body: crab
    controller: {type: crab}
