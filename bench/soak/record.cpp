#include "bench/soak/record.hpp"

#include <algorithm>

namespace throng::bench::soak {

std::size_t Record::version_at(Tick tick) const {
    const auto later = std::ranges::upper_bound(versions, tick, {}, &Version::tick);
    return later == versions.begin() ? 0 : static_cast<std::size_t>(later - versions.begin()) - 1;
}

Access Record::throughout(Tick since) const {
    Access all = access;
    for (auto entry = accesses.rbegin(); entry != accesses.rend(); ++entry) {
        all.may |= entry->second.may;
        all.sure &= entry->second.sure;
        all.owner &= entry->second.owner;
        for (std::size_t field = 0; field < max_fields; ++field) all.open[field] &= entry->second.open[field];
        if (entry->first < since) break;
        const auto older = std::next(entry);
        if (entry->first == since && (older == accesses.rend() || older->first < since)) break;
    }
    return all;
}

}  // namespace throng::bench::soak
