#pragma once

#include <throng/session/client.hpp>

#include "arena/server/game.hpp"
#include "programs/network.hpp"

namespace throng::arena::client {

/// One connection to a match: to a server elsewhere, or to one that runs in this process.
class Session {
public:
    using Opened = Result<std::unique_ptr<Session>>;

    static Opened join(const std::string& address, const std::string& name, const programs::NetOptions& net);
    /// Others join at the address, and the host's own player through the server's local transport.
    static Opened host(const std::string& address, const GameOptions& game, const std::string& name,
                       const programs::NetOptions& net);

    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;

    void update(Time now);
    /// Runs only the hosted server, if there is one.
    void serve(Time now);
    /// Says farewell, to the guests too, and waits a moment until that is heard.
    void close();

    Client& client() { return client_; }
    Stage& stage() { return stage_; }
    const std::string& address() const { return address_; }
    /// Why the match cannot go on, once that is so.
    std::optional<std::string> ending();

    const programs::NetOptions& conditions() const { return conditions_; }
    void set_conditions(const programs::NetOptions& net);

private:
    /// A listen server with the game on it.
    struct Hosted {
        Hosted(Transport& transport, const GameOptions& options);

        /// Runs each tick that fell into the last frame at its own time. A server that is updated less often
        /// than it ticks would take itself for overloaded, and slow the match for everybody.
        void catch_up(Time now);

        Server server;
        Game game;
    };

    Session(UdpTransport udp, const GameOptions* game, const std::string& name,
            const programs::NetOptions& net);

    Stage stage_;
    UdpTransport udp_;
    std::unique_ptr<Hosted> hosted_;
    programs::NetOptions conditions_;
    ConditionedTransport conditioned_;
    Client client_;
    std::string address_;
};

}  // namespace throng::arena::client
