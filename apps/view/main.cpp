// The `dartfield-view` program.
#include "apps/cli/command_line.hpp"
#include "apps/cli/program.hpp"
#include "apps/cli/sample_request.hpp"
#include "apps/view/hosts.hpp"
#include "apps/view/request.hpp"

int main(int argc, char** argv) {
    using namespace dartfield;
    return cli::run_program([&] {
        if (const auto command = cli::parse_view_line({argv, argv + argc})) {
            cli::refuse_radius_with_count(command->sampling.options);
            if (command->file && (command->cloud || view::names_a_domain(command->sampling) ||
                                  !command->sampling.options.classes.empty())) {
                throw InvalidRequest(
                    "FILE takes the place of a domain: name it with an option, such as --density");
            }
            (command->screenshot ? view::run_without_display : view::run_in_window)(*command);
        }
        return cli::ExitStatus::success;
    });
}
