format: 1
label: A network of one layer forages in the wind
world:
  size: [3, 3]
  items:
    - {kind: fruit, count: 12}
    - {kind: poison, count: 12}
  rules:
    - {type: "windy:Wind"}
agents:
  - name: forager
    body: khepera
    controller: {type: "windy:Leaky"}
    sensors: {eye: {type: eye}, energy: {type: energy}}
evolution:
  algorithm: cma
  fitness: windy.py:meals
  generations: 40
  population: 40
  lifetime: 40
