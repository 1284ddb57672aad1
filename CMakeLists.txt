cmake_minimum_required(VERSION 3.20)
project(animarium)

option(ANIMARIUM_PIP "setup.py is building, and installs the Python sources itself" OFF)

include(packaging/wheel_includes.cmake)

find_package(ament_cmake REQUIRED)
find_package(ament_cmake_python REQUIRED)
find_package(rosidl_default_generators REQUIRED)
find_package(std_msgs REQUIRED)

rosidl_generate_interfaces(${PROJECT_NAME}
  msg/Event.msg
  msg/Signals.msg
  srv/Document.srv
  srv/Step.srv
  DEPENDENCIES std_msgs
)

install(DIRECTORY config launch urdf DESTINATION share/${PROJECT_NAME}
  PATTERN __pycache__ EXCLUDE)
foreach(name animarium perception controller servo watchdog)
  install(PROGRAMS packaging/node DESTINATION lib/${PROJECT_NAME} RENAME ${name})
endforeach()

if(NOT ANIMARIUM_PIP)
  # The generator installs a package of our name, with an empty __init__.py. Ours joins it.
  configure_file(src/${PROJECT_NAME}/__init__.py
    rosidl_generator_py/${PROJECT_NAME}/__init__.py COPYONLY)
  install(DIRECTORY src/${PROJECT_NAME} DESTINATION ${PYTHON_INSTALL_DIR}
    PATTERN __pycache__ EXCLUDE)
  install(PROGRAMS packaging/animarium DESTINATION bin)
endif()

ament_export_dependencies(rosidl_default_runtime)
ament_package()
