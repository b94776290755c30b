#pragma once

#include "base/bit_set.hpp"
#include "world/actor_record.hpp"
#include "world/layout.hpp"

namespace throng::detail {

/// How an actor reaches clients, and when it must be asked again who holds it.
struct Exposure {
    enum class Kind : std::uint8_t {
        /// To nobody but its owner, if at all. A new actor starts so.
        owner_alone,
        /// To some viewers, each by itself.
        listed,
        /// To everybody, in pages.
        open,
        /// Everybody has it from the level.
        in_level
    };

    Kind kind = Kind::owner_alone;
    /// Some viewers must learn nothing of it.
    bool secret = false;
    /// The game's filter has a say, or distance or line of sight do.
    bool polled = false;
    bool spatial = false;
    /// It is held even where there is no background.
    bool always = false;

    /// Its priority against its type's, in half doublings. Only actors of one grade share a block.
    std::int8_t grade = 0;

    /// Whether everybody holds it without being listed.
    bool is_shared() const { return kind >= Kind::open; }
};

/// The exposure of each row of a type, in the forms that the later stages read.
class Exposures {
public:
    void add(std::uint32_t row);
    /// The row keeps its `kind` until it has another actor.
    void remove(std::uint32_t row);
    void set(std::uint32_t row, Life life, Exposure exposure, Tick now);
    void set_mark(std::uint32_t row, Mark mark) { marks_[row] = mark.lane(); }

    Exposure operator[](std::uint32_t row) const { return exposures_[row]; }
    std::span<const std::uint16_t> marks() const { return marks_; }

    /// What a page says of each row: the life of an open actor, the end of one, or `never_lived`.
    std::span<const Life> shown() const { return shown_; }
    /// The first tick from which on a row's values are no secret.
    Tick public_since(std::uint32_t row) const { return public_since_[row]; }

    const BitSet& listed() const { return listed_; }
    const BitSet& polled() const { return polled_; }
    const BitSet& spatial() const { return spatial_; }
    const BitSet& in_level() const { return in_level_; }
    /// Whether any actor of the type was ever listed, so that its farthest tier is needed for views too.
    bool ever_listed() const { return ever_listed_; }

private:
    void file(std::uint32_t row, Exposure exposure);

    std::vector<Exposure> exposures_;
    std::vector<std::uint16_t> marks_;
    std::vector<Life> shown_;
    std::vector<Tick> public_since_;
    BitSet listed_;
    BitSet polled_;
    BitSet spatial_;
    BitSet in_level_;
    bool ever_listed_ = false;
};

}  // namespace throng::detail
