#pragma once

#include <map>

#include "base/ring.hpp"
#include "base/sparse_array.hpp"
#include "world/actor_record.hpp"
#include "world/contents.hpp"
#include "world/exposures.hpp"
#include "world/schedule.hpp"

namespace throng::detail {

/// The actors of one type, in dense places. On the server an actor's place is its row; a client may hold few
/// of many rows, and maps them.
class Pool {
public:
    using Place = std::uint32_t;

    Pool(const TypeInfo& type, bool maps_rows) : contents(type), type_(&type), maps_rows_(maps_rows) {}
    Pool(Pool&&) = default;
    ~Pool();

    const TypeInfo& type() const { return *type_; }
    std::size_t count() const { return count_; }
    std::size_t places() const { return lives_.size(); }

    void store_in(void* storage);
    bool has_user_storage() const { return storage_ != nullptr; }

    /// Takes a place for a new actor on the server. `sent` is the last tick that was sent.
    Place claim(Tick now, Tick sent);
    /// The same for many, which get one generation. They are in rising order.
    std::vector<Place> claim_alike(std::size_t count, Tick now, Tick sent);
    /// Takes a place on a client for the server's actor, or for one of its own.
    Place claim(Handle handle);
    Place claim_local();
    /// Lets a client's actor keep its handle while the server's row goes to another.
    void cut_loose(Place place);
    /// Gives one of a client's own the server's handle. The former one goes on finding it.
    void rename(Place place, Handle handle);
    /// Makes the object of a claimed place, from `initial` if that is not null.
    void construct(Place place, void* initial);
    /// Makes the actor read as gone. Its object stays until `release`.
    void retire(Place place);
    void release(Place place, Tick now);

    std::optional<Place> find(Handle handle) const {
        const Place place = maps_rows_ ? place_of_row_.find(row_of(handle)) : row_of(handle);
        if (place < places() && is_alive(lives_[place]) && generation_of(lives_[place]) == handle.generation)
            return place;
        return loose_.empty() ? std::nullopt : find_loose(handle);
    }

    Handle handle(Place place) const {
        return {index_of(type_->index, records_[place].row), generation_of(lives_[place])};
    }
    void* object(Place place) const {
        return storage_ ? type_->table.object.at(storage_, records_[place].key) : objects_[place];
    }
    ActorRecord& record(Place place) { return records_[place]; }
    const ActorRecord& record(Place place) const { return records_[place]; }
    std::span<const Life> lives() const { return lives_; }

    /// The objects of some places, null where there is no actor. They last until user code next runs.
    std::span<void* const> objects(Place first, std::size_t count);

    /// When each of an actor's limited calls will have earned back all that it spent.
    Time& rate_clock(Place place, std::uint32_t clock) {
        return rate_clocks_[place * type_->rate_clocks + clock];
    }

    /// What replication keeps beside each place.
    Schedule schedule;
    Exposures exposures;
    Contents contents;
    /// On the server: the rows that have had an owner, and so are captured in the owner's layout too.
    BitSet ever_owned;
    /// On a client: some actor was guessed, or named in `set_predicted`.
    bool has_chosen_predictions = false;

private:
    struct FreePlace {
        Place place;
        Tick since;
    };
    struct ChunkDeleter {
        std::size_t alignment;
        void operator()(std::byte* chunk) const { ::operator delete (chunk, std::align_val_t{alignment}); }
    };

    Place take_place(bool reuse);
    std::optional<Place> find_loose(Handle handle) const;
    void* memory_of(Place place);

    const TypeInfo* type_;
    bool maps_rows_;
    void* storage_ = nullptr;
    std::size_t count_ = 0;
    std::vector<Life> lives_;
    std::vector<void*> objects_;
    std::vector<ActorRecord> records_;
    std::vector<Time> rate_clocks_;
    Ring<FreePlace> free_;
    SparseArray place_of_row_;
    /// A client's actors that are in no row of the server's.
    std::map<Handle, Place> loose_;
    std::uint32_t local_spawns_ = 0;
    std::vector<std::unique_ptr<std::byte, ChunkDeleter>> chunks_;
};

}  // namespace throng::detail
