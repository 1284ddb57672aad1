format: 1
label: One of two colours is poison, by chance, and in mid-life they change places
duration: 150
world:
  size: [4, 4]
  items: [{kind: fruit, count: 20}, {kind: poison, count: 20}]
  rules: [{type: swap, kinds: [fruit, poison], chance: 0.5, at: 75}]
agents:
  - name: khepera
    body: khepera
    controller: {type: neuromodulated, genome: reversal}
    sensors:
      eye: {type: eye, edges: true}
      energy: {type: energy, effects: {fruit: {gain: 3000}, poison: {gain: -3000}}}
evolution:
  fitness: ../fitness/meals.py:good_less_bad
  lifetime: 150
  generations: 45
  trials: 6
