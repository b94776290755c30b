#pragma once

#include "replication/mirror.hpp"
#include "session/callback.hpp"

namespace throng::detail {

/// A client's side of a change of level.
class LevelLoader {
public:
    LevelLoader(WorldState& world, Mirror& mirror) : world_(world), mirror_(mirror) {}

    /// Drops the world, and asks the game for the level. False if the game cannot be asked.
    bool begin(const LevelChange& change) {
        mirror_.start_afresh(change.tick);
        world_.placed = {};
        wanted_ = change;
        on_level(change.name);
        return static_cast<bool>(on_level);
    }

    bool wants(const Level& level) const { return wanted_ && wanted_->name == level.name(); }

    /// Takes a level that is wanted. Nothing if it is not the server's.
    std::optional<LevelLoaded> load(const Level& level) {
        Placed placed{world_.catalog, level};
        const LevelChange change = *std::exchange(wanted_, std::nullopt);
        if (placed.fingerprint() != change.fingerprint || !placed.set_handles(change.placed))
            return std::nullopt;
        world_.placed = std::move(placed);
        return LevelLoaded{change.number};
    }

    Callback<void(std::string_view)> on_level;

private:
    WorldState& world_;
    Mirror& mirror_;
    std::optional<LevelChange> wanted_;
};

}  // namespace throng::detail
