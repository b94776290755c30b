#include "bench/soak/game.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "bench/soak/rules.hpp"
#include "bench/soak/scripted_values.hpp"

namespace throng::bench::soak {
namespace {

constexpr Tick wild_ticks = 600;
/// Longer than any period, grace or life span, so that nothing is still to come.
constexpr Tick quiet_ticks = 48;
/// A send rate that has backed off takes many seconds to return.
constexpr Tick most_ticks_to_settle = 60 * 30;
constexpr int ticks_for_probes = 8;

}  // namespace

Game::Game(std::uint64_t seed, std::vector<bool> twinned)
    : dice_(seed),
      plan_(draw_plan(dice_)),
      model_(plan_),
      schema_(bind_types()),
      network_(seed),
      wiretap_(model_, network_),
      server_(std::in_place, schema_, network_.server(), plan_.server),
      stage_(model_, *server_, dice_),
      referee_(model_, server_->world(), stage_),
      director_(model_, *server_, stage_, dice_) {
    model_.twinned = std::move(twinned);
    server_->world().set_context<Side>(referee_);
    server_->on_warning([](std::string_view /*overload*/) {});
    server_->on_tick([this](Step /*step*/) { run_tick(); });
    seats_.emplace(model_, schema_, *server_, network_, wiretap_, dice_);
    seats_->attend(director_);
}

Game::~Game() {
    // The worlds go before what their callbacks lead to.
    seats_.reset();
    server_.reset();
}

Schema Game::bind_types() {
    const GatesOf gates_of = [this](Handle actor) {
        const Record* const record = model_.find(actor);
        return record ? record->now.gates : Gates{};
    };
    std::vector<runtime::Type> scripted;
    for (const TypePlan& type : plan_.types) {
        const bool compiled = type.origin != Origin::scripted;
        if (!compiled) scripted.push_back(define_scripted(type, gates_of));
        model_.bindings.push_back(compiled ? bind_compiled(type.origin)
                                           : bind_scripted(type, scripted.back()));
    }
    return must(schema_of(plan_, scripted));
}

void Game::play() {
    model_.count(plan_.listen ? "servers.listen" : "servers.dedicated");
    if (!plan_.has_background()) model_.count("servers.without_background");
    director_.open();
    while (model_.tick <= wild_ticks && !has_failed()) run_frame();
    settle();
    if (!has_failed()) seats_->each([](Visitor& visitor) { visitor.check_end(); });
    if (!has_failed()) probe_reach();
    if (!has_failed()) check_silence();
    model_.count("ticks", model_.tick - 1);
}

/// A game changes its world both inside a tick and between two.
void Game::run_tick() {
    if (wild_) {
        director_.walk();
        director_.act();
    }
    referee_.close_tick();
    ++model_.tick;
}

void Game::run_frame() {
    // In a twin seed, a stall would make the other seats' send rates depend on what they are sent.
    if (wild_ && !plan_.twin && stall_ticks_ == 0 && dice_.one_in(150)) {
        stall_ticks_ = dice_.one_in(4) ? dice_.integer(5, 40) : dice_.integer(1, 4);
        model_.count("faults.server_stalls");
    }
    stall_ticks_ > 0 ? void(--stall_ticks_) : update_server();
    const Duration tick_length = stage_.span_of(1) + Duration{1};
    seats_->update(now_ + tick_length / 2, wild_);
    now_ += tick_length;
    ++model_.clock;
}

void Game::update_server() {
    if (wild_) director_.act();
    const Tick before = model_.tick;
    server_->update(now_);
    if (model_.tick != before) mark_sent(model_);
}

bool Game::is_at_rest() {
    return seats_->are_settled() && server_->stats().background_slowdown == 1 &&
           std::ranges::none_of(model_.current, [](const Record* record) { return record->expires != 0; });
}

void Game::settle() {
    wild_ = referee_.steering = false;
    seats_->heal();
    const Tick deadline = model_.tick + most_ticks_to_settle;
    for (Tick restless = model_.tick; !has_failed(); run_frame()) {
        // A client's write or a parent's end may still change a sleeper.
        if (director_.close() || !is_at_rest()) restless = model_.tick;
        const auto [tick, visit] = wiretap_.last_news();
        if (model_.tick > std::max(restless, tick) + quiet_ticks) return;
        if (model_.tick < deadline) continue;
        model_.fail(Promise::convergence,
                    restless == model_.tick
                        ? "the clients never came to rest on a clean network"
                        : "nothing changes, and " + name_of(visit) + " is still sent data");
    }
}

/// A few bytes of news could pass for a receipt, which only a client that steers is sent.
void Game::check_silence() {
    for (const Player& player : model_.players) server_->world().possess({}, player.id);
    settle();
}

/// Who runs a call that goes by tier, or that may be lost, is certain only on a clean and settled network.
void Game::probe_reach() {
    struct Probe {
        std::uint32_t number;
        Visits due;
    };
    std::vector<Probe> probes;
    // One at a time and the unreliable ones first, since the send rate may still be low.
    for (std::size_t count = 0; count < 24; ++count, run_frame()) {
        Record& record = *model_.current[dice_.below(model_.current.size())];
        if (record.placed) continue;
        const Rpc rpc = count < 18 ? dice_.any_of({Rpc::whisper, Rpc::flash, Rpc::glow}) : Rpc::shout;
        Probe& probe = probes.emplace_back(Probe{director_.call(record, rpc).number});
        seats_->each([&](Visitor& visitor) {
            const Copy* const copy = visitor.witness().copy_of(record);
            const bool addressed = (model_.calls[probe.number].addressed & visitor.visit()) != 0;
            if (copy && addressed && copy->tier <= plan_of(rpc).farthest()) probe.due |= visitor.visit();
        });
    }
    for (int tick = 0; tick < ticks_for_probes; ++tick) run_frame();
    for (const Probe& probe : probes) {
        const CallRecord& call = model_.calls[probe.number];
        model_.count("checks.reach");
        if (call.ran == probe.due) continue;
        model_.fail(Promise::reliable_calls,
                    fmt::format("call {} ({}) on {} ran on the clients {:#b}, not {:#b}", probe.number,
                                plan_of(call.rpc).name, name_of(*call.target), call.ran, probe.due));
    }
}

}  // namespace throng::bench::soak
