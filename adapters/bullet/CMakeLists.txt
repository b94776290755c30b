# Bullet's own CMake file gives paths that are relative to nothing, and no targets.
find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET GLOBAL bullet)

add_library(throng_bullet collision.cpp scenery.cpp)
add_library(throng::bullet ALIAS throng_bullet)
throng_configure_target(throng_bullet)
# Public, since whoever uses the adapter makes a world, and must do so with the same build of Bullet.
target_link_libraries(throng_bullet PUBLIC throng::gameplay PkgConfig::bullet)
set_target_properties(throng_bullet PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
