# What the lab offers. Its lesson page follows these presets.
creatures:
  prey: {body: khepera, controller: {type: beca, kind: prey}}
  predator: {body: khepera, colour: &red [0.8, 0.15, 0.1], controller: {type: beca, kind: predator}}
  forager: {body: khepera, controller: {type: neuromodulated}}
  ruby: {body: khepera, colour: [0.8, 0.15, 0.2], controller: {type: smell}}
  sapphire: {body: khepera, colour: [0.15, 0.3, 0.85], controller: {type: smell},
             sensors: {drives: {species: sapphire}}}
  crab: {body: crab, controller: {type: crab}}
  worm: {body: worm, controller: {type: worm}}
  human: {body: humanoid, controller: {type: human}}

verbs: {water: drank, grass: rested on}

diagrams:
  blackboard:
    columns: [Cognitive node, Motivational node]
    levels:
      actions: [0, 0, Actions]
      potential_actions: [0, 1, Potential Actions]
      drive_perception_congruents: [0, 2, Drive/Perception Congruents]
      consummatory_preferents: [0, 3, Consummatory Preferents]
      perceptual_persistents: [0, 4, Perceptual Persistents]
      external_perceptions: [0, 5, External Perceptions]
      drive: [1, 2, Drive]
      intero_extero_drive_congruents: [1, 3, Intero/Extero/Drive Congruents]
      received_perceptions: [1, 4, External Perceptions]
      internal_perceptions: [1, 5, Internal Perceptions]
    arrows:
      - [external_perceptions, perceptual_persistents]
      - [perceptual_persistents, received_perceptions]
      - [perceptual_persistents, drive_perception_congruents]
      - [received_perceptions, intero_extero_drive_congruents]
      - [internal_perceptions, intero_extero_drive_congruents]
      - [intero_extero_drive_congruents, drive]
      - [drive, consummatory_preferents]
      - [consummatory_preferents, drive_perception_congruents]
      - [drive_perception_congruents, potential_actions]
      - [potential_actions, actions]

presets:
  "1. Motivated": &motivated
    watch_for: It eats only a little, explores, and drinks when it finds the water.
    scenario: beca
    speed: 2
    seconds: 90
    select: animat
  "2. Opportunist (alpha 0)":
    <<: *motivated
    watch_for: It eats its fill and never explores, so it finds water only by chance.
    set: {agents.animat.controller.alpha: 0}
  "3. Unaware (phi 0)":
    <<: *motivated
    watch_for: No need reaches its behaviour. It wanders past food until it dies.
    set: {agents.animat.controller.phi: 0}
    speed: 4
    seconds: 190
  "4. Reactive (gamma 0.1)":
    <<: *motivated
    watch_for: It uses up whatever it sees, needed or not.
    set: {agents.animat.controller.gamma: 0.1}
    speed: 3
    seconds: 180
  "5. A prey meets a predator": &training
    watch_for: It passes the red spot, then meets a sated predator. A coupling from red to safety grows.
    scenario:
      world: &rooms
        size: [3.8, 2]
        items: [{kind: red, at: [-0.15, 0.6]}]
        obstacles: [{at: [0, 0.625], size: [0.1, 0.75, 0.2]}, {at: [0, -0.625], size: [0.1, 0.75, 0.2]}]
      agents:
        - name: prey
          body: khepera
          pose: &start [-0.9, 0, 0]
          controller: {type: beca, lambda: 1}
          sensors: {medium: {needs: {thirst: {level: 0.5}}}}
        - &predator
          name: predator
          body: khepera
          colour: *red
          pose: [1.6, -0.3, 1.57]
          controller: {type: beca, kind: predator}
          sensors: {medium: {needs: {hunger: &none {level: 0, growth: 0}, thirst: *none, fatigue: *none}}}
    seconds: 20
    select: prey
  "6. The same, with no short memory":
    <<: *training
    watch_for: With kappa and rho at 1, red is forgotten before the predator appears. Nothing is learnt.
    set: {agents.prey.controller.kappa: 1, agents.prey.controller.rho: 1}
  "7. That prey meets red alone": &test
    watch_for: The prey of 5 runs away from red. That of 6 walks past it.
    scenario: {world: *rooms}
    seconds: 6
    select: prey
    carry_to: *start
  "8. That prey meets hungry predators":
    <<: *test
    watch_for: The prey of 5 flees before it sees them. That of 6 walks in, and is usually caught.
    scenario:
      world: *rooms
      agents:
        - <<: *predator
          pose: [1.7, 0.7, -1.57]
          sensors: &hungry {medium: {needs: {hunger: {level: 1}, thirst: *none, fatigue: *none}}}
        - {<<: *predator, name: predator_2, pose: [1.7, -0.7, 1.57], sensors: *hungry}
    seconds: 30
