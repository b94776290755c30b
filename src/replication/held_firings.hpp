#pragma once

#include "base/flat_map.hpp"
#include "replication/follower.hpp"

namespace throng::detail {

/// A client's newest payloads of each actor's events. They come with any block or state, and wait here for
/// the row that counts them, which may be applied much later or come by another way.
class HeldFirings {
public:
    struct Label {
        /// The event's count just after this firing.
        std::uint32_t number;
        /// Of the row that it came with.
        Tick tick;
        Tier tier;
    };

    explicit HeldFirings(const Catalog& catalog);

    /// Reads one payload, and keeps it unless a newer one has taken its place.
    void read(BitReader& in, Handle actor, std::uint32_t field, const Label& label);
    /// Gives an event, which has just got this count, the payloads that lead up to it without a gap. False if
    /// it has none.
    bool give(FoundActor actor, std::uint32_t field, std::uint32_t count, World& world) const;

    /// For a row that is in no block. Otherwise its record waits for the next actor of the row.
    void forget(std::uint32_t index);

private:
    /// The records of one type's actors, each with a ring for each event and tier. A row of the
    /// foreground may still wait while the midground brings more than a burst of newer payloads.
    struct Shelf {
        const TypeInfo* type;
        /// By event and then by tier, where the ring is in a record.
        std::vector<std::size_t> rings;
        std::size_t record_size = 0;
        std::vector<std::uint32_t> words;
        /// Records that nobody uses, by where they start.
        std::vector<std::size_t> spare;

        std::size_t place_of(std::uint32_t event, Tier tier, std::uint32_t number) const;
    };
    struct Record {
        std::uint32_t generation = 0;
        std::size_t start = 0;
    };

    /// Null for an actor that a later one has taken the row of.
    std::uint32_t* record_for(Handle actor);

    std::vector<Shelf> shelves_;
    FlatMap<Record> records_;
    std::vector<std::uint32_t> scratch_;
};

}  // namespace throng::detail
