#pragma once

#include "bench/soak/model.hpp"

namespace throng::bench::soak {

/// What is remembered of one actor on one client, from its `when_spawned` to its `when_destroyed`.
struct Copy {
    const Record* record = nullptr;
    /// As of the last look.
    Tick updated_at = 0;
    Tier tier = Tier::foreground;
    /// The server's values among those that it had then, for fields that are no list or map.
    Words seen{};
    /// What this client last wrote to each `owner_writes` field, and when.
    Words written{};
    std::array<Tick, max_fields> first_written{};

    /// What the callbacks have told: each field's value, or the sum of its items.
    Words told{};
    std::array<bool, max_fields> told_resolved{};
    Tier told_tier = Tier::foreground;
    Role told_role = Role::none;
    bool told_owned = false;
    /// The number of the last shot, once one is known.
    std::optional<Word> told_shots;

    bool is_torn() const { return told_role == Role::authority; }
};

/// One client's world, and the ways to check an actor in it against the model.
struct View {
    Model& model;
    World& world;
    Visits visit;
    /// Of the actor that was last read.
    Values values;

    void fail(Promise promise, const Record& record, std::string_view fault) const;
};

/// Checks that a copy is the server's actor as of one tick, with nothing that is hidden or older than before.
/// That tick is at least `earliest`, or else the actor has not changed since.
void inspect(View& view, Copy& copy, Promise promise, Tick earliest = 0);

/// Checks, after `inspect`, that the callbacks have told of all that the copy now has.
void check_told(View& view, const Copy& copy);

/// Checks that a copy has the newest of all that it is due.
void check_settled(View& view, Copy& copy);

}  // namespace throng::bench::soak
