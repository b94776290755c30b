#include "transport/simulated/delay_line.hpp"

#include <algorithm>

namespace throng::detail {

void DelayLine::push(PeerId peer, Bytes bytes, const Fate& fate) {
    for (unsigned copy = 0; copy < fate.copies; ++copy) {
        const std::size_t position = reserve(bytes.size());
        std::copy_n(bytes.data(), bytes.size(), ring_.data() + position);
        travelling_.push_back(
            {fate.arrival, position, peer, static_cast<std::uint32_t>(bytes.size()), 0, fate.overtakes});
    }
}

void DelayLine::collect(Time now, std::vector<TransportEvent>& events) {
    take_arrived(now);
    if (std::ranges::any_of(arrived_, &Parcel::overtakes)) sort_arrived();

    std::size_t total = 0;
    for (const Parcel& parcel : arrived_) total += parcel.size;
    if (total > inbox_.size()) inbox_.resize(total + total / 4);

    std::byte* next = inbox_.data();
    for (const Parcel& parcel : arrived_) {
        events.push_back({.peer = parcel.peer, .bytes = {next, parcel.size}});
        next = std::copy_n(ring_.data() + parcel.position, parcel.size, next);
    }
}

void DelayLine::hasten(PeerId peer) {
    for (Parcel& parcel : travelling_) {
        if (parcel.peer == peer) parcel.arrival = Fate::at_once;
    }
}

void DelayLine::drop(PeerId peer) {
    std::erase_if(travelling_, [peer](const Parcel& parcel) { return parcel.peer == peer; });
}

// The tail stays short of the head, so that equal positions always mean an empty ring.
std::size_t DelayLine::reserve(std::size_t size) {
    const bool wrapped = tail_ < head_;
    if (tail_ + size >= (wrapped ? head_ : ring_.size())) {
        if (!wrapped && size < head_) {
            tail_ = 0;
        } else {
            grow(size);
        }
    }
    tail_ += size;
    return tail_ - size;
}

void DelayLine::grow(std::size_t extra) {
    std::vector<std::byte> larger(ring_.size() + ring_.size() / 4 + extra + 1);
    head_ = 0;
    tail_ = 0;
    for (Parcel& parcel : travelling_) {
        std::copy_n(ring_.data() + parcel.position, parcel.size, larger.data() + tail_);
        parcel.position = tail_;
        tail_ += parcel.size;
    }
    ring_ = std::move(larger);
}

void DelayLine::take_arrived(Time now) {
    arrived_.clear();
    std::size_t kept = 0;
    for (const Parcel& parcel : travelling_) {
        if (parcel.arrival <= now) {
            arrived_.push_back(parcel);
        } else {
            travelling_[kept++] = parcel;
        }
    }
    travelling_.resize(kept);
    if (kept == 0) tail_ = 0;
    head_ = kept == 0 ? 0 : travelling_.front().position;
}

// std::stable_sort would allocate, so each parcel's rank in the order of sending breaks the ties.
void DelayLine::sort_arrived() {
    std::uint32_t rank = 0;
    for (Parcel& parcel : arrived_) parcel.rank = rank++;
    std::ranges::sort(arrived_, {}, [](const Parcel& parcel) {
        return std::pair{parcel.arrival, parcel.rank};
    });
}

}  // namespace throng::detail
