#include "timeline/keys.hpp"

namespace throng::detail {
namespace {

constexpr std::size_t usual_keys = 8;
constexpr std::size_t max_keys = 512;

}  // namespace

bool Keys::is_at_rest() const {
    return stamps_.size() < 2 || std::ranges::equal(pose(stamps_.size() - 2), newest_pose());
}

void Keys::add(const Stamp& stamp, std::span<const double> pose) {
    width_ = pose.size();
    if (!empty() && newest().tick == stamp.tick) stamps_.pop_back();
    if (stamps_.size() == max_keys) drop_oldest(1);
    stamps_.reserve(usual_keys);
    stamps_.push_back(stamp);
    poses_.resize(stamps_.capacity() * width_);
    std::ranges::copy(pose, poses_.data() + (stamps_.size() - 1) * width_);
}

void Keys::forget_before(double time) {
    std::size_t count = 0;
    while (count + 2 < stamps_.size() && stamps_[count + 1].tick <= time) ++count;
    if (count > 0) drop_oldest(count);
}

void Keys::drop_oldest(std::size_t count) {
    std::copy(poses_.data() + count * width_, poses_.data() + stamps_.size() * width_, poses_.data());
    stamps_.erase(stamps_.begin(), stamps_.begin() + static_cast<std::ptrdiff_t>(count));
}

std::uint8_t Keys::pose_at(BlendParts parts, double time, double reach, double* out, double* spare) const {
    std::size_t index = 0;
    while (index + 1 < stamps_.size() && stamps_[index + 1].tick <= time) ++index;
    const Stamp& held = stamps_[index];
    std::ranges::copy(pose(index), out);
    if (time <= held.tick || stamps_.size() < 2) return held.cuts;

    const bool is_beyond = index + 1 == stamps_.size();
    const std::size_t other = is_beyond ? index - 1 : index + 1;
    // The step from one precision to another is no trend.
    if (stamps_[other].cuts != held.cuts || (is_beyond && stamps_[other].detail != held.detail))
        return held.cuts;
    double ticks = time - held.tick;
    if (is_beyond) ticks = std::max(0.0, std::min(ticks, 2 * reach - ticks));
    find_difference(parts, out, pose(other).data(), spare);
    add_difference(parts, out, spare, ticks / (static_cast<double>(stamps_[other].tick) - held.tick));
    return held.cuts;
}

}  // namespace throng::detail
