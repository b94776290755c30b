find_package(glm REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(throng_gameplay ${sources})
add_library(throng::gameplay ALIAS throng_gameplay)
throng_configure_target(throng_gameplay)
target_link_libraries(throng_gameplay PUBLIC throng::throng glm::glm)
set_target_properties(throng_gameplay PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
