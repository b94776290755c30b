#include "bench/scenario.hpp"
#include "programs/measure.hpp"

#include <throng/bullet.hpp>
#include <throng/gameplay/height_field.hpp>
#include <throng/gameplay/movement.hpp>
#include <throng/session/rig.hpp>

#include <btBulletCollisionCommon.h>

#include <random>

namespace throng::bench {
namespace {

using namespace std::chrono_literals;

constexpr float field_reach = 400;
constexpr int box_count = 4000;
constexpr int warm_up_ticks = 10;
constexpr std::uint64_t replayed_ticks = 12;

struct Options {
    int walkers = 10000;
    int ticks = 60;
    int replays = 200;
};

/// Gives the same numbers with every standard library.
class Chance {
public:
    float within(float reach) { return reach * (static_cast<float>(engine_() % 20001) / 10000 - 1); }
    bool one_in(unsigned count) { return engine_() % count == 0; }

private:
    std::mt19937 engine_{1};
};

float ground_height(glm::vec2 at) {
    return 2 * std::sin(at.x / 20) * std::cos(at.y / 20);
}

/// Steps, crates and walls.
Scenery make_scenery() {
    Chance chance;
    Scenery scenery{Terrain::sample(1024, 2, ground_height)};
    for (int box = 0; box < box_count; ++box) {
        const glm::vec2 at{chance.within(field_reach), chance.within(field_reach)};
        const glm::vec3 size{3 + chance.within(2), 2 + chance.within(1), 2.5F + chance.within(2)};
        scenery.boxes.push_back({{at, ground_height(at)}, size, glm::quat{{0, 0, chance.within(3)}}});
    }
    return scenery;
}

void wander(Move& move, Chance& chance) {
    move.forward = 1;
    move.yaw += chance.within(0.2F);
    move.sprint = move.sprint != chance.one_in(100);
    move.jump = chance.one_in(150);
}

glm::vec3 ground_at(const Collision& collision, glm::vec2 at) {
    return {at, 10.01F - 20 * collision.sweep({}, {at, 10}, {0, 0, -20}).value_or(Contact{}).share};
}

bool is_sound(const Movement& walker, const Collision& collision) {
    return walker.position.z > ground_height(walker.position) - 0.05F &&
           glm::distance(collision.push_out({}, walker.position), walker.position) < 0.05F;
}

struct Figures {
    double step_ns = 0;
    double speed = 0;
    double replay_us = 0;
    std::uint64_t mismatches = 0;
};

void measure_steps(const Collision& collision, const Options& options, Figures& figures) {
    Chance chance;
    std::vector<Movement> walkers(options.walkers);
    std::vector<Move> moves(options.walkers);
    for (Move& move : moves) move.yaw = chance.within(3.14F);
    for (Movement& walker : walkers)
        walker.teleport(ground_at(collision, {chance.within(field_reach), chance.within(field_reach)}));

    const double steps = static_cast<double>(options.walkers) * options.ticks;
    for (int tick = 1; tick <= warm_up_ticks + options.ticks; ++tick) {
        for (Move& move : moves) wander(move, chance);
        const auto before = programs::thread_cpu_time();
        for (std::size_t i = 0; i < walkers.size(); ++i)
            walkers[i].step(moves[i], {static_cast<Tick>(tick), 1.0F / 30}, collision);
        if (tick <= warm_up_ticks) continue;
        figures.step_ns += (programs::thread_cpu_time() - before) / 1ns / steps;
        for (const Movement& walker : walkers) {
            figures.speed += glm::length(glm::vec2{walker.velocity}) / steps;
            figures.mismatches += is_sound(walker, collision) ? 0 : 1;
        }
    }
}

struct Runner : Actor {
    Movement movement;
    const Collision& collision() const { return *world().context<const Collision*>(); }
    void step(const Move& move, Step step) { movement.step(move, step, collision()); }

    static constexpr auto replication() {
        return describe<Runner>("Runner", component<&Runner::movement>("movement"), each_tick<&Runner::step>);
    }
};

/// One player who wanders, and whom the server pushes once a second.
class Replays {
public:
    Replays(const Collision& collision, Duration delay_down)
        : collision_(&collision), rig_(Schema::of<Runner>()) {
        rig_.network().set_conditions(rig_.transport_of(client_), {.delay = 100ms}, {.delay = delay_down});
        rig_.server().world().set_context(collision_);
        client_.world().set_context(collision_);
        runner_->movement.teleport(ground_at(collision, {}));
        rig_.server().on_join([this](PlayerId player) { rig_.server().world().possess(runner_, player); });
        client_.on_input([this] { return move_; });
        rig_.advance(150);
    }

    /// Returns how many ticks the push had the client replay.
    std::uint64_t push_once() {
        const TimelineStats before = client_.stats().timeline;
        const glm::vec2 homeward = -glm::vec2{runner_->movement.position} / 20.0F;
        runner_->movement.push({homeward, 3});
        for (int tick = 0; tick < 30; ++tick) advance();
        const TimelineStats after = client_.stats().timeline;
        mismatches_ += after.corrections - before.corrections == 1 ? 0 : 1;
        return after.ticks_replayed - before.ticks_replayed;
    }

    void finish(Figures& figures) {
        move_ = {};
        rig_.advance(150);
        const Ref<Runner> predicted = client_.world().get<Runner>(runner_);
        const bool agree = predicted && predicted->movement.position == runner_->movement.position;
        figures.mismatches += mismatches_ + (agree ? 0 : 1);
        figures.replay_us = programs::median(replaying_us_) - programs::median(plain_us_);
    }

private:
    void advance() {
        wander(move_, chance_);
        rig_.update_server();
        const std::uint64_t replayed_before = client_.stats().timeline.ticks_replayed;
        const auto before = programs::thread_cpu_time();
        rig_.update_clients();
        const double cost = (programs::thread_cpu_time() - before) / 1us;
        const std::uint64_t replayed = client_.stats().timeline.ticks_replayed - replayed_before;
        if (replayed == 0) plain_us_.push_back(cost);
        if (replayed == replayed_ticks) replaying_us_.push_back(cost);
    }

    const Collision* collision_;
    Rig rig_;
    Client& client_ = rig_.add_client();
    Ref<Runner> runner_ = rig_.server().world().spawn<Runner>();
    Chance chance_;
    Move move_;
    std::vector<double> plain_us_;
    std::vector<double> replaying_us_;
    std::uint64_t mismatches_ = 0;
};

/// The client chooses its own lead, so this looks for the delay that makes it as long as is wanted.
void measure_replays(const Collision& collision, const Options& options, Figures& figures) {
    for (Duration delay = 100ms; delay < 400ms; delay += 20ms) {
        Replays replays{collision, delay};
        if (replays.push_once() != replayed_ticks) continue;
        for (int count = 1; count < options.replays; ++count) replays.push_once();
        return replays.finish(figures);
    }
    ++figures.mismatches;
}

std::uint64_t measure(const std::string& name, const Collision& collision, const Options& options,
                      Report& report) {
    Figures figures;
    measure_steps(collision, options, figures);
    measure_replays(collision, options, figures);
    report.set(name + ".step_ns", figures.step_ns);
    report.set(name + ".replay_us", figures.replay_us);
    report.set(name + ".speed_m_s", figures.speed);
    return figures.mismatches;
}

void add_flags(Flags& flags, Options& options) {
    flags.add("--walkers", options.walkers, "Characters whose steps are measured", 1, 1'000'000);
    flags.add("--ticks", options.ticks, "Measured steps of each", 1, 300);
    flags.add("--replays", options.replays, "Measured replays of one character", 1, 100'000);
}

Result<Report> run_movement(const Options& options) {
    const Scenery scenery = make_scenery();
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btCollisionWorld world{&dispatcher, &broad_phase, &configuration};
    const BulletScenery in_bullet{world, scenery};
    broad_phase.optimize();

    Report report;
    report.set("walkers", options.walkers);
    const std::uint64_t on_field = measure("height_field", HeightField{scenery}, options, report);
    const std::uint64_t on_bullet = measure("bullet", BulletCollision{world}, options, report);
    report.set("mismatches", on_field + on_bullet);
    return report;
}

const Registration registration{programs::make_command(
    "movement", "CPU of a character's step and of a replay, on the height field and through Bullet",
    add_flags, run_movement)};

}  // namespace
}  // namespace throng::bench
