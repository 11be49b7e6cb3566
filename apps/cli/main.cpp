// The `dartfield` program: runs one command, and turns any failure into one line and a status.
#include <algorithm>
#include <cctype>
#include <csignal>
#include <exception>
#include <new>
#include <span>
#include <string>
#include <tuple>
#include <variant>

#include "apps/cli/command_line.hpp"
#include "apps/cli/commands.hpp"
#include "apps/cli/output.hpp"
#include "dartfield/error.hpp"

namespace dartfield::cli {
namespace {

ExitStatus report(ExitStatus status, std::string message) {
    // A message may quote what the user typed, line breaks and all.
    std::ranges::replace_if(message, [](unsigned char c) { return std::iscntrl(c) != 0; }, '?');
    print_aside("dartfield: " + message + '\n');
    return status;
}

ExitStatus run_and_report(std::span<const char* const> words) try {
    const auto command = parse_command_line(words);
    if (!command) return ExitStatus::success;
    return std::visit([](const auto& chosen) { return run(chosen); }, *command);
} catch (const InvalidRequest& error) {
    return report(ExitStatus::bad_request, error.what());
} catch (const std::bad_alloc&) {
    return report(ExitStatus::failure, "out of memory: free some, or work on fewer points");
} catch (const std::exception& error) {
    return report(ExitStatus::failure, error.what());
}

}  // namespace
}  // namespace dartfield::cli

int main(int argc, char** argv) {
    // Whatever was inherited, `| head` ends the program quietly, and a limit on the size of files
    // is an error like a full disk.
    std::ignore = std::signal(SIGPIPE, SIG_DFL);
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    return static_cast<int>(dartfield::cli::run_and_report({argv, argv + argc}));
}
