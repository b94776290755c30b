#pragma once

#include <throng/base/time.hpp>

#include <algorithm>
#include <memory>
#include <vector>

namespace throng::detail {

/// The last few versions of an array of lanes, each with the tick that it became true.
class FrameRing {
public:
    /// All the memory is taken at once, so that a steady tick allocates none. It is not touched until needed.
    FrameRing(std::size_t frame_lanes, std::uint32_t depth)
        : frame_lanes_(frame_lanes),
          size_(depth + 1),
          ticks_(size_),
          lanes_(
              std::make_unique_for_overwrite<std::uint32_t[]>(frame_lanes * size_)) {  // NOLINT(*-c-arrays)
        std::fill_n(frame(head_), frame_lanes, 0);
    }

    /// Where the next version is written. It counts only after `push`.
    std::uint32_t* draft() { return frame(slot_back(size_ - 1)); }

    void push(Tick tick) {
        head_ = slot_back(size_ - 1);
        ticks_[head_] = tick;
        count_ = std::min(count_ + 1, size_ - 1);
        oldest_tick_ = ticks_[slot_back(count_ - 1)];
    }

    /// All zeros before the first `push`.
    const std::uint32_t* newest() const { return frame(head_); }
    Tick newest_tick() const { return ticks_[head_]; }
    Tick oldest_tick() const { return oldest_tick_; }

    /// The version that was true at a tick from `oldest_tick` on.
    const std::uint32_t* at(Tick tick) const {
        if (tick >= newest_tick()) return newest();
        // Exact when every tick brought a version, and never too new otherwise.
        std::uint32_t back = std::min(newest_tick() - tick, count_ - 1);
        while (ticks_[slot_back(back - 1)] <= tick) --back;
        return frame(slot_back(back));
    }

private:
    std::uint32_t slot_back(std::uint32_t back) const {
        return head_ >= back ? head_ - back : head_ + size_ - back;
    }
    std::uint32_t* frame(std::uint32_t slot) const { return lanes_.get() + slot * frame_lanes_; }

    std::size_t frame_lanes_;
    std::uint32_t size_;
    std::uint32_t head_ = 0;
    std::uint32_t count_ = 0;
    Tick oldest_tick_ = ~Tick{0};
    std::vector<Tick> ticks_;
    std::unique_ptr<std::uint32_t[]> lanes_;  // NOLINT(*-c-arrays)
};

}  // namespace throng::detail
