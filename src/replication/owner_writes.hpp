#pragma once

#include <map>

#include "world/world_state.hpp"

namespace throng::detail {

/// Finds what a client's game has written to the `owner_writes` fields of its own actors, and sends it as
/// calls.
class OwnerWrites {
public:
    /// Told when the member should go back to the server's value.
    using Restore = std::function<void(FoundActor, std::uint32_t field)>;

    OwnerWrites(WorldState& world, Restore restore) : world_(world), restore_(std::move(restore)) {}

    /// Takes the member of an actor that the client owns as not written by the game.
    void note(FoundActor actor, std::uint32_t field);
    void forget(Handle actor, std::uint32_t field) { fields_.erase({actor, field}); }

    /// Whether the server's value must wait, since the game's is newer.
    bool holds_back(FoundActor actor, std::uint32_t field);

    void send();

private:
    struct Field {
        /// As last noted or sent.
        std::vector<std::uint32_t> lanes;
        std::uint32_t unanswered = 0;
    };
    using Key = std::pair<Handle, std::uint32_t>;

    bool differs(FoundActor actor, std::uint32_t field, const Field& state);
    void send(FoundActor actor, std::uint32_t field, Field& state);
    void on_answer(Key key, CallStatus status);

    WorldState& world_;
    Restore restore_;
    std::map<Key, Field> fields_;
};

}  // namespace throng::detail
