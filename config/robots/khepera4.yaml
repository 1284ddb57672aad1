format: 1
label: Khepera IV, with the community bridge khepera4-ros2-stack. K-Team has no ROS 2 driver
notes:
  - Run khepera4_hardware_bridge and khepera4_camera_bridge with a robot_name that no other robot
    has. If it is not khepera_1, add --set robot.namespace=NAME.
namespace: khepera_1   # every bridge on the network obeys /cmd_vel, whatever its robot's name
size: {radius: 0.07, height: 0.058, wheel_radius: 0.021, track: 0.1054, mass: 0.54}
cmd_vel: {topic: cmd_vel, type: Twist}
# Its wheels reach 0.81 m/s, but the bridge reads the ultrasound at 5 Hz. Nothing looks back.
limits: {speed: 0.3, reverse: 0, turn_rate: 3, acceleration: 1.5, turn_acceleration: 20}
ranges:   # centimetres; 0 is nearer than 25, and 2000 is a sensor that is switched off
  - &ultrasound {topic: us_sensors, index: 0, scale: 0.01, invalid: 2000, at: [0, 0.07, 0.04],
                 yaw_degrees: 90, width_degrees: 45, min_range: 0.25, range: 2.5, rate: 5, noise: 0.01}
  - {<<: *ultrasound, index: 1, at: [0.0495, 0.0495, 0.04], yaw_degrees: 45}
  - {<<: *ultrasound, index: 2, at: [0.07, 0, 0.04], yaw_degrees: 0}
  - {<<: *ultrasound, index: 3, at: [0.0495, -0.0495, 0.04], yaw_degrees: -45}
  - {<<: *ultrasound, index: 4, at: [0, -0.07, 0.04], yaw_degrees: -90}
camera:
  topic: camera/image_raw
  info: camera/camera_info
  at: [0.065, 0, 0.035]
  width_degrees: 60
  rate: 15
  noise: 0.02
odometry: odom
death: revive
