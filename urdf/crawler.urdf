<?xml version="1.0"?>
<!-- A sprawling quadruped, 0.28 m long and 0.72 kg. Each hip swings its leg about the vertical, and
     a second joint lifts it. Only the trunk and the feet collide. -->
<robot name="crawler">
  <material name="shell"><color rgba="0.9 0.55 0.15 1"/></material>
  <material name="limb"><color rgba="0.93 0.93 0.9 1"/></material>
  <material name="black"><color rgba="0.08 0.08 0.08 1"/></material>

  <link name="base_link">
    <inertial>
      <origin xyz="0 0 0"/>
      <mass value="0.4"/>
      <inertia ixx="3.87e-04" iyy="2.67e-03" izz="2.95e-03" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0"/>
      <geometry><box size="0.28 0.1 0.04"/></geometry>
      <material name="shell"/>
    </visual>
    <collision>
      <origin xyz="0 0 0"/>
      <geometry><box size="0.28 0.1 0.04"/></geometry>
    </collision>
  </link>
  <link name="face">
    <visual>
      <origin xyz="0 0 0"/>
      <geometry><box size="0.02 0.06 0.015"/></geometry>
      <material name="black"/>
    </visual>
  </link>
  <joint name="face_joint" type="fixed">
    <parent link="base_link"/><child link="face"/>
    <origin xyz="0.13 0 0.02"/>
  </joint>

  <link name="front_left_hip">
    <inertial>
      <origin xyz="0 0 0"/>
      <mass value="0.04"/>
      <inertia ixx="1.07e-05" iyy="1.07e-05" izz="1.07e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0"/>
      <geometry><sphere radius="0.018"/></geometry>
      <material name="black"/>
    </visual>
  </link>
  <joint name="front_left_swing" type="revolute">
    <parent link="base_link"/><child link="front_left_hip"/>
    <origin xyz="0.11 0.06 0"/>
    <axis xyz="0 0 -1"/>
    <limit lower="-0.6" upper="0.6" effort="1" velocity="3"/>
  </joint>
  <link name="front_left_leg">
    <inertial>
      <origin xyz="0 0.06 -0.015"/>
      <mass value="0.04"/>
      <inertia ixx="4.53e-05" iyy="1.29e-05" izz="3.42e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0.05 0"/>
      <geometry><box size="0.016 0.1 0.016"/></geometry>
      <material name="limb"/>
    </visual>
    <visual>
      <origin xyz="0 0.1 -0.026"/>
      <geometry><box size="0.016 0.016 0.068"/></geometry>
      <material name="limb"/>
    </visual>
    <visual>
      <origin xyz="0 0.1 -0.06"/>
      <geometry><sphere radius="0.014"/></geometry>
      <material name="black"/>
    </visual>
    <collision>
      <origin xyz="0 0.1 -0.06"/>
      <geometry><sphere radius="0.014"/></geometry>
    </collision>
    <contact><lateral_friction value="1"/></contact>
  </link>
  <joint name="front_left_lift" type="revolute">
    <parent link="front_left_hip"/><child link="front_left_leg"/>
    <axis xyz="1 0 0"/>
    <limit lower="-0.25" upper="0.25" effort="1" velocity="3"/>
  </joint>

  <link name="front_right_hip">
    <inertial>
      <origin xyz="0 0 0"/>
      <mass value="0.04"/>
      <inertia ixx="1.07e-05" iyy="1.07e-05" izz="1.07e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0"/>
      <geometry><sphere radius="0.018"/></geometry>
      <material name="black"/>
    </visual>
  </link>
  <joint name="front_right_swing" type="revolute">
    <parent link="base_link"/><child link="front_right_hip"/>
    <origin xyz="0.11 -0.06 0"/>
    <axis xyz="0 0 1"/>
    <limit lower="-0.6" upper="0.6" effort="1" velocity="3"/>
  </joint>
  <link name="front_right_leg">
    <inertial>
      <origin xyz="0 -0.06 -0.015"/>
      <mass value="0.04"/>
      <inertia ixx="4.53e-05" iyy="1.29e-05" izz="3.42e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 -0.05 0"/>
      <geometry><box size="0.016 0.1 0.016"/></geometry>
      <material name="limb"/>
    </visual>
    <visual>
      <origin xyz="0 -0.1 -0.026"/>
      <geometry><box size="0.016 0.016 0.068"/></geometry>
      <material name="limb"/>
    </visual>
    <visual>
      <origin xyz="0 -0.1 -0.06"/>
      <geometry><sphere radius="0.014"/></geometry>
      <material name="black"/>
    </visual>
    <collision>
      <origin xyz="0 -0.1 -0.06"/>
      <geometry><sphere radius="0.014"/></geometry>
    </collision>
    <contact><lateral_friction value="1"/></contact>
  </link>
  <joint name="front_right_lift" type="revolute">
    <parent link="front_right_hip"/><child link="front_right_leg"/>
    <axis xyz="-1 0 0"/>
    <limit lower="-0.25" upper="0.25" effort="1" velocity="3"/>
  </joint>

  <link name="rear_left_hip">
    <inertial>
      <origin xyz="0 0 0"/>
      <mass value="0.04"/>
      <inertia ixx="1.07e-05" iyy="1.07e-05" izz="1.07e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0"/>
      <geometry><sphere radius="0.018"/></geometry>
      <material name="black"/>
    </visual>
  </link>
  <joint name="rear_left_swing" type="revolute">
    <parent link="base_link"/><child link="rear_left_hip"/>
    <origin xyz="-0.11 0.06 0"/>
    <axis xyz="0 0 -1"/>
    <limit lower="-0.6" upper="0.6" effort="1" velocity="3"/>
  </joint>
  <link name="rear_left_leg">
    <inertial>
      <origin xyz="0 0.06 -0.015"/>
      <mass value="0.04"/>
      <inertia ixx="4.53e-05" iyy="1.29e-05" izz="3.42e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0.05 0"/>
      <geometry><box size="0.016 0.1 0.016"/></geometry>
      <material name="limb"/>
    </visual>
    <visual>
      <origin xyz="0 0.1 -0.026"/>
      <geometry><box size="0.016 0.016 0.068"/></geometry>
      <material name="limb"/>
    </visual>
    <visual>
      <origin xyz="0 0.1 -0.06"/>
      <geometry><sphere radius="0.014"/></geometry>
      <material name="black"/>
    </visual>
    <collision>
      <origin xyz="0 0.1 -0.06"/>
      <geometry><sphere radius="0.014"/></geometry>
    </collision>
    <contact><lateral_friction value="1"/></contact>
  </link>
  <joint name="rear_left_lift" type="revolute">
    <parent link="rear_left_hip"/><child link="rear_left_leg"/>
    <axis xyz="1 0 0"/>
    <limit lower="-0.25" upper="0.25" effort="1" velocity="3"/>
  </joint>

  <link name="rear_right_hip">
    <inertial>
      <origin xyz="0 0 0"/>
      <mass value="0.04"/>
      <inertia ixx="1.07e-05" iyy="1.07e-05" izz="1.07e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0"/>
      <geometry><sphere radius="0.018"/></geometry>
      <material name="black"/>
    </visual>
  </link>
  <joint name="rear_right_swing" type="revolute">
    <parent link="base_link"/><child link="rear_right_hip"/>
    <origin xyz="-0.11 -0.06 0"/>
    <axis xyz="0 0 1"/>
    <limit lower="-0.6" upper="0.6" effort="1" velocity="3"/>
  </joint>
  <link name="rear_right_leg">
    <inertial>
      <origin xyz="0 -0.06 -0.015"/>
      <mass value="0.04"/>
      <inertia ixx="4.53e-05" iyy="1.29e-05" izz="3.42e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 -0.05 0"/>
      <geometry><box size="0.016 0.1 0.016"/></geometry>
      <material name="limb"/>
    </visual>
    <visual>
      <origin xyz="0 -0.1 -0.026"/>
      <geometry><box size="0.016 0.016 0.068"/></geometry>
      <material name="limb"/>
    </visual>
    <visual>
      <origin xyz="0 -0.1 -0.06"/>
      <geometry><sphere radius="0.014"/></geometry>
      <material name="black"/>
    </visual>
    <collision>
      <origin xyz="0 -0.1 -0.06"/>
      <geometry><sphere radius="0.014"/></geometry>
    </collision>
    <contact><lateral_friction value="1"/></contact>
  </link>
  <joint name="rear_right_lift" type="revolute">
    <parent link="rear_right_hip"/><child link="rear_right_leg"/>
    <axis xyz="-1 0 0"/>
    <limit lower="-0.25" upper="0.25" effort="1" velocity="3"/>
  </joint>

  <animarium><free/></animarium>
</robot>
