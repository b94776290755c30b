include(${PROJECT_SOURCE_DIR}/cmake/Recast.cmake)
if(NOT TARGET Recast::Detour)
    message(FATAL_ERROR "The Recast adapter needs Recast and Detour: on Debian, librecast-dev.")
endif()

add_library(throng_recast islands.cpp mesh.cpp navigation.cpp triangles.cpp)
add_library(throng::recast ALIAS throng_recast)
throng_configure_target(throng_recast)
target_link_libraries(throng_recast PUBLIC throng::gameplay PRIVATE Recast::Detour)
set_target_properties(throng_recast PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
