// What a sampler keeps between calls, for each file that defines some of them.
#pragma once

#include "dartfield/dartfield.hpp"
#include "sampler/dispatcher.hpp"

namespace dartfield {

class Sampler::State : public detail::Dispatcher {
public:
    using Dispatcher::Dispatcher;
};

}  // namespace dartfield
