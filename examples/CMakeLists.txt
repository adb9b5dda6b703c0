cmake_minimum_required(VERSION 4.4)
project(two_consoles C)
find_package(linkcable 0.2 REQUIRED)
add_executable(two_consoles two_consoles.c)
target_link_libraries(two_consoles linkcable::static) # or linkcable::shared
