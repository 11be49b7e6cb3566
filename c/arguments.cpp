#include "c/arguments.hpp"

namespace dartfield::c {

// Choices are converted by a cast, so the two languages must number them alike.
static_assert(Boundary{DARTFIELD_BOUNDARY_HARD} == Boundary::hard &&
              Boundary{DARTFIELD_BOUNDARY_PERIODIC} == Boundary::periodic &&
              Boundary{DARTFIELD_BOUNDARY_OPEN} == Boundary::open);
static_assert(Backend{DARTFIELD_BACKEND_AUTO} == Backend::automatic &&
              Backend{DARTFIELD_BACKEND_CUDA} == Backend::cuda &&
              Backend{DARTFIELD_BACKEND_CPU} == Backend::cpu &&
              Backend{DARTFIELD_BACKEND_RASTER} == Backend::raster);
static_assert(Memory{DARTFIELD_MEMORY_HOST} == Memory::host &&
              Memory{DARTFIELD_MEMORY_DEVICE} == Memory::device);

void check_choice(std::int32_t choice, std::int32_t last, const char* name) {
    if (choice >= 0 && choice <= last) return;
    throw InvalidRequest(std::string("the ") + name + " is " + std::to_string(choice) +
                         ": give one of its constants in dartfield.h");
}

void refuse_unused(std::string_view taker, std::initializer_list<Member> members) {
    for (const auto& [name, is_set] : members) {
        if (is_set)
            throw InvalidRequest(std::string(taker) + " takes no `" + name + "`: leave it at 0");
    }
}

Memory to_memory(dartfield_memory memory) {
    check_choice(memory, DARTFIELD_MEMORY_DEVICE, "memory");
    return static_cast<Memory>(memory);
}

Boundary to_boundary(dartfield_boundary boundary) {
    check_choice(boundary, DARTFIELD_BOUNDARY_OPEN, "boundary");
    return static_cast<Boundary>(boundary);
}

Backend to_backend(dartfield_backend backend) {
    check_choice(backend, DARTFIELD_BACKEND_RASTER, "backend");
    return static_cast<Backend>(backend);
}

std::optional<int> to_device(const std::int32_t* device) {
    return device ? std::optional(*device) : std::nullopt;
}

std::function<void(double)> to_progress(const dartfield_progress& progress) {
    if (!progress.callback) return nullptr;
    return [progress](double share_done) {
        if (progress.callback(share_done, progress.user_data) != 0) throw Cancelled();
    };
}

dartfield_summary to_c(const Summary& summary) {
    return {.count = summary.count,
            .radius = summary.radius,
            .seconds = summary.seconds,
            .backend = static_cast<dartfield_backend>(summary.backend),
            .dot = 0,
            .reserved = {}};
}

}  // namespace dartfield::c
