#include "sampler/host_memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "dartfield/error.hpp"
#include "sampler/text.hpp"
#include "sampler/tiles/tiling.hpp"

namespace dartfield::detail {

HostMemory allocate_host(std::size_t bytes) {
    constexpr std::size_t huge_page = 2 << 20;
    const bool is_large = bytes >= 2 * huge_page;
    if (is_large) bytes = divide_up(bytes, huge_page) * huge_page;
    HostMemory memory(is_large ? std::aligned_alloc(huge_page, bytes)
                               : std::malloc(std::max<std::size_t>(bytes, 1)));
    if (!memory) {
        throw OutOfMemory("out of memory for " + size_text(static_cast<double>(bytes)) +
                          ": free some, or ask for fewer points");
    }
#ifdef MADV_HUGEPAGE
    if (is_large) madvise(memory.get(), bytes, MADV_HUGEPAGE);  // Only advice; it may be refused.
#endif
    return memory;
}

double installed_memory() {
    return static_cast<double>(sysconf(_SC_PHYS_PAGES)) *
           static_cast<double>(sysconf(_SC_PAGESIZE));
}

}  // namespace dartfield::detail
