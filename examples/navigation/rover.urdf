<?xml version="1.0"?>
<!-- A two-wheeled robot of about a TurtleBot3 Burger's size, with the frames of REP 105. -->
<robot name="rover">
  <material name="dark"><color rgba="0.2 0.2 0.22 1"/></material>
  <material name="blue"><color rgba="0.25 0.45 0.8 1"/></material>

  <link name="base_footprint"/>
  <link name="base_link">
    <inertial>
      <origin xyz="0 0 0.01"/><mass value="0.9"/>
      <inertia ixx="0.002" iyy="0.002" izz="0.002" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <collision>
      <origin xyz="0 0 0.055"/><geometry><cylinder radius="0.07" length="0.15"/></geometry>
    </collision>
    <collision><origin xyz="0.06 0 -0.0249"/><geometry><sphere radius="0.008"/></geometry></collision>
    <collision><origin xyz="-0.06 0 -0.0249"/><geometry><sphere radius="0.008"/></geometry></collision>
    <visual>
      <origin xyz="0 0 0.055"/><geometry><cylinder radius="0.07" length="0.15"/></geometry>
      <material name="blue"/>
    </visual>
  </link>
  <joint name="base_joint" type="fixed">
    <parent link="base_footprint"/><child link="base_link"/><origin xyz="0 0 0.033"/>
  </joint>

  <link name="base_scan">
    <visual>
      <origin xyz="0 0 -0.004"/><geometry><cylinder radius="0.035" length="0.024"/></geometry>
      <material name="dark"/>
    </visual>
  </link>
  <joint name="scan_joint" type="fixed">
    <parent link="base_link"/><child link="base_scan"/><origin xyz="-0.03 0 0.146"/>
  </joint>

  <link name="left_wheel">
    <inertial>
      <mass value="0.03"/>
      <inertia ixx="1e-5" iyy="2e-5" izz="1e-5" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <collision>
      <origin rpy="1.5707963 0 0"/><geometry><cylinder radius="0.033" length="0.004"/></geometry>
    </collision>
    <visual>
      <origin rpy="1.5707963 0 0"/><geometry><cylinder radius="0.033" length="0.018"/></geometry>
      <material name="dark"/>
    </visual>
  </link>
  <joint name="left_wheel_joint" type="continuous">
    <parent link="base_link"/><child link="left_wheel"/>
    <origin xyz="0 0.08 0"/><axis xyz="0 1 0"/><limit effort="1" velocity="10"/>
  </joint>
  <link name="right_wheel">
    <inertial>
      <mass value="0.03"/>
      <inertia ixx="1e-5" iyy="2e-5" izz="1e-5" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <collision>
      <origin rpy="1.5707963 0 0"/><geometry><cylinder radius="0.033" length="0.004"/></geometry>
    </collision>
    <visual>
      <origin rpy="1.5707963 0 0"/><geometry><cylinder radius="0.033" length="0.018"/></geometry>
      <material name="dark"/>
    </visual>
  </link>
  <joint name="right_wheel_joint" type="continuous">
    <parent link="base_link"/><child link="right_wheel"/>
    <origin xyz="0 -0.08 0"/><axis xyz="0 1 0"/><limit effort="1" velocity="10"/>
  </joint>
</robot>
