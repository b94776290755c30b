#include <throng/gameplay/shot_rules.hpp>

#include <numeric>

namespace throng {

const char* to_string(ShotVerdict verdict) {
    switch (verdict) {
        case ShotVerdict::accepted: return "accepted";
        case ShotVerdict::malformed: return "malformed";
        case ShotVerdict::not_owner: return "not the owner";
        case ShotVerdict::replayed: return "replayed";
        case ShotVerdict::no_such_shot: return "no such shot";
        case ShotVerdict::too_fast: return "too fast";
        case ShotVerdict::too_far: return "too far";
        case ShotVerdict::no_ammo: return "no ammunition";
        case ShotVerdict::shooter_dead: return "the shooter is dead";
        case ShotVerdict::blocked: return "blocked";
        case ShotVerdict::missed: return "missed";
        case ShotVerdict::not_landed: return "not landed";
        case ShotVerdict::too_many_targets: return "too many targets";
        case ShotVerdict::target_gone: return "the target is gone";
        case ShotVerdict::target_dead: return "the target is dead";
        case ShotVerdict::friendly: return "friendly";
        case ShotVerdict::forbidden: return "forbidden";
        case ShotVerdict::no_answer: return "no answer";
    }
    return "unknown";
}

std::uint64_t RefusedShots::total() const {
    return std::accumulate(counts_.begin(), counts_.end(), std::uint64_t{0});
}

}  // namespace throng
