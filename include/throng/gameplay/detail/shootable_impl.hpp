#pragma once

// The members of `Shootable`. Any of the game's functions may destroy the actor, so after one has run, the
// component is reached only through a `Ref`.

#include <throng/gameplay/shootable.hpp>

#include <algorithm>

namespace throng {

template <class Game>
void Shootable<Game>::revive() {
    detail::check(world().is_server(), "only the server revives a Shootable: test has_authority() first");
    dead_ = false;
    forget_death();
    ++life_;
    born_at_ = world().tick();
    drop_relays();
}

template <class Game>
ShotResult<Game> Shootable<Game>::judge(const ShotHit<Game>& hit) {
    const Ref<Shootable> self = ref_to(*this);
    ShotRules<Game>& rules = this->rules();
    const ShotVerdict verdict = is_dead() ? ShotVerdict::target_dead : check(hit);
    if (verdict != ShotVerdict::accepted) return detail::refuse(rules, hit, verdict);
    if (!self) return detail::refuse(rules, hit, ShotVerdict::target_gone);

    // First, since the handler may end the actor. Clients still get it after the handler's writes.
    const bool is_server = self.world()->is_server();
    if (is_server) self->announce(hit, true);
    const std::uint8_t life = self->life_;
    Result result = self->handle_hit(hit);
    result.verdict = ShotVerdict::accepted;
    detail::round_value(result, *self.world());
    if (!self || !result.killed || self->life_ != life) return result;
    // The handler may have set off another shot, which killed first.
    result.killed = std::exchange(self->slain_in_, life) != life;
    if (is_server) self->kill();
    return result;
}

template <class Game>
void Shootable<Game>::judge_relayed(std::uint32_t ticket, std::uint8_t life, float radius,
                                    const WireHit& wire) {
    const Ref<Shootable> self = ref_to(*this);
    ShotRules<Game>& rules = this->rules();
    const ShotHit<Game> hit = wire.unpack(wire.strike.other, handle());
    const ShotVerdict verdict = life != life_ ? ShotVerdict::target_gone
                                              : detail::weigh_strike(world(), hit.shot, rules, radius, hit);
    const Result result = verdict == ShotVerdict::accepted ? judge(hit) : detail::refuse(rules, hit, verdict);
    call<&Shootable::take_answer>(self, ticket, life, result);
    if (result.verdict == ShotVerdict::accepted && self) self->receive(wire);
}

template <class Game>
void Shootable<Game>::announce(const ShotHit<Game>& hit, bool tell_owner) {
    const WireHit wire = WireHit::of(hit, hit.shot.shooter, true);
    hits_.fire(wire);
    if (world().is_dormant(handle())) world().force_update(handle());
    // By a call, which no burst can crowd out.
    if (tell_owner && world().owner(handle())) call<&Shootable::receive>(*this, wire);
}

template <class Game>
void Shootable<Game>::relay(const ShotHit<Game>& hit, float radius,
                            std::function<void(const Result&)> reply) {
    constexpr std::size_t most_relays = 256;
    // Those that were given up on are kept, so that a late answer still reaches the observers.
    if (relays_.size() >= most_relays) std::erase_if(relays_, [](const Relay& old) { return !old.reply; });
    const std::uint32_t ticket = ++last_ticket_;
    if (relays_.size() >= most_relays ||
        call<&Shootable::judge_relayed>(*this, ticket, life_, radius,
                                        WireHit::of(hit, hit.shot.shooter, true)) != CallStatus::accepted)
        return reply(detail::refuse(rules(), hit, ShotVerdict::no_answer));
    relays_.push_back({ticket, hit, std::move(reply)});
    world().set_timer(handle(), rules().answer_timeout,
                      [self = ref_to(*this), ticket] { self->give_up(ticket); });
}

template <class Game>
void Shootable<Game>::take_answer(std::uint32_t ticket, std::uint8_t life, const Result& result) {
    const bool is_valid = result.verdict == ShotVerdict::accepted;
    if (is_valid) {
        // The handler's writes follow its answer.
        answered_for_ = life;
        writes_until_ = detail::tick_after(world(), rules().answer_timeout);
    }
    const auto found = std::ranges::find(relays_, ticket, &Relay::ticket);
    if (found == relays_.end()) return;
    const Relay relay = std::move(*found);
    relays_.erase(found);

    Result told = is_valid ? result : Result{.verdict = result.verdict};
    // A kill counts once, whatever the client says.
    told.killed = told.killed && !std::exchange(dead_, true);
    if (is_valid) announce(relay.hit, false);
    if (!is_valid) ++rules().refused[result.verdict];
    detail::tell(relay.reply, told);
}

template <class Game>
void Shootable<Game>::give_up(std::uint32_t ticket) {
    const auto found = std::ranges::find(relays_, ticket, &Relay::ticket);
    if (found == relays_.end()) return;
    const auto reply = std::exchange(found->reply, nullptr);
    reply(detail::refuse(rules(), ShotHit<Game>{found->hit}, ShotVerdict::no_answer));
}

template <class Game>
void Shootable<Game>::drop_relays() {
    ShotRules<Game>* const rules = rules_;
    for (const Relay& relay : std::exchange(relays_, {})) {
        if (relay.reply) relay.reply(detail::refuse(*rules, relay.hit, ShotVerdict::target_gone));
    }
}

template <class Game>
void Shootable<Game>::on_owner_changed() {
    forget_death();
    if (!world().is_server() && !echoes_) echoes_.emplace();
    drop_relays();
}

template <class Game>
void Shootable<Game>::tell_once(const WireHit& wire, bool by_call) {
    const ShotHit<Game> hit = wire.unpack(wire.strike.other, handle());
    if (!echoes_ && (by_call || world().owns(handle()))) echoes_.emplace();
    if (!echoes_ || echoes_->is_first(hit.shot, by_call)) detail::tell(rules().on_hit_received, hit);
}

template <class Game>
void Shootable<Game>::observe_from_afar(unsigned count) {
    const ShotRules<Game>& rules = this->rules();
    const Handle target = handle();
    if (!rules.on_hit_received_background || world().owns(target)) return;
    for (unsigned left = echoes_ ? echoes_->without_echoes(count) : count; left > 0; --left)
        rules.on_hit_received_background(target);
}

}  // namespace throng
