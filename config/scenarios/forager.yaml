format: 1
label: An evolved Khepera looks for fruit among poison
duration: 120
world:
  size: [4, 4]
  items:
    - {kind: fruit, count: 15}
    - {kind: poison, count: 30}
agents:
  - name: khepera
    body: khepera
    controller: {type: neuromodulated, genome: forager}
    sensors:
      eye: {edges: true}
