format: 1
label: Tetrahedra that copy their own Books fill a field, and mutate
camera: close
duration: 150
world:
  physics: cells
  size: [18, 18]
  cells:
    # Where cells are crowded and slow to starve, it pays to have more bonds than a neighbour.
    sunlight: 8
    death_energy: 0.2
    least_endowment: 1
    founders:
      - {name: tetrahedra, book: tetrahedron, count: 300}
evolution:
  generations: 10
