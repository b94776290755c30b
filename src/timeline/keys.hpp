#pragma once

#include "timeline/blending.hpp"
#include "world/layout.hpp"

namespace throng::detail {

/// An actor's poses at some ticks, and those in between.
class Keys {
public:
    struct Stamp {
        Tick tick = 0;
        /// No pose lies between two keys that differ in this.
        std::uint8_t cuts = 0;
        Detail detail = Detail::foreground;
    };

    bool empty() const { return stamps_.empty(); }
    void clear() { stamps_.clear(); }

    /// These need a key.
    const Stamp& oldest() const { return stamps_.front(); }
    const Stamp& newest() const { return stamps_.back(); }
    std::span<const double> newest_pose() const { return pose(stamps_.size() - 1); }
    /// Whether the last two poses are the same, or there is only one.
    bool is_at_rest() const;

    /// The tick is no earlier than the newest, whose place it takes if it is the same. The pose is not one of
    /// these.
    void add(const Stamp& stamp, std::span<const double> pose);
    /// Drops those that no time from this one on needs.
    void forget_before(double time);

    /// Writes the pose at a time, and returns its cuts. Beyond the newest key, the trend goes on for `reach`
    /// ticks and then comes back, so that a pose with no more news ends up exact. `spare` is a buffer.
    std::uint8_t pose_at(BlendParts parts, double time, double reach, double* out, double* spare) const;

private:
    std::span<const double> pose(std::size_t index) const { return {poses_.data() + index * width_, width_}; }
    void drop_oldest(std::size_t count);

    std::size_t width_ = 0;
    std::vector<Stamp> stamps_;
    std::vector<double> poses_;
};

}  // namespace throng::detail
