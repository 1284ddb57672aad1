format: 1
label: e-puck2 with a Pi-puck, with Cyberbotics' epuck_ros2
notes:
  - Its driver is written for Foxy, whose Range messages Jazzy cannot read. Build it for
    Jazzy on the robot, and start it with `ros2 run epuck_ros2_driver driver`.
  - Its camera is off by default. Start it with `ros2 run epuck_ros2_camera camera`.
  - Its driver has no command timeout, so run Animarium's watchdog.py on the robot.
size: {radius: 0.037, height: 0.05, wheel_radius: 0.02, track: 0.05685, mass: 0.15}
cmd_vel: {topic: cmd_vel, type: Twist}
# Its wheels reach 0.15 m/s, but its infrared sensors see only 25 mm. Nothing looks straight back.
limits: {speed: 0.08, reverse: 0, turn_rate: 2.8, acceleration: 1.0, turn_acceleration: 20}
safety: {gap: 0.015}
ranges:
  - &infrared {topic: ps0, at: [0.034, -0.009, 0.033], yaw_degrees: -15,
               min_range: 0.009, range: 0.025, rate: 15, noise: 0.001}
  - {<<: *infrared, topic: ps1, at: [0.025, -0.025, 0.033], yaw_degrees: -45}
  - {<<: *infrared, topic: ps2, at: [0, -0.035, 0.033], yaw_degrees: -90}
  - {<<: *infrared, topic: ps3, at: [-0.030, -0.017, 0.033], yaw_degrees: -150}
  - {<<: *infrared, topic: ps4, at: [-0.030, 0.017, 0.033], yaw_degrees: 150}
  - {<<: *infrared, topic: ps5, at: [0, 0.035, 0.033], yaw_degrees: 90}
  - {<<: *infrared, topic: ps6, at: [0.025, 0.025, 0.033], yaw_degrees: 45}
  - {<<: *infrared, topic: ps7, at: [0.034, 0.009, 0.033], yaw_degrees: 15}
  - {topic: tof, at: [0.035, 0, 0.04], width_degrees: 25, min_range: 0.005, range: 1, rate: 15}
camera:
  topic: image_raw/compressed
  compressed: true
  info: camera_info
  at: [0.03, 0, 0.028]
  width_degrees: 37.6
  noise: 0.02
odometry: odom
eating: {mouth_at: 0.037}
death: revive
