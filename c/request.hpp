// The handles and the steps that every sampling call shares.
#pragma once

#include <stop_token>
#include <vector>

#include "c/arguments.hpp"
#include "c/domain.hpp"
#include "dartfield/dartfield.h"
#include "dartfield/dartfield.hpp"

struct dartfield_stop {
    std::stop_source source;
};

struct dartfield_sampler {
    dartfield::Sampler sampler;
};

namespace dartfield::c {

[[nodiscard]] inline std::stop_token to_stop_token(const dartfield_stop* stop) {
    return stop ? stop->source.get_token() : std::stop_token();
}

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

/// Calls `action` with a zero of the request's type, the sampler, the domain and the options.
template <typename Domain, typename Action>
auto with_request(dartfield_sampler* sampler, const Domain& domain,
                  const dartfield_options* options, const Action& action) {
    Sampler& cpp_sampler = required(sampler, "sampler").sampler;
    const OwnedOptions owned(options);
    return with_dtype(options->dtype,
                      [&](auto zero) { return action(zero, cpp_sampler, domain, owned.get()); });
}

/// The same for a domain of either dimension.
template <typename Action>
auto with_any_request(dartfield_sampler* sampler, const dartfield_domain* domain,
                      const dartfield_options* options, const Action& action) {
    return with_domain(domain, [&](const auto& cpp_domain) {
        return with_request(sampler, cpp_domain, options, action);
    });
}

}  // namespace dartfield::c
