# Each scenario of throng-bench, run small.
set(scenarios Replicate Shots Transport)
if(THRONG_WITH_TBB)
    list(APPEND scenarios Crowd)
endif()
foreach(scenario ${scenarios})
    add_test(NAME throng-bench.${scenario} COMMAND Python3::Interpreter -B -m unittest test_program.${scenario}
        WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR})
    set_tests_properties(throng-bench.${scenario} PROPERTIES
        ENVIRONMENT THRONG_BENCH=$<TARGET_FILE:throng-bench> TIMEOUT 300)
endforeach()

add_test(NAME throng-bench.Soak COMMAND Python3::Interpreter -B -m unittest test_soak
    WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR})
set_tests_properties(throng-bench.Soak PROPERTIES
    ENVIRONMENT THRONG_BENCH=$<TARGET_FILE:throng-bench> PROCESSORS 2 TIMEOUT 600)
