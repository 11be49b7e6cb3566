#include "apps/cli/program.hpp"

#include <algorithm>
#include <cctype>
#include <csignal>
#include <new>
#include <tuple>

#include "apps/cli/output.hpp"
#include "dartfield/error.hpp"

namespace dartfield::cli {

std::string message_of(const std::exception& error) {
    if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr)
        return "out of memory: free some, or work on fewer points";
    std::string message = error.what();
    // A message may quote what the user typed, line breaks and all.
    std::ranges::replace_if(message, [](unsigned char c) { return std::iscntrl(c) != 0; }, '?');
    return message;
}

int run_program(const std::function<ExitStatus()>& work) {
    // Whatever was inherited, `| head` ends the program quietly, and a limit on the size of files
    // is an error like a full disk.
    std::ignore = std::signal(SIGPIPE, SIG_DFL);
    std::ignore = std::signal(SIGXFSZ, SIG_IGN);
    try {
        return static_cast<int>(work());
    } catch (const std::exception& error) {
        print_aside("dartfield: " + message_of(error) + '\n');
        const bool is_bad_request = dynamic_cast<const InvalidRequest*>(&error) != nullptr;
        return static_cast<int>(is_bad_request ? ExitStatus::bad_request : ExitStatus::failure);
    }
}

}  // namespace dartfield::cli
