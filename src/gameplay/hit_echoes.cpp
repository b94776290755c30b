#include <throng/gameplay/detail/hit_echoes.hpp>

#include <algorithm>

namespace throng::detail {

bool HitEchoes::is_first(const ShotLine& shot, bool by_call) {
    // The second word never comes of a hit beyond the event's burst, or on another player's actor.
    constexpr std::size_t most_heard = 256;
    const auto found = std::ranges::find_if(heard_, [&](const Heard& heard) {
        return heard.shooter == shot.shooter && heard.number == shot.number && heard.stage == shot.stage;
    });
    if (found != heard_.end()) {
        heard_.erase(found);
        return false;
    }
    if (heard_.size() >= most_heard) heard_.erase(heard_.begin());
    heard_.push_back({shot.shooter, shot.number, shot.stage, by_call});
    return true;
}

unsigned HitEchoes::without_echoes(unsigned count) {
    for (auto heard = heard_.begin(); count > 0 && heard != heard_.end();) {
        count -= heard->by_call ? 1 : 0;
        heard = heard->by_call ? heard_.erase(heard) : heard + 1;
    }
    return count;
}

}  // namespace throng::detail
