#pragma once

#include "replication/follower.hpp"
#include "world/world_state.hpp"

namespace throng::detail {

/// The predicted fields of one actor as lanes, at the end of each of the last ticks.
class Track {
public:
    /// The actor has not been saved yet.
    Track(FoundActor found, Tick capacity);

    /// Rounds the members, and keeps them.
    void save(WorldState& world, FoundActor found, Tick tick);
    void restore(WorldState& world, FoundActor found, Tick tick) { write_members(world, found, row(tick)); }
    /// Sets the members to the last that the server said of each.
    void restore_heard(WorldState& world, FoundActor found) { write_members(world, found, heard_row_); }

    bool is_news(const Sample& sample) const {
        return sample.tick != heard_at_ || sample.layout.detail != heard_detail_;
    }
    /// Puts the server's values in place of those predicted for a tick. True if they differ.
    bool take(const Sample& sample, Tick tick);
    /// Whether the prediction for a tick differs from a sample.
    bool differs(const Sample& sample, Tick tick);

    Handle actor;
    /// The ticks of its first row, and of the last that the server has had its say on. A replay changes
    /// no row up to that one.
    Tick first = 0;
    Tick pinned = 0;
    /// During a replay: it has reached the actor's first tick.
    bool active = true;
    /// For a guess with a life span: the tick that ends it.
    Tick ends_at = 0;
    /// The predicted tick from which on it has departed from a sample that is not fresh; or 0.
    Tick doubted_since = 0;
    /// Set from a difference until the game is told of it: its tick, and where the actor was.
    Tick corrected_at = 0;
    std::optional<Point> former_location;

private:
    /// The lanes of the predicted fields, and then the cuts.
    std::span<std::uint32_t> row(Tick tick) { return {rows_.data() + tick % capacity_ * width_, width_}; }
    void lay_over(const Sample& sample, std::span<std::uint32_t> lanes) const;
    void write_members(WorldState& world, FoundActor found, Row lanes) const;

    const TypeInfo* type_;
    Tick capacity_;
    std::size_t width_;
    std::vector<std::uint32_t> rows_;
    std::vector<std::uint32_t> heard_row_;
    std::vector<std::uint32_t> compared_;
    Tick heard_at_ = 0;
    Detail heard_detail_ = Detail::background;
};

/// Sets an actor's predicted members to those of another object of its type.
void copy_predicted(WorldState& world, void* from, FoundActor to);

}  // namespace throng::detail
