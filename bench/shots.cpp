#include "bench/scenario.hpp"
#include "bench/shots/watch.hpp"

namespace throng::bench {
namespace {

void add_flags(Flags& flags, shots::WatchOptions& given) {
    flags.add("--soldiers", given.soldiers, "NPCs in the battle", 2, 50'000);
    flags.add("--rtt-ms", given.rtt_ms, "The round trip of both spectators", 0.0, 1500.0);
    flags.add("--loss", given.loss_percent, "Percent of datagrams lost, each way", 0.0, 50.0);
    flags.add("--seconds", given.seconds, "Virtual seconds of each run", 1, 600);
    flags.add("--seed", given.seed, "Of the battle and the network", 0, 1'000'000'000);
}

void add_view(Report& report, const std::string& name, const shots::WatchFigures::View& firing,
              const shots::WatchFigures::View& silent, double seconds) {
    const double extra_bits = static_cast<double>(firing.bits) - static_cast<double>(silent.bits);
    report.set(name + ".down_kbit_s", static_cast<double>(firing.bits) / 1000 / seconds);
    report.set(name + ".silent_kbit_s", static_cast<double>(silent.bits) / 1000 / seconds);
    report.set(name + ".near_shots", firing.near_shots);
    report.set(name + ".background_shots", firing.far_shots);
    report.set(name + ".bits_per_shot",
               extra_bits / static_cast<double>(firing.near_shots + firing.far_shots));
}

Result<Report> run_shots(const shots::WatchOptions& given) {
    const Result<shots::WatchFigures> firing = shots::watch_battle(given, true);
    if (!firing) return firing.error();
    const Result<shots::WatchFigures> silent = shots::watch_battle(given, false);
    if (!silent) return silent.error();
    Report report;
    add_view(report, "afar", firing->afar, silent->afar, given.seconds);
    add_view(report, "amidst", firing->amidst, silent->amidst, given.seconds);
    report.set("bearing_error_degrees_max", firing->worst_bearing_degrees);
    report.set("hit_share", firing->hit_share);
    report.set("alive_share", firing->alive_share);
    report.set("mismatches", firing->mismatches + silent->mismatches);
    return report;
}

const Registration registration{programs::make_command(
    "shots", "Arena's battle with and without firing: what a shot costs a spectator", add_flags, run_shots)};

}  // namespace
}  // namespace throng::bench
