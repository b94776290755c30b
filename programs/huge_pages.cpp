#include "programs/huge_pages.hpp"

#include <cstdlib>
#include <limits>
#include <memory>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace throng::programs {

void prefer_huge_pages() {
#ifdef __GLIBC__
    constexpr std::size_t huge_page = 2 << 20;
    constexpr std::size_t reserve = 1 << 30;
    // So that the block comes from the heap, and stays part of it when it is freed.
    ::mallopt(M_MMAP_MAX, 0);
    ::mallopt(M_TRIM_THRESHOLD, std::numeric_limits<int>::max());
    void* const block = std::malloc(reserve);
    void* first = block;
    std::size_t size = reserve;
    if (block && std::align(huge_page, huge_page, first, size))
        ::madvise(first, size - size % huge_page, MADV_HUGEPAGE);
    std::free(block);
#endif
}

}  // namespace throng::programs
