#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <optional>
#include <string>
#include <utility>

#include "apps/cli/commands.hpp"
#include "apps/cli/machine.hpp"
#include "apps/cli/output.hpp"
#include "apps/cli/progress_line.hpp"
#include "bench/bench.hpp"
#include "dartfield/error.hpp"

namespace dartfield::cli {
namespace {

double points_per_second(const bench::Row& row) {
    return static_cast<double>(row.count) / row.seconds;
}

std::string table_line(const auto&... cells) {
    return fmt::format("{:<28} {:<7} {:>7} {:>13} {:>10} {:>11}\n", cells...);
}

std::string row_text(const bench::Row& row) {
    return table_line(row.job, name(row.backend),
                      row.backend == Backend::cpu ? std::to_string(row.threads) : "-",
                      count_text(row.count), duration_text(row.seconds),
                      fmt::format("{:.1f} M", points_per_second(row) / 1e6));
}

Json row_json(const bench::Row& row) {
    return {{"job", row.job},         {"backend", name(row.backend)},
            {"threads", row.threads}, {"count", row.count},
            {"seconds", row.seconds}, {"points_per_second", points_per_second(row)},
            {"runs", row.runs}};
}

}  // namespace

ExitStatus run(const BenchCommand& command) {
    Json rows = Json::array();
    std::optional<ProgressLine> progress(std::in_place, "timing");
    bench::run(command.settings, [&](const bench::Row& row) {
        rows.push_back(row_json(row));
        if (command.json) return;
        progress.reset();
        // The heading waits for a row, so that a refused request prints nothing but its error.
        if (rows.size() == 1) {
            print(machine_text() + '\n' +
                  table_line("job", "backend", "threads", "points", "time", "points/s"));
        }
        print(row_text(row));
        progress.emplace("timing");
    });
    progress.reset();

    if (rows.empty()) {
        throw InvalidRequest(fmt::format("--max-points {} leaves no job to time: give more",
                                         command.settings.max_points));
    }
    if (command.json) {
        Json result = machine_json();
        result["rows"] = std::move(rows);
        print_json(result);
    }
    return ExitStatus::success;
}

}  // namespace dartfield::cli
