#include "world/pool.hpp"

namespace throng::detail {
namespace {

constexpr std::size_t chunk_bytes = 4096;

/// A row rests before it is used again, so that a client seldom meets two of its actors in one update.
constexpr Tick rest_ticks = 4;

}  // namespace

Pool::~Pool() {
    if (storage_) return;
    for (void* const object : objects_) {
        if (object) type_->table.object.destruct(object);
    }
}

void Pool::store_in(void* storage) {
    check(places() == 0, "call store_in before the first actor of the type exists");
    storage_ = storage;
}

Pool::Place Pool::take_place(bool reuse) {
    ++count_;
    if (reuse) {
        const Place place = free_.front().place;
        free_.pop_front();
        records_[place] = {};
        for (std::uint32_t clock = 0; clock < type_->rate_clocks; ++clock)
            rate_clock(place, clock) = Time::min();
        return place;
    }
    check(places() < max_rows, "a world holds at most 4,194,304 actors of one type");
    lives_.push_back(never_lived);
    objects_.push_back(nullptr);
    records_.emplace_back();
    rate_clocks_.resize(places() * type_->rate_clocks, Time::min());
    return static_cast<Place>(places() - 1);
}

Pool::Place Pool::claim(Tick now, Tick sent) {
    // Until the next tick is sent, the calls on a destroyed actor still need what is kept beside its row.
    const Place place =
        take_place(!free_.empty() && now - free_.front().since >= rest_ticks && free_.front().since < sent);
    ++lives_[place];
    records_[place].row = place;
    schedule.add(place);
    exposures.add(place);
    contents.reset(place);
    return place;
}

std::vector<Pool::Place> Pool::claim_alike(std::size_t count, Tick now, Tick sent) {
    std::vector<Place> claimed(count);
    Life latest = never_lived;
    for (Place& place : claimed) {
        place = claim(now, sent);
        latest = std::max(latest, lives_[place]);
    }
    for (const Place place : claimed) lives_[place] = latest;
    std::ranges::sort(claimed);
    return claimed;
}

Pool::Place Pool::claim_local() {
    const Place place = take_place(!free_.empty());
    lives_[place] = life_of(max_generation + 1 + local_spawns_++ % max_generation);
    records_[place].row = place;
    loose_[handle(place)] = place;
    return place;
}

void Pool::cut_loose(Place place) {
    place_of_row_.set(records_[place].row, SparseArray::none);
    loose_[handle(place)] = place;
}

std::optional<Pool::Place> Pool::find_loose(Handle handle) const {
    const auto found = loose_.find(handle);
    return found != loose_.end() ? std::optional{found->second} : std::nullopt;
}

Pool::Place Pool::claim(Handle handle) {
    const Place place = take_place(!free_.empty());
    lives_[place] = life_of(handle.generation);
    records_[place].row = row_of(handle);
    place_of_row_.set(row_of(handle), place);
    return place;
}

void Pool::rename(Place place, Handle handle) {
    records_[place].former_generation =
        generation_of(std::exchange(lives_[place], life_of(handle.generation)));
    records_[place].row = row_of(handle);
    place_of_row_.set(row_of(handle), place);
}

void* Pool::memory_of(Place place) {
    const ObjectTable& table = type_->table.object;
    const std::size_t per_chunk = std::max<std::size_t>(1, chunk_bytes / table.size);
    while (chunks_.size() <= place / per_chunk) {
        void* const chunk = ::operator new (per_chunk* table.size, std::align_val_t{table.alignment});
        chunks_.emplace_back(static_cast<std::byte*>(chunk), ChunkDeleter{table.alignment});
    }
    return chunks_[place / per_chunk].get() + place % per_chunk * table.size;
}

void Pool::construct(Place place, void* initial) {
    if (storage_) {
        const StorageKey key = type_->table.object.insert(storage_, initial, handle(place));
        records_[place].key = key;
        return;
    }
    void* const memory = memory_of(place);
    type_->table.object.construct(memory, initial);
    objects_[place] = memory;
}

void Pool::retire(Place place) {
    if (!maps_rows_) {
        schedule.remove(place);
        exposures.remove(place);
    } else if (loose_.erase(handle(place)) == 0) {
        place_of_row_.set(records_[place].row, SparseArray::none);
    }
    if (const std::uint32_t former = records_[place].former_generation)
        loose_.erase({index_of(type_->index, place), former});
    --count_;
    ++lives_[place];
    objects_[place] = nullptr;
}

void Pool::release(Place place, Tick now) {
    if (storage_) {
        type_->table.object.erase(storage_, records_[place].key);
    } else {
        type_->table.object.destruct(memory_of(place));
    }
    // A row that has used up its generations is never given out again.
    if (maps_rows_ || generation_of(lives_[place]) < max_generation) free_.push_back({place, now});
}

std::span<void* const> Pool::objects(Place first, std::size_t count) {
    for (Place place = first; storage_ && place < first + count; ++place) {
        objects_[place] = is_alive(lives_[place]) ? object(place) : nullptr;
    }
    return std::span{objects_}.subspan(first, count);
}

}  // namespace throng::detail
