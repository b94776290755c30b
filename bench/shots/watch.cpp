#include "bench/shots/watch.hpp"

#include <throng/session/rig.hpp>

#include <numbers>

#include "arena/rules/battle/battle.hpp"
#include "arena/rules/game.hpp"

namespace throng::bench::shots {
namespace {

using namespace arena;

constexpr int warm_up_ticks = 5 * ticks_per_second;
constexpr int settling_ticks = 4 * ticks_per_second;
/// Of the secure transport, UDP and IPv4.
constexpr std::size_t datagram_overhead = 51;

struct Spectator {
    Stage stage;
    Client* client = nullptr;
    std::uint64_t near_shots = 0;
    std::uint64_t far_shots = 0;
    std::uint64_t hits = 0;
};

double bearing_of(glm::vec3 way) {
    return std::atan2(way.y, way.x) * 180 / std::numbers::pi;
}

RigOptions rig_options_of(const WatchOptions& options) {
    const std::chrono::duration<double, std::milli> each_way{options.rtt_ms / 2};
    return {.server = {.tick_rate = ticks_per_second},
            .conditions = {.delay = std::chrono::duration_cast<Duration>(each_way),
                           .loss = options.loss_percent / 100},
            .seed = static_cast<std::uint64_t>(options.seed),
            .overhead = datagram_overhead};
}

class Watch {
public:
    Watch(const WatchOptions& options, bool firing)
        : options_(options),
          rig_(schema(), rig_options_of(options)),
          battle_(rig_.server(), stage_,
                  {.npcs = options.soldiers,
                   .hold_fire = !firing,
                   .seed = static_cast<std::uint32_t>(options.seed)}) {}

    Result<WatchFigures> run();

private:
    bool join();
    void log_shots();
    void listen(Spectator& spectator);
    void check_rough(const Combat<Guns>& shooter);
    WatchFigures::View totals_of(const Spectator& spectator);

    WatchOptions options_;
    Stage stage_;
    Spectator afar_;
    Spectator amidst_;
    Rig rig_;
    Battle battle_;
    /// By shooter, and then by the server's tick.
    std::map<Handle, std::map<Tick, ShotLine>> log_;
    WatchFigures figures_;
};

/// The battle stands still meanwhile, so that both see every shot.
bool Watch::join() {
    for (Spectator* const spectator : {&afar_, &amidst_}) {
        spectator->client = &rig_.add_client();
        spectator->client->world().set_context(spectator->stage);
    }
    const auto holds_all = [this](Spectator& spectator) {
        return std::cmp_equal(spectator.client->world().count<Soldier>(), options_.soldiers);
    };
    if (!rig_.advance_until([&] { return holds_all(afar_) && holds_all(amidst_); }, 3000)) return false;
    rig_.server().set_camera(amidst_.client->player(), to_point(battlefield().posts[0]));
    return true;
}

void Watch::log_shots() {
    auto& callback = stage_.shot_rules->on_shot_fired;
    callback = [this, game = callback](const Shot<Guns>& shot) {
        log_[shot.shooter][rig_.server().world().tick()] = shot;
        game(shot);
    };
}

void Watch::listen(Spectator& spectator) {
    ShotRules<Guns>& rules = *spectator.stage.shot_rules;
    rules.on_shot_fired = [&spectator](const Shot<Guns>& /*shot*/) { ++spectator.near_shots; };
    rules.on_shot_fired_background = [this, &spectator](const Combat<Guns>& shooter) {
        ++spectator.far_shots;
        check_rough(shooter);
    };
    rules.on_hit_received = [&spectator](const ShotHit<Guns>& /*hit*/) { ++spectator.hits; };
    rules.on_hit_received_background = [&spectator](Handle /*target*/) { ++spectator.hits; };
}

/// Against the newest shot that the spectator can have heard of.
void Watch::check_rough(const Combat<Guns>& shooter) {
    const World& world = shooter.world();
    const std::map<Tick, ShotLine>& fired = log_[shooter.handle()];
    const auto after = fired.upper_bound(world.updated_at(shooter.handle()));
    if (after == fired.begin() || std::prev(after)->second.weapon != shooter.last_weapon()) {
        ++figures_.mismatches;
        return;
    }
    const ShotLine& shot = std::prev(after)->second;
    const glm::vec3 rough = shooter.rough_end() - to_vec3(world.location(shooter.handle()).value_or(Point{}));
    const double error = std::remainder(bearing_of(rough) - bearing_of(shot.end - shot.origin), 360);
    figures_.worst_bearing_degrees = std::max(figures_.worst_bearing_degrees, std::abs(error));
}

WatchFigures::View Watch::totals_of(const Spectator& spectator) {
    return {8 * rig_.server().stats(spectator.client->player()).link.bytes_sent, spectator.near_shots,
            spectator.far_shots};
}

WatchFigures::View operator-(const WatchFigures::View& after, const WatchFigures::View& before) {
    return {after.bits - before.bits, after.near_shots - before.near_shots,
            after.far_shots - before.far_shots};
}

Result<WatchFigures> Watch::run() {
    if (!join()) return Error{"a spectator could not join"};
    log_shots();
    listen(afar_);
    listen(amidst_);
    rig_.server().on_tick([this](Step step) { battle_.step(step); });
    rig_.advance(warm_up_ticks);
    const std::array before{totals_of(afar_), totals_of(amidst_)};
    rig_.advance(options_.seconds * ticks_per_second);
    figures_.afar = totals_of(afar_) - before[0];
    figures_.amidst = totals_of(amidst_) - before[1];

    rig_.server().on_tick({});
    rig_.advance(settling_ticks);
    const Battle::Tally& tally = battle_.tally();
    const auto gap = [](std::uint64_t a, std::uint64_t b) { return std::max(a, b) - std::min(a, b); };
    for (const Spectator* const spectator : {&afar_, &amidst_}) {
        if (!spectator->client->connected()) return Error{"a spectator lost its connection"};
        figures_.mismatches +=
            gap(spectator->near_shots + spectator->far_shots, tally.shots) + gap(spectator->hits, tally.hits);
    }
    figures_.hit_share = static_cast<double>(tally.hits) / static_cast<double>(tally.shots);
    figures_.alive_share = static_cast<double>(tally.living) / static_cast<double>(tally.soldiers);
    return figures_;
}

}  // namespace

Result<WatchFigures> watch_battle(const WatchOptions& options, bool firing) {
    return Watch{options, firing}.run();
}

}  // namespace throng::bench::shots
