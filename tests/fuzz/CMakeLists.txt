# One libFuzzer program for each source, in fuzz/ of the build folder.
add_custom_target(throng_all_fuzzers)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source ${sources})
    cmake_path(GET source STEM name)
    add_executable(fuzz_${name} ${source})
    throng_configure_target(fuzz_${name})
    target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(fuzz_${name} PRIVATE throng::throng throng_bench_support)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    set_target_properties(fuzz_${name} PROPERTIES
        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)
    add_dependencies(throng_all_fuzzers fuzz_${name})
endforeach()

target_sources(fuzz_session PRIVATE ../support/game.cpp ../support/scene.cpp ../support/cast.cpp
    ../support/log.cpp ../support/stage.cpp)
