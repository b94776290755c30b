#include "bench/replicate/replicate.hpp"

#include "bench/match/match.hpp"
#include "bench/peers/colyseus.hpp"
#include "bench/scenario.hpp"

namespace throng::bench {
namespace {

struct ReplicateFlags {
    ReplicateOptions options;
    std::string compare;
    int seed = 1;
};

void add_flags(Flags& flags, ReplicateFlags& given) {
    ReplicateOptions& options = given.options;
    flags.add("--actors", options.workload.actors, "Actors: 1000, or with --trace the file's players", 1,
              100'000);
    flags.add("--clients", options.clients, "Clients, each of which decodes and is checked", 1, 10'000);
    flags.add("--tick-rate", options.workload.tick_rate, "Ticks a second", 1, 1000);
    flags.add("--precision", options.precision, "Of positions, in metres", 0.0001, 10);
    flags.add("--rtt-ms", options.rtt_ms, "Round trips go from half to one and a half times this", 0, 2000);
    flags.add("--loss", options.loss_percent, "Percent of datagrams lost, each way", 0, 50);
    flags.add("--trace", options.workload.trace, "A recorded match to play in place of the walk");
    flags.add("--nearest", options.nearest, "Each client sees only so many actors, its own included", 1,
              100'000);
    flags.add("--sleepers", options.sleepers, "Further actors, which are dormant and held by every client", 0,
              1'000'000);
    flags.add("--ticks", options.ticks, "Ticks that are measured", 3, 10'000);
    flags.add("--compare", given.compare, "Another library to measure on the same motion", {"colyseus"});
    flags.add("--seed", given.seed, "Seeds the motion and the losses", 0, 1'000'000'000);
}

Result<PeerFigures> measure_peer(const ReplicateOptions& options) {
    const Result<std::unique_ptr<Motion>> motion = make_motion(options.workload);
    if (!motion) return motion.error();
    return measure_colyseus({.motion = **motion,
                             .clients = options.clients,
                             .precision = options.precision,
                             .nearest = options.nearest.value_or(0),
                             .warmup_ticks = warmup_ticks,
                             .ticks = options.ticks});
}

Report report_of(const ReplicateFigures& figures, const ReplicateOptions& options) {
    const int clients = options.clients;
    Report report;
    report.set("actors", figures.actors);
    report.set("sleepers", options.sleepers);
    report.set("clients", clients);
    report.set("actors_seen", figures.actors_seen);
    report.set("bits_per_update", figures.bits_per_update);
    report.set("down_kbit_s", figures.down_kbit_s);
    report.set("server_cpu_ms", figures.server_cpu_ms);
    report.set("cpu_ns_per_update", figures.server_cpu_ms * 1e6 / (figures.actors_seen * clients));
    report.set("delivered", figures.delivered);
    report.set("updates_checked", figures.updates_checked);
    report.set("mismatches", figures.mismatches);
    return report;
}

void add_peer(const PeerFigures& peer, const ReplicateFigures& own, const ReplicateOptions& options,
              Report& report) {
    const double seen =
        std::min<double>(static_cast<double>(own.actors), options.nearest.value_or(INT32_MAX));
    report.set("peer.server_cpu_ms", peer.server_cpu_ms);
    report.set("peer.cpu_ns_per_update", peer.server_cpu_ms * 1e6 / (seen * options.clients));
    report.set("peer.bits_per_update", peer.bits_per_update);
    report.set("peer.ticks", peer.ticks);
    report.set("cpu_times_peer", own.server_cpu_ms / peer.server_cpu_ms);
}

Result<Report> run_replicate(const ReplicateFlags& given) {
    ReplicateOptions options = given.options;
    options.workload.seed = given.seed;
    const Result<ReplicateFigures> figures = measure_replication(options);
    if (!figures) return figures.error();
    Report report = report_of(*figures, options);
    if (given.compare.empty()) return report;
    const Result<PeerFigures> peer = measure_peer(options);
    if (!peer) return peer.error();
    add_peer(*peer, *figures, options, report);
    return report;
}

const Registration registration{programs::make_command(
    "replicate", "Bits and CPU to keep clients' actors up to date at every tick", add_flags, run_replicate)};

}  // namespace
}  // namespace throng::bench
