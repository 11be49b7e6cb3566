// What a `threads` option means, wherever one is taken.
#pragma once

namespace dartfield::detail {

/// The threads that a request for `wanted` gets, where 0 means one for each core.
[[nodiscard]] int thread_count(int wanted);

}  // namespace dartfield::detail
