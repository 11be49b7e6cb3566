#include <omp.h>
#include <thrust/system/omp/execution_policy.h>

#include <cstring>

#include "sampler/cpu/pack.hpp"
#include "sampler/host_memory.hpp"
#include "sampler/stepper/thrust_stepper.hpp"

namespace dartfield::detail {
namespace {

/// Thrust's OpenMP loops take their threads from the calling thread's setting. This changes that
/// setting until the end of the statement that holds the policy.
class ThreadedPolicy : public thrust::omp::execution_policy<ThreadedPolicy> {
public:
    explicit ThreadedPolicy(int threads) { omp_set_num_threads(threads); }
    ThreadedPolicy(const ThreadedPolicy&) = delete;
    ThreadedPolicy& operator=(const ThreadedPolicy&) = delete;
    ~ThreadedPolicy() { omp_set_num_threads(callers_); }

private:
    int callers_ = omp_get_max_threads();
};

class HostThrust {
public:
    template <typename Value>
    using Buffer = HostBuffer<Value>;

    template <typename Value>
    class Image {
    public:
        void reserve(int width, int height) {
            static_cast<void>(values_.reserve(static_cast<std::size_t>(width) * height));
            pitch_ = width;
        }
        [[nodiscard]] Value* data() const { return values_.data(); }
        [[nodiscard]] int pitch() const { return pitch_; }

    private:
        HostBuffer<Value> values_;
        int pitch_ = 0;
    };

    [[nodiscard]] static std::string description() { return "Thrust on the host"; }
    void use_threads(int threads) { threads_ = threads; }
    /// Most lists are short, and waking threads for them would cost more than it saves.
    [[nodiscard]] ThreadedPolicy policy(std::size_t items) const {
        return ThreadedPolicy(items < 20'000 ? 1 : threads_);
    }

    static void copy(void* to, const void* from, std::size_t bytes) {
        if (bytes > 0) std::memcpy(to, from, bytes);
    }

    [[nodiscard]] std::uint64_t deliver(const Task& task, const Offset* grid,
                                        const Destination& destination) const {
        return cpu::pack_points(task, grid, destination, threads_);
    }

private:
    int threads_ = 1;
};

}  // namespace

std::unique_ptr<Stepper> make_host_stepper() {
    return std::make_unique<ThrustStepper<HostThrust>>();
}

}  // namespace dartfield::detail
