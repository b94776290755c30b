#include <throng/tbb.hpp>

#include <fmt/core.h>

#include <algorithm>

#include "arena/rules/text.hpp"
#include "arena/server/config.hpp"
#include "arena/server/host.hpp"
#include "programs/command.hpp"
#include "programs/console.hpp"
#include "programs/huge_pages.hpp"
#include "programs/key_file.hpp"

namespace throng::arena {
namespace {

struct Options {
    std::optional<std::string> config_file;
    std::string mode;
    std::string inspectors;
    std::string log_format = "text";
    Settings settings;
    bool table = false;
    programs::TimeLimit limit;
    programs::NetOptions net;
};

void add_flags(programs::Flags& flags, Options& options) {
    Settings& settings = options.settings;
    flags.add("--config", options.config_file, "TOML file with settings, which flags override");
    flags.add("--mode", options.mode, "By default deathmatch, or walk for a crowd of over 64 without a level",
              {mode_names.begin(), mode_names.end()});
    flags.add("--level", settings.level_file, "File with a deathmatch's level, in place of the built-in one");
    flags.add(
        "--listen", settings.listen,
        fmt::format("HOST:PORT, by default {}; 0.0.0.0 admits other machines", programs::default_address));
    flags.add("--name", settings.name, "The name that players see");
    flags.add("--key", settings.key_file, "File with the server's key, made if it is missing");
    flags.add("--max-players", settings.max_players, "Players at most", 1, most_players);
    flags.add("--npcs", settings.npcs,
              "Bots, soldiers or walkers that the server steers, or a wave's minions", 0, most_npcs);
    flags.add("--seed", settings.seed, "Of a co-op game's first level; by default it is drawn by chance", 0,
              greatest_seed);
    flags.add("--allies", settings.allies, "Mages that the server plays in a co-op game", 0, most_mages - 1);
    flags.add("--inspectors", options.inspectors,
              "Who may look into a minion's tree; by default only a host's own player",
              {inspector_names.begin(), inspector_names.end()});
    flags.add("--threads", settings.threads, "Threads for the parallel stages of a tick", 1, most_threads);
    flags.add("--table", options.table, "Log a row of figures each second, as on a terminal");
    add_online_flags(flags, settings.online);
    programs::add_log_flag(flags, options.log_format);
    options.limit.add_flag(flags);
    programs::add_net_flags(flags, options.net);
}

Result<Settings> gather_settings(const Options& options) {
    Settings flags = options.settings;
    flags.mode = named<Mode>(mode_names, options.mode);
    flags.inspectors = named<Inspectors>(inspector_names, options.inspectors);
    const Result<Settings> file = options.config_file ? load_config(*options.config_file) : Settings{};
    if (!file) return file.error();
    Settings settings = overridden(*file, flags);
    if ((flags.seed || flags.allies || flags.inspectors) && settings.mode != Mode::coop)
        return Error{"--seed, --allies and --inspectors need --mode coop"};
    return settings;
}

Result<std::unique_ptr<Executor>> make_executor(int threads) {
    if (threads == 1) return std::unique_ptr<Executor>{};
#ifdef THRONG_WITH_TBB
    return std::unique_ptr<Executor>{std::make_unique<TbbExecutor>(threads)};
#else
    return Error{"this build has no oneTBB, so --threads must be 1"};
#endif
}

Result<UdpTransport> listen(const Settings& settings, const Plan& plan) {
    const Result<ServerKey> key = programs::open_key(settings.key_file);
    if (!key) return key.error();
    return UdpTransport::listen(settings.listen.value_or(programs::default_address),
                                {.key = *key, .max_peers = peers_for(plan.max_players)});
}

std::string in_words(const GameOptions& game) {
    if (game.map) return fmt::format("a deathmatch in '{}', with {} bots", game.map->name, game.npcs);
    if (game.mode == Mode::coop)
        return fmt::format("a co-op game from seed {}, with {} allies", game.coop.seed, game.allies);
    if (game.mode == Mode::battle) return fmt::format("a battle, with {} soldiers", game.npcs);
    return fmt::format("the walk, a load test, with {} walkers", game.npcs);
}

void log_start(const Plan& plan, const UdpTransport& udp) {
    const GameOptions& game = plan.game;
    programs::log_info("key " + udp.public_key().to_hex());
    programs::log_info(fmt::format("{} and up to {} players", in_words(game), plan.max_players));
    programs::log_info(
        fmt::format("'{}' is listening on {}", clean_text(game.name, max_name_size), udp.local_address()));
}

Result<programs::Report> serve(const Options& options) {
    programs::set_log_format(options.log_format);
    if (options.table && programs::logs_json()) return Error{"--table does not go with --log-format json"};
    const Result<Settings> settings = gather_settings(options);
    if (!settings) return settings.error();
    const Result<Plan> plan = make_plan(*settings);
    if (!plan) return plan.error();
    const Result<std::unique_ptr<Executor>> executor = make_executor(settings->threads.value_or(1));
    if (!executor) return executor.error();
    Result<UdpTransport> udp = listen(*settings, *plan);
    if (!udp) return udp.error();

    programs::catch_interrupts();
    programs::prefer_huge_pages();
    programs::Network network{std::move(*udp), options.net, 0};
    const bool table = options.table || (programs::on_terminal() && !programs::logs_json());
    const Result<std::unique_ptr<Host>> host = Host::open(network, executor->get(), *plan, table);
    if (!host) return host.error();
    log_start(*plan, network.udp());
    return (*host)->run(options.limit);
}

}  // namespace
}  // namespace throng::arena

int main(int argc, char** argv) {
    using namespace throng;
    const programs::Command command =
        programs::make_command("throng-server", "Serves Arena, Throng's sample game, over encrypted UDP",
                               arena::add_flags, arena::serve);
    return programs::run_program(command, argc, argv);
}
