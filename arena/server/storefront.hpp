#pragma once

#include <throng/online/announcer.hpp>
#include <throng/online/gate.hpp>
#include <throng/transport/udp.hpp>

#include "arena/server/game.hpp"

namespace throng::arena {

/// The connections that a server needs: its players', and enough for those who wait to be admitted or
/// refused.
constexpr std::size_t peers_for(int max_players) {
    return static_cast<std::size_t>(max_players) + 1024;
}

/// Where a browser looks for servers on a local network.
inline constexpr int first_query_port = 27015;
inline constexpr int last_query_port = 27020;

struct StorefrontOptions {
    /// On the game's host; 0 for any. Without it and without a lobby, no queries are answered.
    std::optional<int> query_port;
    std::optional<online::LobbyAddress> lobby;
    /// The only key whose tickets count. Without one, it is whichever the lobby names.
    std::optional<PublicKey> ticket_key;
    /// Its `server_id` is filled in.
    online::GateOptions gate;
    std::uint32_t steam_app_id = 0;
    /// As they are reached from outside; 0 for the same as inside.
    int public_port = 0;
    int public_query_port = 0;
};

/// How a game, dedicated or a player's own, faces the public: it is announced, and it has a gate. It logs how
/// it stands with its lobby.
class Storefront {
public:
    /// It sets the game's `on_admit`. The server and the game must outlive it, and not be updated after it.
    /// On another transport `udp` is null: then there is a gate and an `info`, but nothing is announced.
    static Result<std::unique_ptr<Storefront>> open(Server& server, Game& game, const UdpTransport* udp,
                                                    int max_players, const StorefrontOptions& options);

    /// Call it every tick.
    void update(Time now);
    /// Leaves the lobby, and refuses whoever else comes. Go on calling `update` until `idle`.
    void close();
    bool idle() const { return !announcer_ || announcer_->idle(); }

    /// Nothing is announced until `set_public_ports`.
    void await_public_ports() { info_.port = 0; }
    void set_public_ports(int port, int query_port);

    /// As it was last announced.
    const online::ServerInfo& info() const { return info_; }
    /// Empty if no queries are answered.
    std::string query_address() const { return announcer_ ? announcer_->query_address() : ""; }
    bool is_listed() const { return is_listed_; }
    online::Gate& gate() { return gate_; }

private:
    Storefront(Server& server, Game& game, std::optional<online::Announcer> announcer, online::Gate gate);

    void heed_lobby(const std::optional<PublicKey>& pinned);
    void announce();

    Server& server_;
    Game& game_;
    std::optional<online::Announcer> announcer_;
    online::Gate gate_;
    online::ServerInfo info_;
    Time announce_at_{};
    /// The gate's last, which is logged at most once a second.
    std::string warning_;
    bool is_listed_ = false;
    bool is_closed_ = false;
};

/// Of a `HOST:PORT` that a transport gave.
int port_of(std::string_view address);

}  // namespace throng::arena
