#pragma once

#include "replication/follower.hpp"
#include "replication/held_firings.hpp"
#include "replication/item_writer.hpp"
#include "replication/notices.hpp"
#include "replication/owner_writes.hpp"

namespace throng::detail {

/// A client's actors as the game sees them. It alone makes them and writes their members, and it writes only
/// the fields that changed on the server, so what the game put in the others stays. It leaves
/// the predicted fields of a predicted actor to the timeline.
class Proxies {
public:
    Proxies(WorldState& world, Follower& follower);
    Proxies(const Proxies&) = delete;
    Proxies& operator=(const Proxies&) = delete;

    FoundActor create(Handle handle, const Sample& sample, Tier tier, bool owned);
    /// Makes an actor as the level has it.
    FoundActor create_placed(Handle handle, Tick tick);
    /// Makes the server's actor of one that the client spawned ahead. It has no sample until the next.
    void adopt(FoundActor guess, Handle handle);
    void destroy(Handle handle);
    /// Gives the client authority over an actor, which is then no proxy any more.
    void release(FoundActor actor, Duration life_span, Handle parent);

    void write(FoundActor actor, const Sample& sample);
    /// For a sample that is older than the actor's values: writes the fields that no newer one has carried.
    void write_missing(FoundActor actor, const Sample& sample);

    void set_tier(FoundActor actor, Tier tier);
    void set_owned(FoundActor actor, bool owned);

    /// Has `notify` tell of what the timeline is about to write to the actor.
    void watch(FoundActor actor) { notices_.before_writing(actor); }
    /// Sets the predicted fields to the last sample's values.
    void restore_predicted(FoundActor actor);

    /// Runs the callbacks for all that was done since the last time.
    void notify();

    /// The newest that the actor was given. It lasts until the next actor is made.
    Sample last_sample(FoundActor actor);

    /// Writes the lists and maps that an actor is still owed, before those that are held go to another.
    void write_items(Handle actor) { item_writer_.write_last(actor, held_); }
    HeldItems& items() { return held_; }
    HeldFirings& firings() { return firings_; }
    /// Those of the state that is being applied. It may be so late that newer ones have taken their places.
    HeldFirings& firings_of_state() { return firings_of_state_; }
    void send_writes() { writes_.send(); }

private:
    /// What an actor was last given, besides the lanes.
    struct Receipt {
        Detail detail = Detail::background;
        /// There has been no sample yet.
        bool blank = true;
        Mark mark;
        /// The tick of the newest sample at each level of detail.
        std::array<Tick, detail_count> ticks{};

        /// Whether a sample from a tick on has had the field.
        bool has_carried(const FieldTable& field, Tick since) const;
    };

    /// The sample that each actor of a type was last given, by place.
    struct Written {
        std::size_t stride = 0;
        std::vector<std::uint32_t> lanes;
        std::vector<Receipt> receipts;
        /// By place and field: whether an `initial_only` one has come since its gate last opened.
        std::vector<std::uint8_t> has_initial;
        /// The type's `owner_writes` fields.
        std::vector<std::uint32_t> writable;
    };

    FoundActor construct(Handle handle);
    void make_room(FoundActor actor);
    void fill(FoundActor actor, const Sample& sample);
    std::uint8_t& has_initial(FoundActor actor, std::uint32_t field);
    Row last_row(FoundActor actor) const;
    Receipt& receipt(FoundActor actor) { return written_[actor.type().index].receipts[actor.place]; }

    void decode(FoundActor actor, const FieldSpan& span, Row row);
    void receive(FoundActor actor, const FieldSpan& span, Row row);
    std::optional<Row> last_shown(FoundActor actor, const FieldSpan& span);
    void restore(FoundActor actor, std::uint32_t field);
    void remember(FoundActor actor, const Sample& sample);
    void set_role(FoundActor actor, Role role);
    void update_role(FoundActor actor);

    WorldState& world_;
    Follower& follower_;
    Notices notices_;
    HeldItems held_;
    HeldFirings firings_;
    HeldFirings firings_of_state_;
    ItemWriter item_writer_;
    OwnerWrites writes_;
    std::vector<Written> written_;
};

}  // namespace throng::detail
