#pragma once

#include <throng/base/time.hpp>
#include <throng/replication/profile.hpp>

#include <algorithm>
#include <deque>

namespace throng::arena::client {

/// What the last few seconds of a download were spent on, from samples of the client's running totals.
class RecentProfile {
public:
    static constexpr std::chrono::seconds span{5};

    /// All totals are of one spell of profiling, and so list the same types and members.
    void add(Time now, const Profile& totals) {
        samples_.push_back({now, totals});
        while (samples_.size() > 2 && now - samples_[1].at >= span) samples_.pop_front();
        types_ = totals.types;
        const std::vector<Profile::Type>& before = samples_.front().totals.types;
        for (std::size_t index = 0; index < types_.size(); ++index) {
            keep_growth(types_[index].fields, before[index].fields);
            keep_growth(types_[index].calls, before[index].calls);
        }
        keep_growth(types_, before);
    }

    /// Only those that took any bits, with the dearest first; likewise their fields and calls.
    const std::vector<Profile::Type>& types() const { return types_; }

    /// For the bits of one of those.
    double bytes_a_second(std::uint64_t bits) const {
        const std::chrono::duration<double> time = samples_.back().at - samples_.front().at;
        return static_cast<double>(bits) / 8 / time.count();
    }

private:
    struct Sample {
        Time at;
        Profile totals;
    };

    template <class Row>
    static void keep_growth(std::vector<Row>& rows, const std::vector<Row>& before) {
        for (std::size_t index = 0; index < rows.size(); ++index) rows[index].bits -= before[index].bits;
        std::erase_if(rows, [](const Row& row) { return row.bits == 0; });
        std::ranges::stable_sort(rows, std::greater{}, &Row::bits);
    }

    std::deque<Sample> samples_;
    std::vector<Profile::Type> types_;
};

}  // namespace throng::arena::client
