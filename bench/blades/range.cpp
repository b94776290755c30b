#include "bench/blades/range.hpp"

#include <throng/throng.hpp>

#include <algorithm>
#include <map>
#include <numbers>

#include "arena/rules/blade.hpp"
#include "arena/rules/deathmatch.hpp"
#include "arena/rules/game.hpp"

namespace throng::bench::blades {
namespace {

using namespace std::chrono_literals;
using namespace arena;

/// Near 60 a second, and out of step with the ticks.
constexpr Duration range_frame = 16'500us;
constexpr float sweep_angle = std::numbers::pi_v<float> / 6;
constexpr int sweep_ticks = 2 * ticks_per_second;

/// From the thrower at the origin, the dot jumps between walls 20, 27 and 35 to 40 m away. The watcher stands
/// behind the hall's back wall.
constexpr std::string_view range_level = R"(
box at 10 0 -1 size 80 80 1
box at 20.5 5 0 size 1 5 12
box at 27.5 -7 0 size 1 7 12
box at 35.5 0 0 size 1 62 12
box at -10.5 0 0 size 1 62 12
box at 12.5 30.5 0 size 47 1 12
box at 12.5 -30.5 0 size 47 1 12
start at -20 0 0
)";

RigOptions rig_options_of(const RangeOptions& options) {
    const std::chrono::duration<double, std::milli> delay{options.rtt_ms / 2};
    return {.conditions = {.delay = std::chrono::duration_cast<Duration>(delay),
                           .loss = options.loss_percent / 100},
            .seed = static_cast<std::uint64_t>(options.seed),
            .overhead = udp_overhead};
}

class Range {
public:
    Range(const RangeOptions& options, std::optional<Guidance> guidance, std::shared_ptr<const Map> map);

    Result<RangeFigures> run(std::chrono::duration<double> span);

private:
    Command sweep();
    void after_tick(Step step);
    void play(Duration span);
    void measure(const Blade& copy);

    bool laser_;
    Stage servers_stage_;
    Stage throwers_stage_;
    Stage watchers_stage_;
    Rig rig_;
    World& world_ = rig_.server().world();
    Deathmatch referee_;
    Client& thrower_ = rig_.add_client();
    Client& watcher_ = rig_.add_client();
    Ref<Fighter> fighter_;
    int inputs_ = 0;
    /// Where the server had each blade at the end of each tick.
    std::map<Handle, std::map<Tick, glm::vec3>> paths_;
    RangeFigures figures_;
};

Range::Range(const RangeOptions& options, std::optional<Guidance> guidance, std::shared_ptr<const Map> map)
    : laser_(guidance.has_value()),
      servers_stage_{.map = std::move(map)},
      rig_(schema(), rig_options_of(options)),
      referee_(rig_.server(), servers_stage_,
               {.frag_limit = 0, .time_limit = {}, .guidance = guidance.value_or(Guidance::hybrid)}) {
    rig_.server().on_ready([this](PlayerId player) { referee_.join(player); });
    rig_.server().on_tick([this](Step step) { after_tick(step); });
    thrower_.world().set_context(throwers_stage_);
    watcher_.world().set_context(watchers_stage_);
    thrower_.on_input([this] { return sweep(); });
    watcher_.on_input([] { return Command{}; });
}

Command Range::sweep() {
    const float phase =
        2 * std::numbers::pi_v<float> * static_cast<float>(++inputs_ % sweep_ticks) / sweep_ticks;
    return {.move = {.yaw = sweep_angle * std::sin(phase)}, .fire = static_cast<bool>(fighter_)};
}

void Range::after_tick(Step step) {
    referee_.step(step);
    if (fighter_) fighter_->ammo_of(Weapon::blades) = traits_of(Weapon::blades).most_ammo;
    world_.each<Blade>(
        [&](const Blade& blade) { paths_[blade.handle()][step.tick] = blade.flight.projectile().position; });
}

void Range::play(Duration span) {
    for (const Time end = rig_.now() + span; rig_.now() < end;) {
        rig_.advance_frame(range_frame);
        watcher_.world().each<Blade>([this](const Blade& copy) { measure(copy); });
    }
}

void Range::measure(const Blade& copy) {
    const ViewTime time = copy.flight.view_time();
    const std::map<Tick, glm::vec3>& path = paths_[copy.handle()];
    // In its first tick and beyond its last, the server has nothing to compare with.
    if (!path.contains(time.tick) || !path.contains(time.tick + 1)) return;
    const glm::vec3 truth = glm::mix(path.at(time.tick), path.at(time.tick + 1), time.fraction);
    figures_.errors.push_back(glm::distance(copy.flight.shown_position(), truth));
}

Result<RangeFigures> Range::run(std::chrono::duration<double> span) {
    const auto contender_of = [this](Client& client) {
        return world_.get<Contender>(find_own_contender(client.world()));
    };
    const auto is_in = [&](Client& client) { return contender_of(client) && contender_of(client)->fighter; };
    if (!rig_.advance_until([&] { return is_in(thrower_) && is_in(watcher_); }, 900))
        return Error{"a player could not join"};
    fighter_ = contender_of(thrower_)->fighter;
    fighter_->movement.teleport({});
    fighter_->weapon = Weapon::blades;
    fighter_->laser = laser_;
    play(5s);

    const auto downloaded = [this] { return rig_.server().stats(watcher_.player()).link.bytes_sent; };
    const std::uint64_t bytes_before = downloaded();
    const int shots_before = fighter_->contender->shots;
    figures_ = {};
    play(std::chrono::duration_cast<Duration>(span));
    if (!thrower_.connected() || !watcher_.connected()) return Error{"a player lost its connection"};
    if (figures_.errors.empty()) return Error{"the watcher saw no blade"};
    figures_.bytes_s = static_cast<double>(downloaded() - bytes_before) / span.count();
    figures_.blades = fighter_->contender->shots - shots_before;
    std::ranges::sort(figures_.errors);
    return figures_;
}

}  // namespace

Result<RangeFigures> run_range(const RangeOptions& options, std::optional<Guidance> guidance) {
    const Result<std::shared_ptr<const Map>> map = parse_map(range_level, "the range");
    if (!map) return map.error();
    return Range{options, guidance, *map}.run(std::chrono::duration<double>{options.seconds});
}

}  // namespace throng::bench::blades
