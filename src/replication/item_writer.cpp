#include "replication/item_writer.hpp"

namespace throng::detail {
namespace {

/// Each edit in the middle of a vector moves the rest, so beyond some it is quicker to fill it anew.
constexpr std::size_t most_edits = 256;

}  // namespace

void ItemWriter::reset(FoundActor actor) {
    const std::size_t count = actor.type().collections.size();
    std::vector<std::optional<Items>>& shown = shown_[actor.type().index];
    shown.resize(actor.pool->places() * count);
    std::ranges::fill(std::span{shown}.subspan(actor.place * count, count), std::nullopt);
}

std::optional<Items>& ItemWriter::shown_of(FoundActor actor, std::uint32_t collection) {
    return shown_[actor.type().index][actor.place * actor.type().collections.size() + collection];
}

void ItemWriter::write(const HeldItems& held) {
    for (const Request& request : requests_) write(request, held);
    requests_.clear();
}

void ItemWriter::write_last(Handle actor, const HeldItems& held) {
    std::erase_if(requests_, [&](const Request& request) {
        if (request.actor == actor) write(request, held);
        return request.actor == actor;
    });
}

void ItemWriter::write(const Request& request, const HeldItems& held) {
    const FoundActor actor = world_.actors.find(request.actor);
    if (!actor) return;
    const CollectionInfo& collection = actor.type().collections[request.collection];
    const Items& now = held.find(request.actor, request.collection);
    std::optional<Items>& shown = shown_of(actor, request.collection);
    if (shown && shown->revision == now.revision) return;

    const std::size_t first = changes_.size();
    // The game may have written to the member itself.
    const bool intact = shown && collection.table().size(collection.codec(), actor.object()) == shown->size();
    find_changes(shown ? *shown : shown.emplace(), now, collection.lanes.size());
    if (intact && changes_.size() - first <= most_edits) {
        edit(actor, collection, now, first);
    } else {
        rebuild(actor, collection, now);
    }
    if (changes_.size() > first) batches_.push_back({request, first, changes_.size()});
    *shown = now;
}

void ItemWriter::find_referrers(std::span<const Handle> actors) {
    if (actors.empty()) return;
    for (Pool& pool : world_.actors.pools()) {
        for (std::uint32_t collection = 0; collection < pool.type().collections.size(); ++collection) {
            if (!pool.type().collections[collection].watches_refs) continue;
            for (Pool::Place place = 0; place < pool.places(); ++place) {
                if (is_alive(pool.lives()[place]) && pool.record(place).role != Role::authority)
                    find_referrers({&pool, place}, collection, actors);
            }
        }
    }
}

void ItemWriter::find_referrers(FoundActor actor, std::uint32_t collection, std::span<const Handle> actors) {
    const std::optional<Items>& shown = shown_of(actor, collection);
    const std::vector<Lane>& lanes = actor.type().collections[collection].lanes;
    const std::size_t first = changes_.size();
    for (std::size_t index = 0; shown && index < shown->size(); ++index) {
        bool refers = false;
        for_each_reference(lanes, shown->row(index, lanes.size()), [&](std::size_t, Handle target) {
            refers |= std::ranges::binary_search(actors, target);
        });
        if (refers) add_change(Edit::change, index, shown->row(index, lanes.size()));
    }
    if (changes_.size() > first) add_referrers({actor.handle(), collection, false}, first);
}

/// The last changes become a batch, but for the items that are being told of already.
void ItemWriter::add_referrers(Request request, std::size_t first) {
    const auto earlier = std::ranges::find_if(batches_, [&](const Batch& batch) {
        return batch.request.actor == request.actor && batch.request.collection == request.collection;
    });
    if (earlier != batches_.end()) {
        const std::span told = std::span{changes_}.subspan(earlier->first, earlier->end - earlier->first);
        const auto is_told = [&](const Change& change) {
            return std::ranges::any_of(told, [&](const Change& each) {
                return each.edit != Edit::remove && each.index == change.index;
            });
        };
        changes_.erase(
            std::remove_if(changes_.begin() + static_cast<std::ptrdiff_t>(first), changes_.end(), is_told),
            changes_.end());
        request.is_quiet = true;
    }
    batches_.push_back({request, first, changes_.size()});
}

void ItemWriter::add_change(Edit edit, std::size_t index, Row lanes) {
    changes_.push_back({edit, static_cast<std::uint32_t>(index), lanes_.size()});
    lanes_.insert(lanes_.end(), lanes.begin(), lanes.end());
}

/// Items keep their order, and a new one has a greater id than any that was there before.
void ItemWriter::find_changes(const Items& before, const Items& now, std::size_t width) {
    const auto first = static_cast<std::ptrdiff_t>(changes_.size());
    const std::int64_t newest_before = before.ids.empty() ? -1 : std::int64_t{std::ranges::max(before.ids)};
    for (std::size_t old = 0, next = 0; old < before.size() || next < now.size();) {
        if (next < now.size() && (old == before.size() || now.ids[next] > newest_before)) {
            add_change(Edit::add, next, now.row(next, width));
            ++next;
        } else if (next < now.size() && now.ids[next] == before.ids[old]) {
            if (!std::ranges::equal(before.row(old, width), now.row(next, width)))
                add_change(Edit::change, next, before.row(old, width));
            ++old;
            ++next;
        } else {
            add_change(Edit::remove, old, before.row(old, width));
            ++old;
        }
    }
    std::sort(changes_.begin() + first, changes_.end(), [](const Change& a, const Change& b) {
        if ((a.edit == Edit::remove) != (b.edit == Edit::remove)) return a.edit == Edit::remove;
        return a.edit == Edit::remove ? a.index > b.index : a.index < b.index;
    });
}

void ItemWriter::edit(FoundActor actor, const CollectionInfo& collection, const Items& now,
                      std::size_t first_change) {
    const std::size_t width = collection.lanes.size();
    for (const Change& change : std::span{changes_}.subspan(first_change)) {
        LaneReader in{change.edit == Edit::remove ? Row{lanes_}.subspan(change.first_lane, width)
                                                  : now.row(change.index, width),
                      &world_.world};
        collection.table().edit(collection.codec(), change.edit, change.index, in, actor.object());
    }
}

void ItemWriter::rebuild(FoundActor actor, const CollectionInfo& collection, const Items& now) {
    void* const object = actor.object();
    collection.table().clear(collection.codec(), object);
    for (std::size_t index = 0; index < now.size(); ++index) {
        LaneReader in{now.row(index, collection.lanes.size()), &world_.world};
        collection.table().edit(collection.codec(), Edit::add, index, in, object);
    }
}

void ItemWriter::deliver() {
    for (const auto& [request, first, end] : batches_) {
        const Handle actor = request.actor;
        const CollectionInfo& collection =
            world_.catalog.types[type_of(actor)].collections[request.collection];
        for (std::size_t i = first; collection.table().tell && i < end; ++i) {
            const Change& change = changes_[i];
            const Row lanes = Row{lanes_}.subspan(change.first_lane, collection.lanes.size());
            world_.run_callback([&] {
                collection.table().tell(collection.codec(), change.edit, change.index, lanes, world_.world,
                                        actor);
            });
        }
        if (collection.field->notify && !request.is_quiet)
            world_.run_callback(
                [&] { collection.field->notify(collection.codec(), {}, world_.world, actor); });
    }
    batches_.clear();
    changes_.clear();
    lanes_.clear();
}

}  // namespace throng::detail
