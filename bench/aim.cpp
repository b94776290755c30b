#include <fmt/core.h>

#include <fstream>

#include "bench/aim/duel.hpp"
#include "bench/scenario.hpp"

namespace throng::bench {
namespace {

struct AimFlags : aim::DuelOptions {
    std::optional<std::string> path_file;
};

void add_flags(Flags& flags, AimFlags& given) {
    flags.add("--rtt-ms", given.rtt_ms, "The round trip of both players", 0.0, 1500.0);
    flags.add("--loss", given.loss_percent, "Percent of datagrams lost, each way", 0.0, 50.0);
    flags.add("--minutes", given.minutes, "Virtual minutes to play", 0.1, 600.0);
    flags.add("--seed", given.seed, "Of the inputs and the network", 0, 1'000'000'000);
    flags.add("--no-rewind", given.no_rewind, "Sets the server's rewind limit to zero");
    flags.add("--path", given.path_file, "A CSV file for the first seconds of the drawn and the true paths");
}

void write_path(std::ostream& out, const std::vector<aim::PathPoint>& path) {
    out << "seconds,own_drawn,own_true,target_drawn,target_true\n";
    for (const aim::PathPoint& point : path) {
        out << fmt::format("{:.4f},{:.3f},{:.3f},{:.3f},{:.3f}\n", point.seconds, point.own_drawn.y,
                           point.own_true.y, point.target_drawn.y, point.target_true.y);
    }
}

Report report_of(const aim::DuelFigures& figures, double minutes) {
    const auto share = [](const aim::Verdicts& kind) {
        return static_cast<double>(kind.confirmed) / kind.shots;
    };
    Report report;
    report.set("corrections_per_minute", figures.corrections / minutes);
    report.set("hits", figures.hits.shots);
    report.set("hits_confirmed_share", share(figures.hits));
    report.set("misses", figures.misses.shots);
    report.set("misses_confirmed_share", share(figures.misses));
    report.set("distance_m.min", double{figures.nearest});
    report.set("distance_m.max", double{figures.farthest});
    report.set("up_kbit_s", figures.up_kbit_s);
    report.set("down_kbit_s", figures.down_kbit_s);
    report.set("mismatches", figures.mismatches);
    return report;
}

Result<Report> run_aim(const AimFlags& given) {
    aim::DuelOptions options = given;
    options.keeps_path = given.path_file.has_value();
    const Result<aim::DuelFigures> figures = aim::run_duel(options);
    if (!figures) return figures.error();
    if (given.path_file) {
        std::ofstream file{*given.path_file};
        write_path(file, figures->path);
        if (!file.flush()) return Error{fmt::format("cannot write \"{}\"", *given.path_file)};
    }
    return report_of(*figures, given.minutes);
}

const Registration registration{programs::make_command(
    "aim", "Two players on a bad link: corrections, and whether the server agrees with the shooter's screen",
    add_flags, run_aim)};

}  // namespace
}  // namespace throng::bench
