format: 1
label: TurtleBot3 Burger, with turtlebot3_bringup (Jazzy) and a Raspberry Pi camera
notes:
  - Its driver has no command timeout, so run Animarium's watchdog.py on the robot.
size: {radius: 0.124, height: 0.19, wheel_radius: 0.033, track: 0.16, mass: 1.0}
cmd_vel: {topic: cmd_vel, type: TwistStamped}   # Twist on Humble
limits: {speed: 0.22, reverse: 0.22, turn_rate: 2.84, acceleration: 1.0, turn_acceleration: 12}
scan:
  topic: scan
  at: [-0.032, 0, 0.182]
  min_range: 0.16           # the LDS-02's, although its driver says 0. The LDS-01's is 0.12
  marks_too_near: false
  range: 3.5
  rate: 5
  noise: 0.01
camera:
  topic: camera/image_raw/compressed
  compressed: true
  info: camera/camera_info
  at: [0.04, 0, 0.11]       # a Burger comes without one, so measure yours
  pitch_degrees: 15
  width_degrees: 62
  noise: 0.02
odometry: odom
death: revive
