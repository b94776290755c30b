#pragma once

#if __has_include(<valgrind/callgrind.h>)
#include <valgrind/callgrind.h>
#else
#define CALLGRIND_START_INSTRUMENTATION
#define CALLGRIND_STOP_INSTRUMENTATION
#endif

namespace throng::bench {

/// `callgrind --instr-atstart=no` counts instructions only while one of these lives. Elsewhere it does
/// nothing.
struct CountedSpan {
    CountedSpan() { CALLGRIND_START_INSTRUMENTATION; }
    ~CountedSpan() { CALLGRIND_STOP_INSTRUMENTATION; }
    CountedSpan(const CountedSpan&) = delete;
    CountedSpan& operator=(const CountedSpan&) = delete;
};

}  // namespace throng::bench
