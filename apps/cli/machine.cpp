#include "apps/cli/machine.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "apps/samplers.hpp"

namespace dartfield::cli {

std::string machine_text() {
    std::string text =
        fmt::format("dartfield {}, pattern version {}\n", version(), pattern_version);
    for (const BackendStatus& status : all_backends()) {
        text += fmt::format("{:8}{}: {}\n", name(status.backend),
                            status.available ? "available" : "not available", status.detail);
    }
    return text;
}

Json machine_json() {
    Json statuses = Json::object();
    for (const BackendStatus& status : all_backends()) {
        statuses[std::string(name(status.backend))] = {{"available", status.available},
                                                       {"detail", status.detail}};
    }
    return {{"version", version()}, {"pattern_version", pattern_version}, {"backends", statuses}};
}

}  // namespace dartfield::cli
