# Defines Recast::Detour, with both libraries, if they are found. Debian 12 has no CMake or pkg-config file for them.
find_path(THRONG_RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
find_library(THRONG_RECAST_LIBRARY Recast)
find_library(THRONG_DETOUR_LIBRARY Detour)

if(THRONG_RECAST_INCLUDE_DIR AND THRONG_RECAST_LIBRARY AND THRONG_DETOUR_LIBRARY AND NOT TARGET Recast::Detour)
    add_library(Recast::Detour INTERFACE IMPORTED GLOBAL)
    target_include_directories(Recast::Detour INTERFACE ${THRONG_RECAST_INCLUDE_DIR})
    target_link_libraries(Recast::Detour INTERFACE ${THRONG_RECAST_LIBRARY} ${THRONG_DETOUR_LIBRARY})
endif()
