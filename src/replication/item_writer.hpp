#pragma once

#include "replication/held_items.hpp"
#include "world/world_state.hpp"

namespace throng::detail {

/// Edits the lists and maps of a client's actors until they are those that it holds, and tells the game of
/// each item.
class ItemWriter {
public:
    explicit ItemWriter(WorldState& world) : world_(world), shown_(world.catalog.types.size()) {}

    /// For a new actor, whose members may hold anything.
    void reset(FoundActor actor);
    void request(FoundActor actor, std::uint32_t collection, bool is_quiet) {
        requests_.push_back({actor.handle(), collection, is_quiet});
    }

    /// Does what was requested. However often a member was, its callbacks then tell of one change.
    void write(const HeldItems& held);
    /// For one actor that gets no more. Another's would be written again before its callbacks have run.
    void write_last(Handle actor, const HeldItems& held);
    /// Takes the items that refer to some actors, which are in order, as changed. It follows `write`.
    void find_referrers(std::span<const Handle> actors);
    void deliver();

private:
    struct Request {
        Handle actor;
        std::uint32_t collection;
        /// `notify` is not told, as for an actor that has just appeared.
        bool is_quiet;
    };

    struct Change {
        Edit edit;
        std::uint32_t index;
        /// Where the item's lanes are, for its callback.
        std::size_t first_lane;
    };

    /// The changes of one member: first its removals, from the back, and then the rest, from the front.
    struct Batch {
        Request request;
        std::size_t first;
        std::size_t end;
    };

    void write(const Request& request, const HeldItems& held);
    std::optional<Items>& shown_of(FoundActor actor, std::uint32_t collection);
    void find_referrers(FoundActor actor, std::uint32_t collection, std::span<const Handle> actors);
    void add_referrers(Request request, std::size_t first);
    void find_changes(const Items& before, const Items& now, std::size_t width);
    void add_change(Edit edit, std::size_t index, Row lanes);
    void edit(FoundActor actor, const CollectionInfo& collection, const Items& now, std::size_t first_change);
    void rebuild(FoundActor actor, const CollectionInfo& collection, const Items& now);

    WorldState& world_;
    /// What each member was last made to be: by type, and then by place and collection.
    std::vector<std::vector<std::optional<Items>>> shown_;
    std::vector<Request> requests_;
    std::vector<Batch> batches_;
    std::vector<Change> changes_;
    std::vector<std::uint32_t> lanes_;
};

}  // namespace throng::detail
