// The `dartfield` program, which runs one command.
#include <variant>

#include "apps/cli/command_line.hpp"
#include "apps/cli/program.hpp"

int main(int argc, char** argv) {
    using namespace dartfield::cli;
    return run_program([&] {
        const auto command = parse_command_line({argv, argv + argc});
        if (!command) return ExitStatus::success;
        return std::visit([](const auto& chosen) { return run(chosen); }, *command);
    });
}
