#pragma once

#include <throng/world/ids.hpp>

#include <set>
#include <vector>

namespace throng::detail {

/// One kind of link between actors, read backwards: who is owned by, or attached to, an actor.
class Followers {
public:
    /// Either leader may be empty.
    void move(Handle follower, Handle from, Handle to) {
        if (from) pairs_.erase({from, follower});
        if (to) pairs_.emplace(to, follower);
    }

    /// A copy, so that the links may change meanwhile.
    std::vector<Handle> of(Handle leader) const {
        std::vector<Handle> followers;
        for (auto next = pairs_.lower_bound({leader, {}}); next != pairs_.end() && next->first == leader;
             ++next)
            followers.push_back(next->second);
        return followers;
    }

    /// Each leader and follower.
    const std::set<std::pair<Handle, Handle>>& pairs() const { return pairs_; }

private:
    std::set<std::pair<Handle, Handle>> pairs_;
};

}  // namespace throng::detail
