#include "session/server_core.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "session/link_setup.hpp"
#include "session/update_scope.hpp"
#include "world/tick_end.hpp"

namespace throng::detail {
namespace {

const ServerOptions& checked(const ServerOptions& options) {
    if (const Result<> valid = validate(options); !valid) fail(valid.error().message.c_str());
    return options;
}

}  // namespace

ServerCore::ServerCore(const Schema& schema, Transport* transport, const ServerOptions& given)
    : options(checked(given)),
      plan(plan_tiers(options.tiers, options.tick_rate)),
      pacer(tick_length_at(options.tick_rate)),
      crew(options.executor),
      world(schema, Side::server),
      snapshot(world.actors, {plan.midground_size > 0, plan.background_period},
               [this](const TypeInfo& type, const FieldTable& field) {
                   adjusted_fields_.push_back(fmt::format("{}.{}", type.table.name, field.name));
               }),
      roster(world, {options.max_players, options.max_spectators, options.resume_grace}),
      levels(world, connections),
      reception({world, connections, roster, levels, plan.background_period != 0}),
      receive_stage(world, connections, reception, levels, crew),
      send_stage({world, snapshot, plan, connections, levels, crew, options.tick_rate, options.timeout}) {
    world.tick_length = pacer.tick_length();
    world.net_mode = transport ? NetMode::dedicated_server : NetMode::standalone;
    if (transport) open(Door::remote, *transport, options.bits_per_second);
}

ServerCore::~ServerCore() {
    for (const auto& connection : connections.all()) {
        if (connection->detached) continue;
        const Disconnect reason =
            connection->dismissed ? connection->dismissal : Disconnect{DisconnectCause::shut_down};
        leave_at_once(connection->link(), *connections.transport(connection->door), connection->peer, reason,
                      world.now);
    }
}

void ServerCore::update(Time now) {
    const UpdateScope scope{updating_};
    world.now = now;
    receive_stage.run();
    reception.see_off();

    const unsigned due = pacer.take_due_ticks(now);
    if (due == 0) return;
    report_load();
    for (unsigned i = 0; i < due; ++i) step();
    close_tick(world);
    send();
    report_adjusted_fields();
    reception.see_off();
}

void ServerCore::step() {
    ++world.tick;
    world.timers.advance(world.tick_length);
    run_inputs(world.step());
    world.run_steps();
    on_tick(world.step());
}

void ServerCore::send() {
    const WorldState::Frozen frozen{world};
    snapshot.capture(world.tick, pacer.background_slowdown());
    send_stage.run();
    forget_tick(world);
    ++ticks_sent;
}

void ServerCore::run_inputs(Step step) {
    const auto takes_input = [](const TypeInfo& type) { return type.table.input_step.input != nullptr; };
    if (std::ranges::none_of(world.catalog.types, takes_input)) return;
    for (Connection* const connection : connections.by_player()) {
        if (connection && connection->phase == Connection::Phase::playing && !connection->dismissed)
            connection->inputs.run(world, connection->player(), step);
    }
}

void ServerCore::open(Door door, Transport& transport, std::uint64_t bits_per_second) {
    LinkOptions link = link_options(transport, bits_per_second, options.timeout);
    link.send_interval = pacer.tick_length();
    connections.open(door, transport, link);
}

Transport& ServerCore::connect_locally() {
    if (!local_network) open(Door::local, local_network.emplace().server(), 0);
    if (world.net_mode == NetMode::dedicated_server) world.net_mode = NetMode::listen_server;
    return local_network->connect();
}

void ServerCore::report_load() {
    const unsigned slowdown = pacer.background_slowdown();
    const unsigned before = std::exchange(reported_slowdown_, slowdown);
    if (slowdown > before) {
        warn(fmt::format(
            "the server is overloaded and cannot keep its tick: the background goes at 1/{} of its rate",
            slowdown));
    } else if (slowdown == 1 && before > 1) {
        warn("the server has recovered and keeps its tick again: the background is back at its full rate");
    }
}

/// Not while capturing, since the callback may change the world.
void ServerCore::report_adjusted_fields() {
    for (const std::string& field : std::exchange(adjusted_fields_, {})) {
        warn(fmt::format(
            "{} had a value outside its format, so a stand-in was sent (said once for each field)", field));
    }
}

void ServerCore::warn(std::string_view text) const {
    if (on_warning) return on_warning(text);
    std::fputs(fmt::format("throng: {}\n", text).c_str(), stderr);
}

}  // namespace throng::detail
