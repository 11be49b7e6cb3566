// Carries out the requests that are more than a plain box: regions, maps, classes and order.
#pragma once

#include <memory>

#include "sampler/cpu/instruction_sets.hpp"
#include "sampler/job.hpp"
#include "sampler/space/space_job.hpp"

namespace dartfield::detail {

struct ThinJob;

/// Keeps its working memory between calls. Each kind of job has a method, which each backend
/// defines in a file of its own, since they are slow to compile.
class Composer {
public:
    Composer() = default;
    Composer(const Composer&) = delete;
    Composer& operator=(const Composer&) = delete;
    virtual ~Composer() = default;

    /// `engine` fills whatever has one radius, and works in the same memory as the composer.
    [[nodiscard]] virtual Outcome run(const Job& job, Engine& engine, const Room& room) = 0;
    [[nodiscard]] virtual Outcome fill_space(const space::SpaceJob& job,
                                             const space::ProvideTable& provide) = 0;
    [[nodiscard]] virtual Outcome thin(const ThinJob& job) = 0;
};

[[nodiscard]] std::unique_ptr<Composer> make_cpu_composer(
    cpu::InstructionSet instruction_set = cpu::instruction_sets().front());
/// For a device that has been found.
[[nodiscard]] std::unique_ptr<Composer> make_cuda_composer(int device);

}  // namespace dartfield::detail
