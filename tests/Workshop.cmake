# Checks of the build itself: its scripts, its headers and its package.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME scripts COMMAND Python3::Interpreter -B -m unittest discover -s ${CMAKE_CURRENT_LIST_DIR}/scripts)

# Each public header alone, as an engine without exceptions or RTTI would compile it.
add_library(throng_header_check OBJECT EXCLUDE_FROM_ALL)
throng_configure_target(throng_header_check)
set_target_properties(throng_header_check PROPERTIES UNITY_BUILD OFF)
target_link_libraries(throng_header_check PRIVATE throng::throng)
target_compile_options(throng_header_check PRIVATE -fno-exceptions -fno-rtti)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/*.hpp)
foreach(header ${headers})
    file(CONFIGURE OUTPUT headers/${header}.cpp CONTENT "#include <${header}>\n")
    target_sources(throng_header_check PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/headers/${header}.cpp)
endforeach()

# The package test builds this against an installed copy; the target is here so that it is linted.
add_executable(throng_package_user EXCLUDE_FROM_ALL package/main.cpp)
target_link_libraries(throng_package_user PRIVATE throng::throng)

if(THRONG_INSTALL)
    add_test(NAME package COMMAND ${CMAKE_CURRENT_LIST_DIR}/package/run.sh ${PROJECT_BINARY_DIR})
    set_tests_properties(package PROPERTIES ENVIRONMENT CXX=${CMAKE_CXX_COMPILER} TIMEOUT 300)
endif()
