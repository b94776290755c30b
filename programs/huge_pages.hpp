#pragma once

namespace throng::programs {

/// Asks the system to keep the next gigabyte of the heap in huge pages, where it offers that. A crowd's
/// memory is far larger than small pages can map without misses. Only what is used is taken, but none is
/// given back.
void prefer_huge_pages();

}  // namespace throng::programs
