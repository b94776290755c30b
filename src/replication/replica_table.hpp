#pragma once

#include "replication/messages.hpp"
#include "replication/payload.hpp"
#include "replication/proxies.hpp"
#include "replication/replicas.hpp"
#include "replication/state_format.hpp"

namespace throng::detail {

/// Makes one actor of all that a client hears of it, by page, by view and by the reliable stream, in whatever
/// order that comes. The finest source wins, and values never step back in time.
class ReplicaTable {
public:
    ReplicaTable(WorldState& world, Follower& follower)
        : world_(world), proxies_(world, follower), replicas_(world.catalog.types.size()) {}

    /// Without a background, a tiered actor that is in no block is removed. A client may skip one that is
    /// sent.
    void set_background(bool sent, bool read) {
        background_is_sent_ = sent;
        has_background_ = sent && read;
    }

    /// Takes note of a block's new newest frame. Nothing shows until `settle`.
    void hear(const BlockSamples& block, const Fence& fence, bool only_entries);
    /// Makes up for frames of which only the entries were heard.
    void hear_again(const BlockSamples& block);
    /// Before a state's items are read, which take the place of those of an earlier actor of its row.
    void make_way_for(Handle actor);
    /// The actor of an urgent state is not removed for being out of sight until `release_named`.
    void hear(const StateHead& head, const Sample& sample);
    void release_named() { ++releases_; }
    void hear(const ActorGone& gone);
    void hear(const ActorHidden& hidden);
    /// Makes a placed actor as the level has it, unless there is newer word of it.
    void place(Handle actor, Tick tick);
    /// Takes an actor that the client spawned ahead as the server's. False if that is here already.
    bool adopt(FoundActor guess, Handle actor);
    /// Destroys an actor whose end at a tick the client has predicted, and makes it again only once the
    /// server's has outlived that.
    void foresee_end(Handle actor, Tick tick, bool owned);
    /// Says that one more reliable message has been dealt with.
    void count_message() { ++messages_read_; }

    /// Makes and updates actors, and runs their callbacks.
    void settle();
    /// The same, and looks again at those that were waiting for a message or for time to pass.
    void settle_all();
    /// Destroys the actors that are gone. It comes last, so that calls still find them.
    void remove_gone();
    /// Also the client's own.
    void remove_all();

    Proxies& proxies() { return proxies_; }
    HeldFirings& firings() { return proxies_.firings(); }
    HeldItems& items() { return proxies_.items(); }
    void send_writes() { proxies_.send_writes(); }

private:
    /// The last state of a member of a group that went out of sight.
    struct Parked {
        Life life = never_lived;
        const Layout* layout = nullptr;
        std::vector<std::uint32_t> row;
    };

    struct ForeseenEnd {
        Life life = never_lived;
        Tick tick = 0;
        /// An actor that rests sends no frame to show that it lives, so the wait ends.
        Time patience_until{};
        bool owned = false;
        /// No block has it, so the level must make it again.
        bool from_level = false;
        /// The newest frame that was held back. Each renews the wait.
        Tick heard = 0;
    };

    ForeseenEnd* foreseen_end(std::uint32_t index, Life life);
    bool restore_placed(Replica& replica);
    bool is_ahead_of(ForeseenEnd* end, Tick sample) const;

    Replica& enqueue(std::uint32_t index);
    void hear_of(Occupant occupant, Source source, const Fence& fence);
    void hear_leave(Occupant occupant, Source source);

    bool may_create(const StateHead& head, Duration age) const;
    void create_from_state(Replica& replica, const StateHead& head, const Sample& sample);
    void update_from_state(Replica& replica, const StateHead& head, const Sample& sample);

    /// These give false if the replica has to wait.
    bool reconcile(Replica& replica);
    bool replace(Replica& replica);
    bool refresh(Replica& replica);

    bool can_apply(const Replica& replica, const Sample& sample);
    void park(const Replica& replica);
    bool is_as_parked(const Replica& replica, const Sample& sample) const;
    FoundActor actor_of(const Replica& replica) const;
    bool out_of_grace(Replica& replica) const;
    bool is_gone(Replica& replica) const;
    void destroy(Replica& replica);

    WorldState& world_;
    Proxies proxies_;
    bool background_is_sent_ = true;
    bool has_background_ = true;
    std::uint64_t messages_read_ = 0;
    std::uint32_t releases_ = 0;
    Replicas replicas_;
    std::vector<Replicas::Id> queue_;
    std::vector<Replicas::Id> waiting_;
    /// By the index of their handles.
    FlatMap<Parked> parked_;
    FlatMap<ForeseenEnd> foreseen_;
};

}  // namespace throng::detail
