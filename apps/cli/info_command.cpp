#include <nlohmann/json.hpp>

#include "apps/cli/commands.hpp"
#include "apps/cli/machine.hpp"
#include "apps/cli/output.hpp"

namespace dartfield::cli {

ExitStatus run(const InfoCommand& command) {
    if (command.json) {
        print_json(machine_json());
    } else {
        print(machine_text());
    }
    return ExitStatus::success;
}

}  // namespace dartfield::cli
