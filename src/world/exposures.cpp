#include "world/exposures.hpp"

namespace throng::detail {

void Exposures::add(std::uint32_t row) {
    const std::size_t size = std::max(exposures_.size(), std::size_t{row} + 1);
    exposures_.resize(size);
    marks_.resize(size);
    shown_.resize(size, never_lived);
    public_since_.resize(size);
    for (BitSet* const rows : {&listed_, &polled_, &spatial_, &in_level_}) rows->grow(size);
    exposures_[row] = {};
    public_since_[row] = ~Tick{0};
}

void Exposures::remove(std::uint32_t row) {
    if (is_alive(shown_[row])) ++shown_[row];
    file(row, {});
}

void Exposures::set(std::uint32_t row, Life life, Exposure exposure, Tick now) {
    exposures_[row] = exposure;
    if (exposure.kind == Exposure::Kind::open) {
        shown_[row] = life;
    } else if (is_alive(shown_[row])) {
        shown_[row] = never_lived;
    }
    public_since_[row] = exposure.secret ? ~Tick{0} : std::min(public_since_[row], now);
    file(row, exposure);
}

void Exposures::file(std::uint32_t row, Exposure exposure) {
    const bool listed = exposure.kind == Exposure::Kind::listed;
    ever_listed_ |= listed;
    listed_.set(row, listed);
    polled_.set(row, listed && exposure.polled);
    spatial_.set(row, listed && exposure.spatial && !exposure.polled);
    in_level_.set(row, exposure.kind == Exposure::Kind::in_level);
}

}  // namespace throng::detail
