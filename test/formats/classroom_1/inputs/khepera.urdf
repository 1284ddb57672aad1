<?xml version="1.0"?>
<!-- A Khepera IV: 140 mm across, 58 mm tall, 540 g, on wheels of radius 21 mm that are 105.4 mm
     apart. base_link is on the ground, midway between the wheels. Inertias are those of uniform
     solids; wheel mass and torque limit are estimates. ROS tools ignore <contact>. -->
<robot name="khepera">
  <material name="shell"><color rgba="0.93 0.93 0.9 1"/></material>
  <material name="band"><color rgba="0.15 0.4 0.75 1"/></material>
  <material name="black"><color rgba="0.08 0.08 0.08 1"/></material>

  <link name="base_link">
    <inertial>
      <origin xyz="0 0 0.025"/>
      <mass value="0.49"/>
      <inertia ixx="7.19e-4" iyy="7.19e-4" izz="1.2e-3" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin xyz="0 0 0.02"/>
      <geometry><cylinder radius="0.07" length="0.032"/></geometry>
      <material name="band"/>
    </visual>
    <collision>
      <origin xyz="0 0 0.031"/>
      <geometry><cylinder radius="0.07" length="0.054"/></geometry>
    </collision>
    <!-- Ball casters, 0.1 mm clear of the ground so that the wheels always carry load. -->
    <collision>
      <origin xyz="0.055 0 0.0061"/>
      <geometry><sphere radius="0.006"/></geometry>
    </collision>
    <collision>
      <origin xyz="-0.055 0 0.0061"/>
      <geometry><sphere radius="0.006"/></geometry>
    </collision>
    <contact><lateral_friction value="0"/></contact>
  </link>

  <link name="cover">
    <visual>
      <geometry><cylinder radius="0.067" length="0.02"/></geometry>
      <material name="shell"/>
    </visual>
  </link>
  <joint name="cover_joint" type="fixed">
    <parent link="base_link"/>
    <child link="cover"/>
    <origin xyz="0 0 0.046"/>
  </joint>

  <!-- The forager's eye and mouth. -->
  <link name="eye">
    <visual>
      <origin xyz="-0.014 0 0"/>
      <geometry><box size="0.028 0.07 0.02"/></geometry>
      <material name="black"/>
    </visual>
  </link>
  <joint name="eye_joint" type="fixed">
    <parent link="base_link"/>
    <child link="eye"/>
    <origin xyz="0.07 0 0.048"/>
  </joint>

  <!-- Centre of the ring of eight infrared sensors, which are 45 degrees apart. -->
  <link name="proximity"/>
  <joint name="proximity_joint" type="fixed">
    <parent link="base_link"/>
    <child link="proximity"/>
    <origin xyz="0 0 0.025"/>
  </joint>
  <link name="proximity_0"/>
  <joint name="proximity_0_joint" type="fixed">
    <parent link="proximity"/><child link="proximity_0"/>
    <origin xyz="0.07 0 0" rpy="0 0 0"/>
  </joint>
  <link name="proximity_1"/>
  <joint name="proximity_1_joint" type="fixed">
    <parent link="proximity"/><child link="proximity_1"/>
    <origin xyz="0.0495 0.0495 0" rpy="0 0 0.7854"/>
  </joint>
  <link name="proximity_2"/>
  <joint name="proximity_2_joint" type="fixed">
    <parent link="proximity"/><child link="proximity_2"/>
    <origin xyz="0 0.07 0" rpy="0 0 1.5708"/>
  </joint>
  <link name="proximity_3"/>
  <joint name="proximity_3_joint" type="fixed">
    <parent link="proximity"/><child link="proximity_3"/>
    <origin xyz="-0.0495 0.0495 0" rpy="0 0 2.3562"/>
  </joint>
  <link name="proximity_4"/>
  <joint name="proximity_4_joint" type="fixed">
    <parent link="proximity"/><child link="proximity_4"/>
    <origin xyz="-0.07 0 0" rpy="0 0 3.1416"/>
  </joint>
  <link name="proximity_5"/>
  <joint name="proximity_5_joint" type="fixed">
    <parent link="proximity"/><child link="proximity_5"/>
    <origin xyz="-0.0495 -0.0495 0" rpy="0 0 -2.3562"/>
  </joint>
  <link name="proximity_6"/>
  <joint name="proximity_6_joint" type="fixed">
    <parent link="proximity"/><child link="proximity_6"/>
    <origin xyz="0 -0.07 0" rpy="0 0 -1.5708"/>
  </joint>
  <link name="proximity_7"/>
  <joint name="proximity_7_joint" type="fixed">
    <parent link="proximity"/><child link="proximity_7"/>
    <origin xyz="0.0495 -0.0495 0" rpy="0 0 -0.7854"/>
  </joint>

  <!-- Wheels collide as thin discs: a wide one rolls on either edge, which changes the track. -->
  <link name="left_wheel">
    <inertial>
      <mass value="0.025"/>
      <inertia ixx="3e-6" iyy="5.5e-6" izz="3e-6" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin rpy="1.5707963 0 0"/>
      <geometry><cylinder radius="0.021" length="0.01"/></geometry>
      <material name="black"/>
    </visual>
    <collision>
      <origin rpy="1.5707963 0 0"/>
      <geometry><cylinder radius="0.021" length="0.002"/></geometry>
    </collision>
    <contact><lateral_friction value="1"/></contact>
  </link>
  <joint name="left_wheel_joint" type="continuous">
    <parent link="base_link"/>
    <child link="left_wheel"/>
    <origin xyz="0 0.0527 0.021"/>
    <axis xyz="0 1 0"/>
    <limit effort="0.04" velocity="38"/>
  </joint>

  <link name="right_wheel">
    <inertial>
      <mass value="0.025"/>
      <inertia ixx="3e-6" iyy="5.5e-6" izz="3e-6" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <origin rpy="1.5707963 0 0"/>
      <geometry><cylinder radius="0.021" length="0.01"/></geometry>
      <material name="black"/>
    </visual>
    <collision>
      <origin rpy="1.5707963 0 0"/>
      <geometry><cylinder radius="0.021" length="0.002"/></geometry>
    </collision>
    <contact><lateral_friction value="1"/></contact>
  </link>
  <joint name="right_wheel_joint" type="continuous">
    <parent link="base_link"/>
    <child link="right_wheel"/>
    <origin xyz="0 -0.0527 0.021"/>
    <axis xyz="0 1 0"/>
    <limit effort="0.04" velocity="38"/>
  </joint>
</robot>
