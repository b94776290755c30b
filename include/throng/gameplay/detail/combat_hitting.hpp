#pragma once

// The members of `Combat` that take a hit from `apply_shot` to its acknowledgement, on the shooter's side.

#include <throng/gameplay/combat.hpp>

#include <algorithm>

namespace throng {

template <class Game>
ShotVerdict Combat<Game>::apply_shot(const ShotLine& shot, Handle target, glm::vec3 point) {
    return apply(shot, {target, point});
}

template <class Game>
ShotVerdict Combat<Game>::apply_shot(const ShotLine& shot, const Hit& hit) {
    return apply(shot, {hit.actor, to_vec3(hit.point), hit.shape});
}

template <class Game>
ShotVerdict Combat<Game>::apply(const ShotLine& shot, Strike strike) {
    const Ref<Combat> self = ref_to(*this);
    const Ref<Shootable<Game>> target{world(), strike.target};
    ShotRules<Game>& rules = this->rules();
    const auto counted = [&rules](ShotVerdict verdict) {
        if (verdict != ShotVerdict::accepted) ++rules.refused[verdict];
        return verdict;
    };
    const std::optional<glm::vec3> point = detail::round_place(strike.point);
    const Record* const record = find(shot.number, shot.stage);
    if (!point) return counted(ShotVerdict::malformed);
    if (!record || shot.shooter != handle()) return counted(ShotVerdict::no_such_shot);
    if (record->verdict != ShotVerdict::accepted) return counted(record->verdict);
    if (!target) return counted(ShotVerdict::target_gone);

    const ShotHit<Game> hit{{strike.target, *point, strike.shape}, record->shot};
    ShotVerdict verdict = target->is_dead() ? ShotVerdict::target_dead : target->check_locally(hit);
    if (verdict == ShotVerdict::accepted) {
        Record* const current = self ? self->find(shot.number, shot.stage) : nullptr;
        verdict = current ? current->admit(hit.target, hit.shot, rules.weapons[hit.shot.weapon])
                          : ShotVerdict::no_such_shot;
    }
    detail::tell(rules.on_target_hit, hit, verdict);
    if (target) detail::tell(target->rules().on_local_hit, hit, verdict);
    if (verdict != ShotVerdict::accepted) return counted(verdict);
    return self ? self->send(hit) : counted(ShotVerdict::shooter_dead);
}

template <class Game>
ShotVerdict Combat<Game>::send(const ShotHit<Game>& hit) {
    const Ref<Combat> self = ref_to(*this);
    if (world().is_server()) {
        const auto tell_result = reply(hit, false);
        if (const std::optional<Result> result = judge(hit, std::nullopt)) tell_result(*result);
        return ShotVerdict::accepted;
    }
    pending_.push_back({hit});
    const auto on_answer = [self, hit](const Answer<std::optional<Result>>& answer) {
        if (self) self->settle(hit, answer.value_or(Result{.verdict = ShotVerdict::no_answer}));
    };
    const detail::PackedStrike strike = detail::PackedStrike::of(hit, {}, hit.target);
    ask<&Combat::take_claim>(self, on_answer,
                             detail::HitClaim{hit.shot.number, hit.shot.stage, strike, now()});
    return ShotVerdict::accepted;
}

/// Without a result, that comes later.
template <class Game>
void Combat<Game>::settle(const ShotHit<Game>& hit, const std::optional<Result>& result) {
    const auto found = std::ranges::find_if(pending_, [&](const Pending& pending) {
        return pending.hit.target == hit.target && pending.hit.shot.number == hit.shot.number &&
               pending.hit.shot.stage == hit.shot.stage;
    });
    if (found == pending_.end()) return;
    found->deferred = true;
    if (!result && world().owns(handle()) && !has_authority()) return;
    const ShotHit<Game> settled = std::move(found->hit);
    pending_.erase(found);
    detail::tell(rules().on_shot_acknowledged, settled,
                 result.value_or(Result{.verdict = ShotVerdict::no_answer}));
}

template <class Game>
void Combat<Game>::take_result(const WireHit& wire, const Result& result) {
    const ShotHit<Game> hit = wire.unpack(handle(), wire.strike.other);
    wire.shot.line.is_by_owner() ? settle(hit, result)
                                 : detail::tell(rules().on_shot_acknowledged, hit, result);
}

/// For the hits whose result can no longer reach this client.
template <class Game>
void Combat<Game>::abandon(bool only_deferred) {
    const ShotRules<Game>* const rules = rules_;
    std::vector<Pending> all = std::exchange(pending_, {});
    const auto stays = [only_deferred](const Pending& pending) { return only_deferred && !pending.deferred; };
    std::ranges::copy_if(all, std::back_inserter(pending_), stays);
    for (const Pending& pending : all) {
        if (!stays(pending))
            detail::tell(rules->on_shot_acknowledged, pending.hit, Result{.verdict = ShotVerdict::no_answer});
    }
}

template <class Game>
void Combat<Game>::on_owner_changed() {
    if (world().is_server()) return;
    // Another player may have used these numbers meanwhile.
    records_.clear();
    abandon(true);
}

}  // namespace throng
