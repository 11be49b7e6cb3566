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

void check_choice(std::int32_t choice, std::int32_t last, const char* name) {
    if (choice >= 0 && choice <= last) return;
    throw InvalidRequest(std::string("the ") + name + " is " + std::to_string(choice) +
                         ": give one of its constants in dartfield.h");
}

Box2 to_box(const dartfield_domain* domain) {
    const dartfield_domain& given = required_struct(domain, "domain");
    check_choice(given.shape, DARTFIELD_SHAPE_BOX2, "shape");
    if (given.low[2] != 0 || given.high[2] != 0) {
        throw InvalidRequest("a corner of a 2D box has a third coordinate: leave it at 0");
    }
    return {.low = {given.low[0], given.low[1]}, .high = {given.high[0], given.high[1]}};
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
