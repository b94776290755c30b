#include "world/firing_log.hpp"

#include "base/hot.hpp"

namespace throng::detail {
namespace {

constexpr std::size_t count_word = 0;
constexpr std::size_t kept_word = 1;
constexpr std::size_t newest_word = 2;
constexpr std::size_t ring_word = 3;

bool has_own_midground(const EventInfo& event) {
    const auto fingerprint = [&](std::size_t tier) {
        LaneList list;
        event.table().tiers[tier].lanes(event.field->tiers[tier].codec, list);
        return list.fingerprint();
    };
    return !event.lanes[1].empty() && fingerprint(1) != fingerprint(0);
}

/// Of the longest full row.
std::size_t code_words(std::span<const Lane> lanes) {
    std::size_t bits = 0;
    for (const Lane& lane : lanes)
        bits += lane.kind == Lane::Kind::plain ? bits_for(lane.max) : 2 * bits_for(lane.max) + 3;
    return (bits + 31) / 32;
}

void write_code(BitWriter& out, const std::uint32_t* code) {
    std::uint32_t left = *code++;
    for (; left > 32; left -= 32) out.write(*code++, 32);
    out.write(*code & low_bits(left), left);
}

}  // namespace

FiringLog::FiringLog(const EventInfo& event) : event_(&event), burst_(event.table().burst) {
    offsets_ = {1, 1};
    firing_size_ = 2 + std::max<std::size_t>(code_words(event.lanes[0]), 1);
    if (has_own_midground(event)) {
        offsets_[1] = firing_size_;
        firing_size_ += 1 + std::max<std::size_t>(code_words(event.lanes[1]), 1);
    }
    stride_ = ring_word + burst_ * firing_size_;
}

void FiringLog::reset(std::uint32_t place) {
    fired_at_.resize(std::max<std::size_t>(fired_at_.size(), place + 1));
    words_.resize(fired_at_.size() * stride_);
    fired_at_[place] = 0;
    std::fill_n(&words_[place * stride_], ring_word, 0);
}

bool FiringLog::record(std::uint32_t* firing, void* object, std::uint32_t age, std::size_t tier) {
    const std::vector<Lane>& lanes = event_->lanes[tier];
    lanes_.resize(lanes.size());
    LaneWriter values{lanes_};
    event_->table().tiers[tier].encode(event_->field->tiers[tier].codec, object, age, values);
    check(values.written() == lanes.size(), "a codec wrote fewer lanes than it declared");
    const bool adjusted = clamp_row(lanes, lanes_) || values.adjusted();

    BitWriter out{std::as_writable_bytes(std::span{firing + offsets_[tier] + 1, code_words(lanes)})};
    write_row(out, lanes, lanes_);
    firing[offsets_[tier]] = static_cast<std::uint32_t>(out.bit_count());
    return adjusted;
}

bool FiringLog::capture(std::uint32_t place, void* object, Tick tick) {
    const EventTable& table = event_->table();
    const auto [count, known] = table.extent(object);
    std::uint32_t* const head = &words_[place * stride_];
    const std::uint32_t fired =
        (std::exchange(head[count_word], count) + table.modulus - count) % table.modulus;
    head[kept_word] = std::min(head[kept_word] + fired, known);
    head[newest_word] = count % burst_;
    if (head[kept_word] == 0) return false;
    // Without a firing, a condition has shown the event again, and the newest payload is news too.
    fired_at_[place] = head[ring_word + head[newest_word] * firing_size_] = tick;
    bool adjusted = false;
    for (std::uint32_t age = 0; age < std::min(fired, known); ++age) {
        std::uint32_t* const firing = head + ring_word + (count + age) % burst_ * firing_size_;
        *firing = tick;
        adjusted |= record(firing, object, age, 0);
        if (offsets_[1] != offsets_[0]) adjusted |= record(firing, object, age, 1);
    }
    return adjusted;
}

void FiringLog::prefetch(std::uint32_t place) const {
    detail::prefetch(&words_[place * stride_], std::min(stride_ * sizeof(std::uint32_t), 2 * cache_line));
}

std::uint32_t FiringLog::count_due(std::uint32_t place, const Lack& lack) const {
    const std::uint32_t* const head = &words_[place * stride_];
    if (!has_fired_after(place, lack.is_new ? 0 : lack.since) || head[count_word] != lack.count) return 0;
    std::uint32_t age = 0;
    for (std::uint32_t at = head[newest_word];
         age < head[kept_word] && head[ring_word + at * firing_size_] > lack.since; ++age)
        at = at + 1 == burst_ ? 0 : at + 1;
    return std::min(std::max(age, 1U), head[kept_word]);
}

void FiringLog::write_due(BitWriter& out, std::uint32_t place, const Lack& lack, Tier tier) const {
    const std::uint32_t due = count_due(place, lack);
    out.write_number(due);
    if (due == 0) return;
    const std::uint32_t* const head = &words_[place * stride_];
    for (std::uint32_t age = 0, at = head[newest_word]; age < due; ++age, at = at + 1 == burst_ ? 0 : at + 1)
        write_code(out, head + ring_word + at * firing_size_ + offsets_[static_cast<std::size_t>(tier)]);
}

}  // namespace throng::detail
