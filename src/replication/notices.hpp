#pragma once

#include "world/world_state.hpp"

namespace throng::detail {

/// The callbacks that a client owes the game. They are gathered while members are written and run afterwards,
/// so that each sees whole actors, and references that resolve.
class Notices {
public:
    explicit Notices(WorldState& world);

    void appeared(FoundActor actor);
    void left(Handle actor);
    void owner_changed(FoundActor actor);
    void tier_changed(FoundActor actor, Tier before);
    void role_changed(FoundActor actor, Role before);

    /// Keeps the values of the actor's notifying fields, unless it already has.
    void before_writing(FoundActor actor);
    /// Takes what was just written to a field as its old value.
    void overlook(FoundActor actor, std::uint32_t field);
    /// Has a field's notify run even if the member is as it was. It follows `before_writing`.
    void insist(FoundActor actor, std::uint32_t field);

    bool owes_spawn(FoundActor actor) { return !entries_.empty() && entry_of(actor).appeared; }

    /// The actors that have come or gone since the last `deliver`, in order, if any field may refer to them.
    std::span<const Handle> came_or_went();

    void deliver();

private:
    static constexpr std::size_t not_kept = ~std::size_t{0};

    struct Entry {
        Handle actor;
        bool appeared = false;
        bool owner_changed = false;
        std::optional<Tier> tier_before;
        std::optional<Role> role_before;
        /// Where its old values are: a row for an owner, then for each field whether to notify regardless.
        std::size_t kept = not_kept;
    };

    struct Change {
        Handle actor;
        const FieldSpan* field;
        std::size_t before;
    };

    Entry& entry_of(FoundActor actor);
    Row current(FoundActor actor, const FieldSpan& field);
    void find_referrers(Pool& pool, const FieldSpan& field);
    void find_changes(const Entry& entry);
    void run_hooks();

    WorldState& world_;
    std::vector<Entry> entries_;
    /// By type and place; valid where that entry names the actor.
    std::vector<std::vector<std::uint32_t>> entry_positions_;
    std::vector<std::uint32_t> kept_;
    std::vector<std::uint32_t> scratch_;
    std::vector<Change> changes_;

    /// The fields whose notify also runs when an actor that they refer to comes or goes.
    std::vector<std::pair<Pool*, const FieldSpan*>> watchers_;
    bool watches_refs_ = false;
    std::vector<Handle> came_or_went_;
};

}  // namespace throng::detail
