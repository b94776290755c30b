#include "world/item_matching.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

namespace throng::detail {
namespace {

/// How many edits in a row are found wherever they are.
constexpr std::size_t window = 24;

/// Walks two lists side by side, and after a difference looks for the nearest place where they agree again.
class Aligner {
public:
    Aligner(Rows before, Rows now, std::span<std::uint32_t> origins)
        : before_(before), now_(now), origins_(origins), far_budget_(4 * (before.count + now.count)) {}

    /// Returns the number of edits.
    std::size_t run() {
        pair_common_ends();
        while (old_ < before_.count && new_ < now_.count) {
            if (agree({0, 0})) {
                pair(1);
            } else {
                pass(find_agreement());
            }
        }
        return edits_ + (before_.count - old_) + (now_.count - new_);
    }

private:
    struct Skip {
        std::size_t old_items;
        std::size_t new_items;
    };

    bool agree(Skip skip) const {
        return old_ + skip.old_items < before_.count && new_ + skip.new_items < now_.count &&
               std::ranges::equal(before_[old_ + skip.old_items], now_[new_ + skip.new_items]);
    }

    void pair(std::size_t count) {
        while (count-- > 0) origins_[new_++] = static_cast<std::uint32_t>(old_++);
    }

    void pair_common_ends() {
        while (agree({0, 0})) pair(1);
        while (old_ < before_.count && new_ < now_.count &&
               std::ranges::equal(before_[before_.count - 1], now_[now_.count - 1]))
            origins_[--now_.count] = static_cast<std::uint32_t>(--before_.count);
    }

    std::optional<Skip> search_near() const {
        for (std::size_t total = 1; total <= window; ++total) {
            for (std::size_t removed = 0; removed <= total; ++removed) {
                if (agree({removed, total - removed})) return Skip{removed, total - removed};
            }
        }
        return std::nullopt;
    }

    /// A long run that was only removed, or only added.
    std::optional<Skip> search_far() {
        const std::size_t end = std::max(before_.count - old_, now_.count - new_);
        for (std::size_t run = window; run < end && far_budget_ > 0; ++run, --far_budget_) {
            if (agree({run, 0}) && agree({run + 1, 1})) return Skip{run, 0};
            if (agree({0, run}) && agree({1, run + 1})) return Skip{0, run};
        }
        return std::nullopt;
    }

    Skip find_agreement() {
        if (const auto near = search_near()) return *near;
        if (const auto far = search_far()) return *far;
        const std::size_t changed = std::min({window / 2, before_.count - old_, now_.count - new_});
        return {changed, changed};
    }

    /// Items that are skipped on both sides count as changed.
    void pass(Skip skip) {
        const std::size_t changed = std::min(skip.old_items, skip.new_items);
        pair(changed);
        old_ += skip.old_items - changed;
        new_ += skip.new_items - changed;
        edits_ += std::max(skip.old_items, skip.new_items);
    }

    Rows before_;
    Rows now_;
    std::span<std::uint32_t> origins_;
    std::size_t far_budget_;
    std::size_t old_ = 0;
    std::size_t new_ = 0;
    std::size_t edits_ = 0;
};

std::size_t edits_in_place(Rows before, Rows now) {
    const std::size_t shared = std::min(before.count, now.count);
    std::size_t edits = std::max(before.count, now.count) - shared;
    for (std::size_t i = 0; i < shared; ++i) edits += std::ranges::equal(before[i], now[i]) ? 0 : 1;
    return edits;
}

}  // namespace

void match_by_value(Rows before, Rows now, std::vector<std::uint32_t>& origins) {
    origins.assign(now.count, no_origin);
    // Among many equal items, a change in place can look like a shift.
    if (Aligner{before, now, origins}.run() < edits_in_place(before, now)) return;
    origins.resize(std::min(before.count, now.count));
    std::iota(origins.begin(), origins.end(), 0U);
    origins.resize(now.count, no_origin);
}

void match_by_key(Rows before, Rows now, std::size_t key_width, std::vector<std::uint32_t>& origins) {
    origins.assign(now.count, no_origin);
    std::uint32_t old = 0;
    for (std::size_t i = 0; i < now.count; ++i) {
        const Row key = now[i].first(key_width);
        while (old < before.count && std::ranges::lexicographical_compare(before[old].first(key_width), key))
            ++old;
        if (old < before.count && std::ranges::equal(before[old].first(key_width), key)) origins[i] = old++;
    }
}

}  // namespace throng::detail
