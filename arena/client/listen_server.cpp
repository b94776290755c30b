#include "arena/client/listen_server.hpp"

#include <fmt/core.h>
#include <throng/transport/clock.hpp>

#include "programs/console.hpp"

namespace throng::arena::client {
namespace {

constexpr Duration longest_catch_up = std::chrono::seconds{1};
/// A server that really is overloaded would else make each frame longer than the last.
constexpr Duration catch_up_budget = std::chrono::milliseconds{60};

int places_in(const GameOptions& game) {
    if (game.mode == Mode::coop) return most_mages - game.allies;
    return game.mode == Mode::battle ? most_players : most_contenders - game.npcs;
}

template <class Kind>
Result<std::unique_ptr<Transport>> owned(Result<Kind> transport) {
    if (!transport) return transport.error();
    return std::unique_ptr<Transport>{std::make_unique<Kind>(std::move(*transport))};
}

}  // namespace

Result<std::unique_ptr<ListenServer>> ListenServer::open(const GameOptions& game, const Frontage& frontage) {
    auto transport =
        frontage.steam
            ? owned(SteamTransport::listen(*frontage.steam))
            : owned(UdpTransport::listen(frontage.address, {.max_peers = peers_for(places_in(game))}));
    if (!transport) return transport.error();
    const auto* const udp = dynamic_cast<const UdpTransport*>(transport->get());
    std::unique_ptr<ListenServer> own{new ListenServer{std::move(*transport), game}};
    if (const Result<> opened = own->open_front(udp, places_in(game), frontage); !opened)
        return opened.error();
    own->catch_up(steady_now());
    if (frontage.steam) own->advert_.emplace(*frontage.steam, own->front_->info());
    own->address_ = frontage.steam ? fmt::format("steam:{}", frontage.steam->user()) : udp->local_address();
    programs::log_info("listening on " + own->address_);
    return own;
}

ListenServer::ListenServer(std::unique_ptr<Transport> transport, const GameOptions& game)
    : transport_(std::move(transport)),
      server_(schema(), *transport_,
              {.tick_rate = ticks_per_second,
               .max_players = static_cast<std::uint32_t>(places_in(game)),
               .tiers = tiers_of(game.mode)}),
      game_(server_, game) {
    server_.on_warning(programs::log_warning);
    game_.on_warning(programs::log_warning);
    server_.update(steady_now());
}

Result<> ListenServer::open_front(const UdpTransport* udp, int places, const Frontage& frontage) {
    has_lobby_ = udp && frontage.lobby;
    StorefrontOptions options{.lobby = frontage.lobby, .gate = {.password = frontage.password}};
    const auto open_on = [&](std::optional<int> query_port) {
        options.query_port = query_port;
        return Storefront::open(server_, game_, udp, places, options);
    };
    auto front = open_on(first_query_port);
    for (int port = first_query_port + 1; !front && port <= last_query_port; ++port) front = open_on(port);
    const bool is_searchable = front.has_value();
    if (!front) front = open_on(std::nullopt);
    if (!front) return front.error();
    front_ = std::move(*front);
    if (!is_searchable) {
        programs::log_warning(fmt::format("no search will find this game, since the ports {} to {} are taken",
                                          first_query_port, last_query_port));
    }
    return {};
}

void ListenServer::catch_up(Time now) {
    if (now - server_.next_tick_at() < longest_catch_up) {
        const Time deadline = steady_now() + catch_up_budget;
        while (server_.next_tick_at() < now && steady_now() < deadline)
            server_.update(server_.next_tick_at());
    }
    server_.update(now);
    front_->update(now);
    if (!advert_) return;
    if (const Result<> told = advert_->update(front_->info()); !told) failure_ = told.error();
}

void ListenServer::close() {
    advert_.reset();
    front_->close();
    server_.shut_down("the host left");
}

std::string ListenServer::title() const {
    const char* const standing = front_->is_listed() ? ", listed in the lobby" : ", not listed in the lobby";
    return fmt::format("{} at {}{}", game_.name(), address_, has_lobby_ ? standing : "");
}

}  // namespace throng::arena::client
