cmake_minimum_required(VERSION 3.16)
project(marble_game C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(MARBLE_ESCAPE REQUIRED IMPORTED_TARGET marble_escape)

add_executable(game game.c)
target_compile_features(game PRIVATE c_std_99)
target_link_libraries(game PRIVATE PkgConfig::MARBLE_ESCAPE)
