find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS rules/*.cpp)
add_library(throng_arena_rules STATIC ${sources})
throng_configure_target(throng_arena_rules)
target_include_directories(throng_arena_rules PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(throng_arena_rules PUBLIC throng::gameplay PRIVATE fmt::fmt)
target_include_directories(throng_arena_rules SYSTEM PRIVATE ${THRONG_UTFCPP_INCLUDE_DIR})

# Each program's parts are a library, so that tests can run them on a simulated network.
foreach(program server bots)
    file(GLOB sources CONFIGURE_DEPENDS ${program}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(throng_arena_${program} STATIC ${sources})
    throng_configure_target(throng_arena_${program})
    target_link_libraries(throng_arena_${program} PUBLIC throng_arena_rules throng_programs)

    throng_add_program(throng-${program} ${program}/main.cpp)
    target_link_libraries(throng-${program} PRIVATE throng_arena_${program})
endforeach()

if(TARGET throng::tbb)
    target_link_libraries(throng-server PRIVATE throng::tbb)
    target_compile_definitions(throng-server PRIVATE THRONG_WITH_TBB)
endif()
