// The handles and the steps that every sampling call shares.
#pragma once

#include <stop_token>
#include <vector>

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

/// The C++ options, and the rings that they view.
class OwnedOptions {
public:
    explicit OwnedOptions(const dartfield_options* options);
    OwnedOptions(const OwnedOptions&) = delete;
    OwnedOptions& operator=(const OwnedOptions&) = delete;
    ~OwnedOptions() = default;

    [[nodiscard]] const Options& get() const { return options_; }

private:
    std::vector<Ring> rings_;
    Options options_;
};

/// Calls `action` with a zero of the request's type, the sampler, the box and the options.
template <typename Action>
auto with_request(dartfield_sampler* sampler, const dartfield_domain* domain,
                  const dartfield_options* options, const Action& action) {
    Sampler& cpp_sampler = required(sampler, "sampler").sampler;
    const Box2 box = to_box(domain);
    const OwnedOptions owned(options);
    return with_dtype(options->dtype,
                      [&](auto zero) { return action(zero, cpp_sampler, box, owned.get()); });
}

}  // namespace dartfield::c
