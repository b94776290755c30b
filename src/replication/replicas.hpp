#pragma once

#include "base/sparse_array.hpp"
#include "replication/samples.hpp"

namespace throng::detail {

/// A slot of a block's newest frame.
struct Source {
    const BlockSamples* block = nullptr;
    std::uint32_t slot = 0;
};

/// What a client knows of one row of the server's.
struct Replica {
    /// As in a handle.
    std::uint32_t index = 0;
    /// The latest life that the row is known to have reached, and that of the actor here, if any.
    Life known = never_lived;
    Life held = never_lived;
    Pool::Place place = 0;
    /// Where its values came from.
    Band band = Band::page;
    bool queued = false;
    bool waiting = false;
    /// Whether it has lost the source of its values, and since when.
    bool orphaned = false;
    /// It was made from the level, and the server has said nothing of it yet.
    bool from_level = false;
    /// False once the stream has said that the actor here is gone.
    bool needs_items = true;
    /// Frames from before this tick no longer count.
    Tick hidden_at = 0;
    /// It stays although out of sight until there were so many releases.
    std::uint32_t held_until_release = 0;
    Time orphaned_at{};
    /// It is not made or destroyed before so many messages are read.
    std::uint64_t fence = 0;
    /// Of the known life, by band.
    std::array<Source, band_count> sources;

    Source& source_in(Band which) { return sources[static_cast<std::size_t>(which)]; }

    const Source* finest() const {
        for (const Source& source : sources) {
            if (source.block) return &source;
        }
        return nullptr;
    }

    /// The actor here is destroyed, or is the client's own from now on.
    void let_go() {
        held = never_lived;
        orphaned = from_level = false;
        needs_items = true;
    }

    void learn(Life life) {
        if (life <= known) return;
        known = life;
        sources = {};
    }
};

/// Replicas under small ids, in the order that they were first heard of, which is a page's order too.
class Replicas {
public:
    using Id = std::uint32_t;

    explicit Replicas(std::size_t types) : ids_(types) {}

    /// Makes one if there is none, which may move the others.
    Id find(std::uint32_t index) {
        const Id id = ids_[type_of({index})].find(row_of({index}));
        return id != SparseArray::none ? id : add(index);
    }

    Replica& operator[](Id id) { return replicas_[id]; }

    void erase(Id id) {
        const Handle row{replicas_[id].index};
        ids_[type_of(row)].set(row_of(row), SparseArray::none);
        free_.push_back(id);
    }

private:
    Id add(std::uint32_t index) {
        if (free_.empty()) {
            free_.push_back(static_cast<Id>(replicas_.size()));
            replicas_.emplace_back();
        }
        const Id id = free_.back();
        free_.pop_back();
        replicas_[id] = {index};
        ids_[type_of({index})].set(row_of({index}), id);
        return id;
    }

    std::vector<SparseArray> ids_;
    std::vector<Replica> replicas_;
    std::vector<Id> free_;
};

}  // namespace throng::detail
