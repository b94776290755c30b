#include "replication/baselines.hpp"

#include <limits>

namespace throng::detail {
namespace {

/// About how many blocks a client of a crowd gets in a tick.
constexpr std::size_t notes_a_tick = 12;

}  // namespace

std::optional<Basis> Baseline::even_basis(Tick frame, Tick oldest) const {
    const auto is_even = [](Tick tick) { return tick % 2 == 0; };
    const auto* const newer = std::ranges::find_if(acknowledged, is_even);
    if (newer == acknowledged.end()) return std::nullopt;
    const auto* const older = std::find_if(newer + 1, acknowledged.end(), is_even);
    if (older == acknowledged.end() || *older < oldest || acknowledged[0] - *older >= baseline_spread)
        return std::nullopt;
    return Basis{Basis::Mode::delta, frame, *newer, *older};
}

Basis Baseline::basis(Tick frame, Tick oldest, Tick period) const {
    const Tick newer = acknowledged[0];
    if (newer < oldest || newer == 0 || newer == frame) return {Basis::Mode::patch, frame, newer, 0};
    // Over a single tick, a trend is mostly rounding; over many, it is out of date.
    const Tick older = newer - acknowledged[1] >= 2 ? acknowledged[1] : acknowledged[2];
    const bool usable = older >= oldest && newer - older <= std::max(baseline_spread, 2 * period);
    return {Basis::Mode::delta, frame, newer, usable ? older : 0};
}

void Baselines::update(const Snapshot& snapshot, Viewer& viewer) {
    views_.resize(viewer.view.block_count());
    if (const std::size_t count = snapshot.pages().size(); count > pages_.size()) {
        pending_.grow(count);
        viewer.touched_pages.grow(count);
        // A capture from before the client joined would make it replay the events since then.
        for (auto id = static_cast<std::uint32_t>(pages_.size()); id < count; ++id)
            viewer.touched_pages.insert(id);
        pages_.resize(count);
    }
    const auto pending = pending_.words();
    const auto touched = viewer.touched_pages.words();
    for (std::size_t i = 0; i < pending.size(); ++i) {
        const std::uint64_t captured = snapshot.captured_pages().words()[i];
        pending[i] |= snapshot.changed_pages().words()[i] | (touched[i] & captured);
        touched[i] &= ~captured;
    }
}

Tick Baselines::acknowledged(BlockId id) const {
    const std::vector<Baseline>& all = id.is_page != 0 ? pages_ : views_;
    return id.number < all.size() ? all[id.number].acknowledged[0] : 0;
}

void Baselines::want_view_blocks() {
    for (Baseline& baseline : views_) baseline.wanted = true;
}

void Baselines::forget() {
    views_.clear();
    pages_.clear();
    pending_ = {};
    in_packets_.clear();
    in_stream_.clear();
}

void Baselines::want(BlockId id) {
    (*this)[id].wanted = true;
    if (id.is_page != 0) pending_.insert(id.number);
}

void Baselines::mark_sent(BlockId id, Tick frame) {
    Baseline& baseline = (*this)[id];
    baseline.sent = frame;
    baseline.due_since = 0;
    baseline.wanted = false;
    if (id.is_page != 0) pending_.erase(id.number);
}

void Baselines::sent_in_packet(BlockId id, Tick frame, bool has_entries, Sequence packet) {
    // In place: a copy of a note that was only just made would wait for all stores before it.
    Note& note = in_packets_.extend();
    note = {packet, id, frame, (*this)[id].due_since, has_entries};
    mark_sent(id, frame);
}

void Baselines::sent_in_stream(BlockId id, Tick frame, bool has_entries, std::uint64_t message) {
    mark_sent(id, frame);
    (*this)[id].streaming = true;
    in_stream_.push_back({static_cast<std::uint32_t>(message), id, frame, 0, has_entries});
}

void Baselines::acknowledge(const Note& note) {
    auto& ticks = (*this)[note.id].acknowledged;
    if (note.frame > ticks[0]) ticks = {note.frame, ticks[0], ticks[1], ticks[2], ticks[3]};
    if (note.has_entries) want(note.id);
}

void Baselines::on_settled(Sequence /*sequence*/, bool acknowledged) {
    outcomes_ |= std::uint64_t{acknowledged} << outcome_count_;
    if (++outcome_count_ == std::numeric_limits<std::uint64_t>::digits) settle_packets();
}

void Baselines::settle_packets() {
    for (; !in_packets_.empty(); in_packets_.pop_front()) {
        const Note& note = in_packets_.front();
        const std::uint32_t position = note.carrier - first_unsettled_;
        if (position >= outcome_count_) break;
        if ((outcomes_ >> position & 1) != 0) {
            acknowledge(note);
        } else if ((*this)[note.id].sent == note.frame) {
            want(note.id);
            (*this)[note.id].due_since = note.due_since;
        }
    }
    first_unsettled_ += std::exchange(outcome_count_, 0);
    outcomes_ = 0;
}

void Baselines::prefetch_lists() const {
    prefetch(std::span{views_});
    prefetch(pending_.words());
    in_packets_.prefetch(0, notes_a_tick);
    in_packets_.prefetch(in_packets_.size(), notes_a_tick);
}

void Baselines::prefetch_pages(const Snapshot& snapshot) const {
    for (std::size_t i = 0; i < std::min(in_packets_.size(), notes_a_tick); ++i) {
        if (in_packets_[i].id.is_page != 0) prefetch(&pages_[in_packets_[i].id.number]);
    }
    snapshot.changed_pages().for_each([this](std::uint32_t id) {
        if (id < pages_.size()) prefetch(&pages_[id]);
    });
}

void Baselines::settle(std::uint64_t messages_acknowledged) {
    settle_packets();
    const auto covers = [&](const Note& note) {
        return static_cast<std::int32_t>(static_cast<std::uint32_t>(messages_acknowledged) - note.carrier) >=
               0;
    };
    for (; !in_stream_.empty() && covers(in_stream_.front()); in_stream_.pop_front()) {
        (*this)[in_stream_.front().id].streaming = false;
        acknowledge(in_stream_.front());
    }
}

}  // namespace throng::detail
