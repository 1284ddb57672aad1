format: 1
label: Two species follow their noses into flocks
duration: 180
world:
  size: [6, 6]
  kinds:
    food: {respawn: true}
  items:
    - {kind: food, count: 16, magnitude: 0.5}
agents:
  - name: ruby
    count: 10
    body: khepera
    colour: [0.8, 0.15, 0.2]
    controller: &mind
      type: smell
      energy: 3
      grouping: 10
      spacing: 20
      caution: 1.5
      crowded_within: 0.5
      longing_at: 1.5
      veer_degrees: 15
      least_pace: 0.45
    sensors:
      proximity: &feelers {type: proximity, range: 0.35}
      drives: &needs {species: ruby, upkeep: 0.005, company: 0.25, personal_space: 0.24}
  - name: sapphire
    count: 10
    body: khepera
    colour: [0.15, 0.3, 0.85]
    controller: *mind
    sensors:
      proximity: *feelers
      drives: {<<: *needs, species: sapphire}
