# animarium evolve forager.yaml --out runs/mlp
format: 1
label: A multilayer perceptron in the forager's world
duration: 120
world:
  size: [4, 4]
  items:
    - {kind: fruit, count: 15}
    - {kind: poison, count: 30}
agents:
  - name: khepera
    body: khepera
    controller: {type: mlp, hidden: [8]}
    sensors:
      eye: {type: eye}
      energy: {type: energy}
evolution:
  algorithm: cma
