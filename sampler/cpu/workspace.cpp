#include "sampler/cpu/workspace.hpp"

#include <new>

namespace dartfield::detail::cpu {

void* reallocate(void* memory, std::size_t bytes) {
    void* const moved = std::realloc(memory, bytes);
    if (moved == nullptr) throw std::bad_alloc();
    return moved;
}

}  // namespace dartfield::detail::cpu
