// Leaves no temporary file behind when the process ends without running destructors.
#pragma once

#include <filesystem>

#include "dartfield/io.hpp"

namespace dartfield::cli {

/// A writer whose temporary file is also removed on Ctrl-C and the other signals that end a
/// process, and on a call of `exit`, which is how OpenMP reports that it cannot start a thread.
/// The signal still ends the process, as a shell expects. One may exist at a time.
class GuardedWriter {
public:
    /// Throws what `io::PointWriter` does. Call it before any thread is started.
    explicit GuardedWriter(const std::filesystem::path& path);
    GuardedWriter(const GuardedWriter&) = delete;
    GuardedWriter& operator=(const GuardedWriter&) = delete;
    ~GuardedWriter();

    [[nodiscard]] io::PointWriter& writer() { return writer_; }

private:
    io::PointWriter writer_;
};

}  // namespace dartfield::cli
