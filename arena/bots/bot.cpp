#include "arena/bots/bot.hpp"

#include "arena/rules/game.hpp"
#include "arena/rules/wanderer.hpp"
#include "programs/measure.hpp"

namespace throng::arena {

Bot::Bot(UdpTransport udp, const programs::NetOptions& net, Atlas& atlas, const BotOptions& options)
    : network_(std::move(udp), net, options.seed),
      client_(schema(), network_.transport(), {.ticket = options.name, .decode = options.decode}) {
    if (options.full) observer_.emplace();
    client_.world().set_context(stage_);
    client_.on_input([wanderer = Wanderer{options.seed}]() mutable { return wanderer.next(); });
    client_.on_input([this, mind = Mind{atlas, options.seed}](Handle steered) mutable {
        return mind.think(client_.world(), steered);
    });
}

void Bot::update(Time now, int expected_players) {
    client_.update(now);
    if (!client_.connected()) return;
    if (stage_.map_error) return client_.disconnect();
    if (!admitted_at_) admitted_at_ = now;
    time_connected_ = now - *admitted_at_;
    const std::uint64_t bytes_before = std::exchange(bytes_received_, client_.stats().link.bytes_received);
    if (bytes_received_ == bytes_before) return;
    take_stock(client_.world());
    if (observer_) observer_->look(client_.world(), expected_players, now);
}

/// The actors end with the connection, before the figures are asked for.
void Bot::take_stock(World& world) {
    if (!server_name_) world.each<Venue>([this](const Venue& venue) { server_name_ = venue.name; });
    if (!is_in_deathmatch_.has_value() && world.count<Walker>() > 0) is_in_deathmatch_ = false;
    if (const Ref<Contender> own = find_own_contender(world)) {
        is_in_deathmatch_ = true;
        shots_ = own->shots;
        hits_ = own->hits;
    }
}

std::optional<double> Bot::down_kbit_s() const {
    if (time_connected_ == Duration::zero()) return std::nullopt;
    return static_cast<double>(bytes_received_) * 8 / 1000 / programs::Seconds{time_connected_}.count();
}

}  // namespace throng::arena
