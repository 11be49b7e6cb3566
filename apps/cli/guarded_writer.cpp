#include "apps/cli/guarded_writer.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <tuple>

namespace dartfield::cli {
namespace {

constexpr std::array fatal_signals{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGXCPU, SIGABRT};

/// A signal handler can reach nothing but globals.
std::atomic<const char*> temporary_file = nullptr;

void remove_temporary_file() {
    if (const char* const path = temporary_file) unlink(path);
}

void remove_and_die(int signal) {
    remove_temporary_file();
    std::ignore = std::signal(signal, SIG_DFL);
    std::ignore = std::raise(signal);
}

/// Makes the fatal signals wait until the end of the scope.
class HeldSignals {
public:
    HeldSignals() {
        sigset_t held;
        sigemptyset(&held);
        for (const int signal : fatal_signals) sigaddset(&held, signal);
        pthread_sigmask(SIG_BLOCK, &held, &previous_);
    }
    HeldSignals(const HeldSignals&) = delete;
    HeldSignals& operator=(const HeldSignals&) = delete;
    ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &previous_, nullptr); }

private:
    sigset_t previous_{};
};

io::PointWriter open_guarded(const std::filesystem::path& path) {
    // A pipe needs no temporary file, and the wait for its reader must stay open to Ctrl-C.
    std::error_code absent;
    if (std::filesystem::is_fifo(path, absent)) return io::PointWriter(path);

    const HeldSignals until_the_file_is_known;
    io::PointWriter writer(path);
    temporary_file = writer.temporary_path().c_str();
    std::ignore = std::atexit(remove_temporary_file);
    for (const int signal : fatal_signals) {
        // One that was ignored, as under nohup, stays so.
        if (std::signal(signal, remove_and_die) == SIG_IGN)
            std::ignore = std::signal(signal, SIG_IGN);
    }
    return writer;
}

}  // namespace

GuardedWriter::GuardedWriter(const std::filesystem::path& path) : writer_(open_guarded(path)) {}

GuardedWriter::~GuardedWriter() {
    remove_temporary_file();
    temporary_file = nullptr;
}

}  // namespace dartfield::cli
