#include "bench/blades/range.hpp"
#include "bench/scenario.hpp"

namespace throng::bench {
namespace {

void add_flags(Flags& flags, blades::RangeOptions& given) {
    flags.add("--rtt-ms", given.rtt_ms, "The round trip of both players", 0.0, 1500.0);
    flags.add("--loss", given.loss_percent, "Percent of datagrams lost, each way", 0.0, 50.0);
    flags.add("--seconds", given.seconds, "Virtual seconds of each run", 1.0, 3600.0);
    flags.add("--seed", given.seed, "Of the network", 0, 1'000'000'000);
}

void add_errors(Report& report, const std::string& way, const std::vector<float>& errors) {
    report.set(way + ".error_m_p50", double{errors[errors.size() / 2]});
    report.set(way + ".error_m_p99", double{errors[errors.size() * 99 / 100]});
    report.set(way + ".error_m_max", double{errors.back()});
}

Result<Report> run_blades(const blades::RangeOptions& given) {
    using arena::Guidance;
    const Result<blades::RangeFigures> plain = blades::run_range(given, std::nullopt);
    if (!plain) return plain.error();
    Report report;
    report.set("blades", plain->blades);
    report.set("laser_off.bytes_s", plain->bytes_s);
    add_errors(report, "laser_off", plain->errors);
    for (const auto& [way, guidance] : std::initializer_list<std::pair<std::string, Guidance>>{
             {"stream", Guidance::stream}, {"simulate", Guidance::simulate}, {"hybrid", Guidance::hybrid}}) {
        const Result<blades::RangeFigures> guided = blades::run_range(given, guidance);
        if (!guided) return guided.error();
        report.set(way + ".extra_bytes_s", guided->bytes_s - plain->bytes_s);
        add_errors(report, way, guided->errors);
    }
    return report;
}

const Registration registration{programs::make_command(
    "blades", "Laser-guided blades, replicated in three ways: an observer's extra bytes and its error",
    add_flags, run_blades)};

}  // namespace
}  // namespace throng::bench
