#include "sampler/host_memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "dartfield/error.hpp"
#include "sampler/text.hpp"
#include "sampler/tiles/tiling.hpp"

namespace dartfield::detail {

constexpr std::size_t cache_line = 64;
constexpr std::size_t huge_page = 2 << 20;

HostMemory allocate_host(std::size_t bytes) {
    const bool is_large = bytes >= 2 * huge_page;
    const std::size_t alignment = is_large ? huge_page : cache_line;
    bytes = divide_up(std::max<std::size_t>(bytes, 1), alignment) * alignment;
    HostMemory memory(std::aligned_alloc(alignment, bytes));
    if (!memory) {
        throw OutOfMemory("out of memory for " + size_text(static_cast<double>(bytes)) +
                          ": free some, or ask for fewer points");
    }
#ifdef MADV_HUGEPAGE
    if (is_large) madvise(memory.get(), bytes, MADV_HUGEPAGE);  // Only advice; it may be refused.
#endif
    return memory;
}

void copy_in_parallel(std::byte* to, const std::byte* from, std::size_t bytes, int threads) {
    // A huge page each, so that two threads seldom wait on the same page fault.
    const auto pieces = static_cast<int>(divide_up(bytes, huge_page));
#pragma omp parallel for num_threads(std::min(threads, pieces))
    for (int piece = 0; piece < pieces; ++piece) {
        const std::size_t start = piece * huge_page;
        std::memcpy(to + start, from + start, std::min(huge_page, bytes - start));
    }
}

double usable_memory() {
    const double installed =
        static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
    // A container that passes its limit is killed, with no chance to say why. No limit reads "max".
    double limit = 0;
    return std::ifstream("/sys/fs/cgroup/memory.max") >> limit ? std::min(installed, limit)
                                                               : installed;
}

}  // namespace dartfield::detail
