label: A TurtleBot-sized robot in two rooms, for slam_toolbox and Nav2
duration: inf
world:
  size: [6, 5]
  obstacles:
    - {at: [1, 1.1], size: [0.1, 2.8, 0.4]}      # the wall between the rooms, with a door
    - {at: [1, -1.9], size: [0.1, 1.2, 0.4]}
    - {at: [-1.6, 1.3], size: [0.9, 0.5, 0.4]}
    - {at: [-1.9, -1.4], size: [0.4, 0.4, 0.4]}
    - {at: [2.2, 0.9], size: [0.5, 0.5, 0.4]}
agents:
  - name: rover
    body: rover.urdf
    pose: [0, 0, 0]          # a map that is begun here lies on the true one
    trace: false
    controller: {type: external, stamped: false}   # Jazzy's Nav2 sends Twist
    perception: {type: none}
    servo: {type: wheels, rate: 30}                # odometry comes at this rate
    sensors:
      proximity: null
      base_scan: {type: laser, rays: 360, min_range: 0.16, range: 8, noise: 0.01, rate: 5}
    ros:
      prefix: false
      map_to_odom: false
      topics: {sensors/base_scan: scan}
      odometry: {source: wheels, noise: 0.005}
