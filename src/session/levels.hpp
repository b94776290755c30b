#pragma once

#include "replication/messages.hpp"
#include "session/callback.hpp"
#include "session/connections.hpp"

namespace throng::detail {

/// The server's side of a change of level: each player is told, loads, says so, and only then gets the world.
class Levels {
public:
    Levels(WorldState& world, Connections& connections)
        : world_(world), connections_(connections), messages_(world.catalog) {}

    void change(const Level& level);

    /// For a player who has just joined or resumed. Without a level it is ready at once, and the caller runs
    /// `on_ready`.
    void receive(Connection& connection);
    /// A level that is no longer the current one is ignored.
    void on_loaded(Connection& connection, const LevelLoaded& loaded);

    /// Do it when the tick is captured, and before `tell`.
    void prepare();
    /// Queues what the connection has yet to hear of the level. It may run on any thread.
    void tell(Connection& connection) const;

    Callback<void(PlayerId)> on_ready;

private:
    void begin(Connection& connection);
    std::uint32_t outbox_size() const { return static_cast<std::uint32_t>(world_.outbox.calls().size()); }
    void store(const Message& message, std::vector<std::byte>& bytes);

    WorldState& world_;
    Connections& connections_;
    MessageCoder messages_;
    /// 0 before the first level.
    std::uint32_t number_ = 0;
    bool changing_ = false;
    bool start_wanted_ = false;
    std::vector<std::byte> change_;
    std::vector<std::byte> start_;
};

}  // namespace throng::detail
