#include "replication/call_index.hpp"

namespace throng::detail {
namespace {

/// Stands in for `std::ranges::equal_range`, whose subrange clang 14 cannot compile with libstdc++ 12.
template <class Item, class Key>
std::span<const Item> with_key(const std::vector<Item>& sorted, Key Item::*member, Key key) {
    return {std::ranges::lower_bound(sorted, key, {}, member),
            std::ranges::upper_bound(sorted, key, {}, member)};
}

}  // namespace

void CallIndex::find_stranded() {
    stranded_.clear();
    for (const Handle actor : world_.reviews.altered()) {
        if (!snapshot_.reaches_all(world_.catalog.types[type_of(actor)]) && !world_.departures.find(actor))
            stranded_.push_back(actor);
    }
}

void CallIndex::build() {
    find_stranded();
    const auto as_pair = [](const Ownership::Change& change) {
        return std::pair{change.player, change.actor};
    };
    changes_.assign(world_.ownership.changes().begin(), world_.ownership.changes().end());
    std::ranges::sort(changes_, {}, as_pair);
    const auto same = [&](const auto& a, const auto& b) { return as_pair(a) == as_pair(b); };
    changes_.erase(std::unique(changes_.begin(), changes_.end(), same), changes_.end());

    for (const Keyed& call : for_viewers_) first_for_viewers_.erase(call.key);
    for_everybody_.clear();
    for_players_.clear();
    for_viewers_.clear();
    any_for_midground_ = false;
    const auto calls = world_.outbox.calls();
    for (std::uint32_t position = 0; position < calls.size(); ++position) add_call(calls[position], position);
    std::ranges::sort(for_players_);
    std::ranges::sort(for_viewers_);
    for (auto i = static_cast<std::uint32_t>(for_viewers_.size()); i-- > 0;)
        first_for_viewers_[for_viewers_[i].key] = i;
}

/// Whether only those who have its actor in one of their view's blocks get a call.
bool CallIndex::goes_by_view(const Outbox::Call& call) const {
    const TypeInfo& type = world_.catalog.types[type_of(call.head.target)];
    if (!call.is_multicast || !type.tiered || (call.reach == Tier::background && snapshot_.reaches_all(type)))
        return false;
    // A client may hold a placed actor that is in none of its blocks, and one that is torn off has left them.
    if (call.reach == Tier::background && world_.placed.find(call.head.target)) return false;
    const Departures::Departure* const departure = world_.departures.find(call.head.target);
    return !departure || !(departure->torn_off || (departure->unranked && call.reach == Tier::background));
}

void CallIndex::add_call(const Outbox::Call& call, std::uint32_t position) {
    if (goes_by_view(call)) {
        for_viewers_.push_back({call.head.target.index, position});
        any_for_midground_ |= call.reach != Tier::foreground;
        // It may have come to its owner and gone again before it was in any block.
        const Departures::Departure* const departure = world_.departures.find(call.head.target);
        if (departure && departure->owner) for_players_.push_back({departure->owner.index, position});
    } else if (call.players) {
        for (const PlayerId player : world_.outbox.players(*call.players))
            for_players_.push_back({player.index, position});
    } else {
        for_everybody_.push_back(position);
    }
}

std::span<const Ownership::Change> CallIndex::changes_of(PlayerId player) const {
    return with_key(changes_, &Ownership::Change::player, player);
}

void CallIndex::find_calls(Viewer& viewer, std::vector<std::uint32_t>& positions) const {
    positions = for_everybody_;
    for (const Keyed& call : with_key(for_players_, &Keyed::key, viewer.player.index))
        positions.push_back(call.position);
    if (!for_viewers_.empty()) find_calls_in_view(viewer.view, positions);
    if (positions.size() == for_everybody_.size()) return;
    std::ranges::sort(positions);
    // A newly owned actor is in two blocks until the next ranking.
    positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
}

void CallIndex::find_calls_in_view(ViewList& view, std::vector<std::uint32_t>& positions) const {
    const Tick now = snapshot_.tick();
    for (std::uint32_t number = 0; number < view.block_count(); ++number) {
        const Band band = view.block(number).band;
        if (band > (any_for_midground_ ? Band::midground : Band::foreground)) continue;
        view.sweep(number, now);
        for (const Slot slot : view.slots(number)) {
            if (slot.occupied() || (slot.tells_of_death() && slot.since == now))
                find_calls_on(view.block(number), slot, positions);
        }
    }
}

void CallIndex::find_calls_on(const ViewBlock& block, Slot slot,
                              std::vector<std::uint32_t>& positions) const {
    const std::uint32_t index = index_of(block.history->layout().type, slot.row());
    const std::uint32_t* const first = first_for_viewers_.find(index);
    if (!first) return;
    for (std::size_t i = *first; i < for_viewers_.size() && for_viewers_[i].key == index; ++i) {
        const Outbox::Call& call = world_.outbox.calls()[for_viewers_[i].position];
        const bool is_this_actor = block.history->holds(call.head.target) == slot.occupied();
        if (is_this_actor && (call.reach != Tier::foreground || block.band != Band::midground))
            positions.push_back(for_viewers_[i].position);
    }
}

}  // namespace throng::detail
