#pragma once

// The members of `Combat` that take a shot from its `fire` to its observers.

#include <throng/gameplay/combat.hpp>

#include <algorithm>

namespace throng {

template <class Game>
void Combat<Game>::use(ShotRules<Game>& rules) {
    detail::check_limits(rules, Game::weapons);
    if (std::exchange(rules_, &rules) || !world().is_server()) return;
    for (std::size_t weapon = 0; weapon < rules.weapons.size(); ++weapon)
        ammo_[weapon] = rules.weapons[weapon].ammo.value_or(0);
}

template <class Game>
auto Combat<Game>::fire(glm::vec3 origin, glm::vec3 end, std::uint8_t weapon, Payload payload) -> Fired {
    return launch({{handle(), std::max(heard_, given_) + 1, 0, weapon, origin, end}, std::move(payload)});
}

template <class Game>
auto Combat<Game>::fire_stage(const ShotLine& earlier, glm::vec3 origin, glm::vec3 end, Payload payload)
    -> Fired {
    const auto stage = static_cast<std::uint8_t>(std::min<unsigned>(earlier.stage, detail::most_stages) + 1);
    return launch({{handle(), earlier.number, stage, earlier.weapon, origin, end}, std::move(payload)});
}

template <class Game>
auto Combat<Game>::launch(Shot<Game> shot) -> Fired {
    const Ref<Combat> self = ref_to(*this);
    ShotRules<Game>& rules = this->rules();
    const bool is_server = world().is_server();
    const ViewTime seen = now();
    ShotVerdict verdict = ShotVerdict::malformed;
    if (!is_server && (!world().owns(handle()) || has_authority())) {
        verdict = ShotVerdict::not_owner;
    } else if (detail::round_line(shot) && detail::round_value(shot.payload, world())) {
        verdict = shot.stage == 0 ? check_first_stage(shot, seen) : check_later_stage(shot);
    }
    if (verdict == ShotVerdict::accepted && !self) verdict = ShotVerdict::shooter_dead;
    if (verdict == ShotVerdict::accepted && !is_server)
        verdict = detail::verdict_of(call<&Combat::take_fire>(self, WireShot::of(shot, true), seen));
    if (verdict != ShotVerdict::accepted) {
        ++rules.refused[verdict];
        return tl::unexpected{verdict};
    }
    self->spend(shot, seen);
    Record& record = self->remember(shot, seen, verdict);
    is_server ? self->announce(record) : detail::tell(rules.on_shot_fired, shot);
    return shot;
}

template <class Game>
ShotVerdict Combat<Game>::readiness(std::uint8_t weapon, ViewTime seen) const {
    if (weapon >= rules().weapons.size()) return ShotVerdict::malformed;
    const Shootable<Game>* const body = world().template get<Shootable<Game>>(handle()).get();
    if (body && body->is_dead()) return ShotVerdict::shooter_dead;
    if (rules().weapons[weapon].ammo && ammo(weapon) == 0) return ShotVerdict::no_ammo;
    return cadences_[weapon].is_ready(world(), seen) ? ShotVerdict::accepted : ShotVerdict::too_fast;
}

template <class Game>
ShotVerdict Combat<Game>::check_first_stage(const Shot<Game>& shot, ViewTime seen) const {
    ShotVerdict verdict = readiness(shot.weapon, seen);
    if (verdict == ShotVerdict::accepted) verdict = detail::check_range(shot, rules().weapons[shot.weapon]);
    return verdict == ShotVerdict::accepted ? detail::consult(rules().check_fire, shot) : verdict;
}

template <class Game>
ShotVerdict Combat<Game>::check_later_stage(const ShotLine& shot) {
    const Record* const first = find(shot.number, 0);
    if (!first || first->shot.weapon != shot.weapon) return ShotVerdict::no_such_shot;
    if (first->verdict != ShotVerdict::accepted) return first->verdict;
    if (shot.stage > rules().weapons[shot.weapon].later_stages) return ShotVerdict::no_such_shot;
    return find(shot.number, shot.stage) ? ShotVerdict::replayed : ShotVerdict::accepted;
}

template <class Game>
void Combat<Game>::spend(const ShotLine& shot, ViewTime seen) {
    if (shot.stage > 0) return;
    const WeaponRules& weapon = rules().weapons[shot.weapon];
    cadences_[shot.weapon].note_shot(world(), seen, weapon.interval);
    if (world().is_server()) {
        heard_ = shot.number;
        if (weapon.ammo) --ammo_[shot.weapon];
        return;
    }
    given_ = shot.number;
    // A client's view time stands still in a world where nothing changes, but its timers go on.
    const auto ready = [self = ref_to(*this), index = shot.weapon, waiting = cadences_[shot.weapon]] {
        if (self->cadences_[index] == waiting) self->cadences_[index] = {};
    };
    world().set_timer(handle(), weapon.interval + 3 * world().tick_length(), ready, {.simulated = true});
}

template <class Game>
auto Combat<Game>::remember(const Shot<Game>& shot, ViewTime seen, ShotVerdict verdict) -> Record& {
    constexpr std::size_t most_records = 128;
    std::erase_if(records_, [this](const Record& old) { return has_expired(old); });
    if (records_.size() >= most_records) {
        // A mine may wait through any number of bullets.
        const auto is_over = [&weapons = rules().weapons](const Record& old) {
            return old.shot.weapon >= weapons.size() || weapons[old.shot.weapon].later_stages == 0;
        };
        const auto oldest =
            std::ranges::find_if(records_.begin(), records_.end() - most_records / 2, is_over);
        records_.erase(oldest != records_.end() - most_records / 2 ? oldest : records_.begin());
    }
    const bool is_known = shot.weapon < rules().weapons.size();
    const Duration lasts = (is_known ? rules().weapons[shot.weapon] : WeaponRules{}).lasts;
    Record record{{seen, detail::tick_after(world(), lasts), verdict}, shot};
    // A stage is known to be no replay for as long as its shot is remembered, and the reverse.
    for (Record& other : records_) {
        if (other.shot.number == shot.number) other.expires = record.expires;
    }
    return records_.emplace_back(std::move(record));
}

template <class Game>
auto Combat<Game>::find(std::uint32_t number, std::uint8_t stage) -> Record* {
    for (Record& record : records_) {
        if (record.shot.number == number && record.shot.stage == stage && !has_expired(record))
            return &record;
    }
    return nullptr;
}

template <class Game>
void Combat<Game>::take_fire(const WireShot& wire, ViewTime seen) {
    const Ref<Combat> self = ref_to(*this);
    ShotRules<Game>& rules = this->rules();
    const Shot<Game> shot = wire.unpack(handle());
    const bool is_new = shot.stage == 0 && detail::follows(shot.number, heard_);
    ShotVerdict verdict = shot.stage > 0 ? check_later_stage(shot) : ShotVerdict::replayed;
    if (is_new) {
        heard_ = shot.number;
        verdict = detail::check_muzzle(world(), shot, rules);
        if (verdict == ShotVerdict::accepted) verdict = check_first_stage(shot, seen);
    }
    if (!self) return;
    if (verdict != ShotVerdict::accepted) {
        // So that its hits are refused for the same cause.
        if (is_new) self->remember(shot, seen, verdict);
        detail::refuse(rules, ShotHit<Game>{{}, shot}, verdict);
        return;
    }
    self->spend(shot, seen);
    const bool must_land = shot.stage > 0 && rules.judge == Judge::server;
    Record& record = self->remember(shot, seen, must_land ? ShotVerdict::not_landed : verdict);
    record.by_owner = true;
    must_land ? self->release(shot.number, shot.stage) : self->announce(record);
}

template <class Game>
void Combat<Game>::announce(Record& record) {
    const Shot<Game> shot = record.shot;
    record.verdict = ShotVerdict::accepted;
    rough_ = roughener_.next(shot, rough_);
    shots_.fire(WireShot::of(shot, record.by_owner));
    if (world().is_dormant(handle())) world().force_update(handle());
    detail::tell(rules().on_shot_fired, shot);
}

template <class Game>
void Combat<Game>::observe(const WireShot& wire) const {
    if (!wire.line.is_by_owner() || wire.line.number > given_)
        detail::tell(rules().on_shot_fired, wire.unpack(handle()));
}

template <class Game>
void Combat<Game>::observe_from_afar(unsigned count) const {
    const ShotRules<Game>& rules = this->rules();
    if (!rules.on_shot_fired_background || world().owns(handle())) return;
    const Ref<Combat> self{world(), handle()};
    for (unsigned i = 0; i < count && self; ++i) rules.on_shot_fired_background(*self);
}

template <class Game>
int Combat<Game>::ammo(std::uint8_t weapon) const {
    detail::check(weapon < Game::weapons, "there is no such weapon");
    const auto is_on_its_way = [&](const Record& record) {
        return record.shot.stage == 0 && record.shot.weapon == weapon && record.shot.number > heard_;
    };
    return std::max(0, ammo_[weapon] - static_cast<int>(std::ranges::count_if(records_, is_on_its_way)));
}

template <class Game>
void Combat<Game>::set_ammo(std::uint8_t weapon, int count) {
    detail::check(world().is_server(), "only the server sets ammunition: test has_authority() first");
    detail::check(weapon < Game::weapons, "there is no such weapon");
    ammo_[weapon] = static_cast<std::uint16_t>(std::clamp(count, 0, 0xffff));
}

template <class Game>
glm::vec3 Combat<Game>::rough_end() const {
    const glm::vec3 feet = to_vec3(world().location(handle()).value_or(Point{}));
    return feet + glm::vec3{0, 0, rules().eye_height} + detail::RoughShot::way(rough_);
}

}  // namespace throng
