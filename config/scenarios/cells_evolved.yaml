format: 1
label: Branching bodies, which took 14 million steps to evolve, fill a field
camera: close
duration: 60
world:
  physics: cells
  size: [7, 7]
  cells:
    population: 600
    sunlight: 8
    death_energy: 0.2
    least_endowment: 1
    founders:
      - {name: thickets, book: thicket, count: 5}
evolution:
  generations: 10
