#pragma once

#include <throng/world/ids.hpp>

#include <algorithm>
#include <map>
#include <vector>

namespace throng::detail {

/// The members of each atomic group.
class Groups {
public:
    /// Either group may be 0, for none.
    void move(Handle actor, std::uint32_t from, std::uint32_t to) {
        if (from != 0) {
            std::erase(members_[from], actor);
            if (members_[from].empty()) members_.erase(from);
        }
        if (to != 0) members_[to].push_back(actor);
    }

    const std::map<std::uint32_t, std::vector<Handle>>& all() const { return members_; }

private:
    std::map<std::uint32_t, std::vector<Handle>> members_;
};

}  // namespace throng::detail
