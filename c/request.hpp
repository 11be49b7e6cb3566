// The handles and the steps that every sampling call shares.
#pragma once

#include <stop_token>

#include "c/arguments.hpp"
#include "dartfield/dartfield.h"
#include "dartfield/dartfield.hpp"

struct dartfield_stop {
    std::stop_source source;
};

struct dartfield_sampler {
    dartfield::Sampler sampler;
};

namespace dartfield::c {

/// Calls `action` with a zero of the request's type, the sampler, the box and the options.
template <typename Action>
auto with_request(dartfield_sampler* sampler, const dartfield_domain* domain,
                  const dartfield_options* options, const Action& action) {
    Sampler& cpp_sampler = required(sampler, "sampler").sampler;
    const Box2 box = to_box(domain);
    const Options cpp_options = to_options(options);
    return with_dtype(options->dtype,
                      [&](auto zero) { return action(zero, cpp_sampler, box, cpp_options); });
}

}  // namespace dartfield::c
