// Working memory that belongs to an executor: the host's, or a device's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace dartfield::detail {

/// Numbers the items of any list that an executor works through.
using Index = std::uint32_t;

/// Lends memory, and keeps what comes back, so that a warm sampler asks the system for nothing.
class Pool {
public:
    Pool() = default;
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;
    virtual ~Pool() = default;

    /// Throws `OutOfMemory`.
    [[nodiscard]] virtual void* lend(std::size_t bytes) = 0;
    /// Work that has been queued may still use the memory.
    virtual void take_back(void* memory) noexcept = 0;
};

/// A whole vector may be loaded from an array's last value.
inline constexpr std::size_t array_slack = 64;

/// Uninitialised values on loan from a pool, which must outlive them. Kernels get `data()`.
template <typename Value>
class Array {
public:
    Array() = default;
    Array(Pool& pool, std::size_t size)
        : values_(static_cast<Value*>(pool.lend(size * sizeof(Value) + array_slack)), {&pool}),
          size_(size) {}

    [[nodiscard]] Value* data() const { return values_.get(); }
    [[nodiscard]] std::size_t size() const { return values_ ? size_ : 0; }
    void shorten(std::size_t size) { size_ = size; }

private:
    struct Return {
        Pool* pool;
        void operator()(Value* values) const { pool->take_back(values); }
    };

    std::unique_ptr<Value, Return> values_{nullptr, Return{nullptr}};
    std::size_t size_ = 0;
};

}  // namespace dartfield::detail
