#pragma once

// The members of `Combat` that judge a hit on the server, or pass it on to the target's client.

#include <throng/gameplay/combat.hpp>

#include <algorithm>

namespace throng {

template <class Game>
auto Combat<Game>::take_claim(const detail::HitClaim& claim) -> std::optional<Result> {
    Record* const record = find(claim.number, claim.stage);
    const Shot<Game> shot = record ? record->shot : Shot<Game>{{handle(), claim.number, claim.stage}};
    const ShotHit<Game> hit{claim.strike.unpack({}, claim.strike.other), shot};
    if (!record || !record->by_owner) {
        const bool was_refused = record && record->verdict != ShotVerdict::accepted;
        return detail::refuse(rules(), hit, was_refused ? record->verdict : ShotVerdict::no_such_shot);
    }
    const ShotVerdict verdict = record->admit(hit.target, shot, rules().weapons[shot.weapon]);
    if (verdict != ShotVerdict::accepted) return detail::refuse(rules(), hit, verdict);
    if (record->verdict == ShotVerdict::accepted) return judge(hit, claim.seen);
    hold(hit, claim.seen, record->expires);
    return std::nullopt;
}

/// `seen` is for a client's hit.
template <class Game>
auto Combat<Game>::judge(ShotHit<Game> hit, std::optional<ViewTime> seen) -> std::optional<Result> {
    const Ref<Shootable<Game>> target{world(), hit.target};
    if (!target) return detail::refuse(rules(), hit, ShotVerdict::target_gone);
    if (target->is_dead()) return detail::refuse(target->rules(), hit, ShotVerdict::target_dead);
    if (seen && seen->tick < target->born_at_)
        return detail::refuse(target->rules(), hit, ShotVerdict::target_gone);
    if (rules().judge == Judge::target && world().owner(hit.target)) {
        target->relay(hit, rules().weapons[hit.shot.weapon].radius, reply(hit, seen.has_value()));
        return std::nullopt;
    }
    const ShotVerdict verdict = test(hit, seen);
    return verdict == ShotVerdict::accepted ? target->judge(hit)
                                            : detail::refuse(target->rules(), hit, verdict);
}

template <class Game>
ShotVerdict Combat<Game>::test(ShotHit<Game>& hit, std::optional<ViewTime> seen) {
    const auto as_seen = [&](detail::Witness witness) {
        return detail::trace_strike(world(), hit.shot, rules(), witness, hit);
    };
    const Record* const first = find(hit.shot.number, 0);
    const PlayerId player = world().owner(handle());
    if (!seen || !first || !player) return as_seen({});
    if (hit.shot.stage > 0) {
        // No later than the landing, or a blast could wait for its victims.
        const bool is_late = hit.shot.stage <= first->landings.size() &&
                             seen->tick >= first->landings[hit.shot.stage - 1].tick;
        return as_seen({player, is_late ? ViewTime{first->landings[hit.shot.stage - 1].tick} : *seen});
    }
    // A slow bullet meets its target when it is applied, and a quick one when it is fired.
    const ShotVerdict verdict = as_seen({player, first->seen});
    return verdict == ShotVerdict::missed && seen->ticks() > first->seen.ticks() ? as_seen({player, *seen})
                                                                                 : verdict;
}

template <class Game>
void Combat<Game>::hold(const ShotHit<Game>& hit, ViewTime seen, Tick until) {
    held_.push_back({hit, seen});
    const auto expire = [self = ref_to(*this), hit] {
        const auto is_it = [&](const Held& held) {
            return held.hit.target == hit.target && held.hit.shot.number == hit.shot.number &&
                   held.hit.shot.stage == hit.shot.stage;
        };
        if (std::erase_if(self->held_, is_it) == 0) return;
        const auto tell_result = self->reply(hit, true);
        tell_result(detail::refuse(self->rules(), hit, ShotVerdict::not_landed));
    };
    world().set_timer(handle(), (until - world().tick()) * world().tick_length(), expire);
}

template <class Game>
void Combat<Game>::report_landing(const ShotLine& earlier, glm::vec3 point) {
    detail::check(world().is_server(), "only the server reports a landing: test has_authority() first");
    Record* const first = find(earlier.number, 0);
    const std::optional<glm::vec3> rounded = detail::round_place(point);
    if (!first || !rounded || first->landings.size() >= detail::most_stages) return;
    first->landings.push_back({*rounded, world().tick()});
    release(earlier.number, static_cast<std::uint8_t>(first->landings.size()));
}

/// Goes on with a stage once the client has fired it and the server's projectile has landed.
template <class Game>
void Combat<Game>::release(std::uint32_t number, std::uint8_t stage) {
    const Ref<Combat> self = ref_to(*this);
    const Record* const first = find(number, 0);
    Record* const record = find(number, stage);
    if (!first || !record || record->verdict != ShotVerdict::not_landed || first->landings.size() < stage)
        return;
    record->shot.end = first->landings[stage - 1].point;
    const Shot<Game> shot = record->shot;
    const auto is_due = [&](const Held& held) {
        return held.hit.shot.number == number && held.hit.shot.stage == stage;
    };
    std::vector<Held> due;
    std::ranges::copy_if(held_, std::back_inserter(due), is_due);
    std::erase_if(held_, is_due);

    announce(*record);
    for (Held& held : due) {
        if (!self) return;
        held.hit.shot = shot;
        const auto tell_result = self->reply(held.hit, true);
        if (const std::optional<Result> result = self->judge(held.hit, held.seen)) tell_result(*result);
    }
}

/// What tells the shooter a result, whenever that is known.
template <class Game>
auto Combat<Game>::reply(const ShotHit<Game>& hit, bool by_owner) -> std::function<void(const Result&)> {
    return [self = ref_to(*this), rules = rules_, player = world().owner(handle()), hit,
            by_owner](const Result& result) {
        if (player && self.world()->owner(self) == player)
            call<&Combat::take_result>(self, WireHit::of(hit, hit.target, by_owner), result);
        if (!by_owner) detail::tell(rules->on_shot_acknowledged, hit, result);
    };
}

}  // namespace throng
