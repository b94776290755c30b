#include "bench/soak/director.hpp"

#include <algorithm>

namespace throng::bench::soak {
namespace {

constexpr std::size_t least_population = 200;
constexpr int actors_in_a_level = 40;
constexpr int longest_life_span = 40;
constexpr int reach_of_walks = 60;

}  // namespace

void Director::open() {
    model_.plan.levels ? change_level() : populate();
}

void Director::populate() {
    const auto alive = static_cast<std::size_t>(std::ranges::count_if(model_.current, &Record::is_alive));
    for (std::size_t count = alive; count < least_population; ++count)
        stage_.spawn(stage_.any_type(), {.persistent = dice_.one_in(8)});
}

void Director::change_level() {
    stage_.change_level(actors_in_a_level);
    model_.count(model_.tick == 1 ? "levels.first" : "levels.changes");
    populate();
}

void Director::act() {
    static constexpr std::array<std::pair<Operation, int>, 14> operations{{{&Director::write, 30},
                                                                           {&Director::make_call, 18},
                                                                           {&Director::spawn, 6},
                                                                           {&Director::destroy, 4},
                                                                           {&Director::tear_off, 1},
                                                                           {&Director::limit_life, 1},
                                                                           {&Director::change_gates, 8},
                                                                           {&Director::change_pace, 5},
                                                                           {&Director::change_group, 2},
                                                                           {&Director::change_owner, 8},
                                                                           {&Director::change_role, 4},
                                                                           {&Director::change_relevancy, 6},
                                                                           {&Director::change_attachment, 3},
                                                                           {&Director::change_player, 4}}};
    for (int count = dice_.integer(0, 6); count > 0; --count) {
        std::size_t index = 0;
        for (int left = dice_.integer(0, 99); (left -= operations[index].second) >= 0;) ++index;
        if (Record* const record = pick()) (this->*operations[index].first)(*record);
    }
    if (model_.plan.levels && dice_.one_in(1200)) change_level();
    populate();
}

void Director::walk() {
    for (Record* const record : model_.current) {
        if (!record->walks || !record->is_alive() || record->dormant || record->attached_to) continue;
        const Spot to = spot_in(record->now.words[location_field]) + dice_.spot(1);
        if (std::max(std::abs(to.x), std::abs(to.y)) <= reach_of_walks)
            stage_.write(*record, location_field, word_of(to));
    }
}

bool Director::close() {
    bool any = false;
    for (Record* const record : model_.current) {
        if (!record->is_alive() || !record->dormant) continue;
        if (!record->changed && record->settled + 1 == record->versions.size()) continue;
        dice_.one_in(2) ? stage_.force_update(*record) : stage_.set_dormant(*record, false);
        any = true;
    }
    return any;
}

Record* Director::any_actor() {
    Record* const record = model_.current[dice_.below(model_.current.size())];
    if (!record->is_alive()) return nullptr;
    record->pristine = false;
    return record;
}

/// Often the same actor as the last time, since the hard cases are several things at once.
Record* Director::pick() {
    if (!last_picked_ || !last_picked_->is_alive() || dice_.one_in(3)) last_picked_ = any_actor();
    return last_picked_;
}

void Director::write(Record& record) {
    for (int count = dice_.integer(1, 3); count > 0; --count)
        stage_.rewrite(record, dice_.below(record.type->fields.size()));
    model_.count(record.dormant ? "writes.asleep" : "writes.awake");
    if (record.placed) model_.count("levels.placed_written");
}

SpawnOptions Director::draw_spawn_options() {
    SpawnOptions options{.room = dice_.one_in(8) ? rooms : 0, .temporary = dice_.one_in(6)};
    if (dice_.one_in(options.temporary ? 2 : 6))
        options.life_span = stage_.span_of(1) * dice_.integer(1, longest_life_span);
    if (const Record* const instigator = any_actor()) options.instigator = instigator->handle;
    const Record* const other = pick();
    const std::size_t link = dice_.below(options.temporary ? 2 : 5);
    if (link == 1) options.owner = any_player_or_none();
    if (link == 2 && other) options.owner_actor = other->handle;
    if (link == 3 && other) options.parent = other->handle;
    options.persistent = !options.parent && dice_.one_in(8);
    return options;
}

void Director::spawn(Record& /*any*/) {
    const SpawnOptions options = draw_spawn_options();
    Record& record = stage_.spawn(stage_.any_type(), options);
    model_.count(options.temporary ? "spawns.temporary" : "spawns.lasting");
    if (options.parent) model_.count("spawns.child");
    if (!options.temporary) last_picked_ = &record;
}

void Director::destroy(Record& record) {
    if (remnants_.empty() || !dice_.one_in(4)) {
        model_.count(record.placed ? "levels.placed_destroyed" : "spawns.destroyed");
        return stage_.destroy(record);
    }
    Record& remnant = *remnants_.front();
    if (remnant.life != Record::Life::torn) return;
    if (world().contains(remnant.handle) && dice_.one_in(2)) {
        // Nobody is ever granted this.
        const Word secret = model_.new_canary({&remnant, seal_field, model_.tick});
        return remnant.binding->write(world(), remnant.handle, seal_field, secret, {});
    }
    world().destroy(remnant.handle);
    remnants_.erase(remnants_.begin());
}

/// The model has no rules for the links of an actor that is torn off.
void Director::tear_off(Record& record) {
    if (record.owner_actor || record.attached_to || has_dependants(record) || record.role == Role::none)
        return;
    if (dice_.one_in(2)) write(record);
    stage_.tear_off(record);
    model_.count("roles.torn_off");
    dice_.one_in(4) ? stage_.destroy(record) : remnants_.push_back(&record);
}

void Director::limit_life(Record& record) {
    stage_.set_life_span(record, static_cast<Tick>(dice_.integer(0, longest_life_span)));
}

void Director::change_gates(Record& record) {
    Gates gates = record.now.gates;
    if (dice_.one_in(2)) gates.team = static_cast<Team>(dice_.below(teams + 1));
    if (dice_.one_in(2)) gates.players = {gates.players[1], any_player_or_none()};
    if (dice_.one_in(2)) gates.guided = !gates.guided;
    if (dice_.one_in(3)) gates.shunned = static_cast<std::uint8_t>(dice_.one_in(3) ? 0 : dice_.below(256));
    if (dice_.one_in(3)) gates.wall = static_cast<float>(dice_.integer(-50, 20)) + 0.5F;
    stage_.set_gates(record, gates);
}

void Director::change_pace(Record& record) {
    const std::size_t choice = dice_.below(6);
    if (choice < 3) {
        // Whether a sleeper holds up its group is not documented.
        if (record.group) return;
        stage_.set_dormant(record, !record.dormant);
        model_.count(record.dormant ? "pace.dormant" : "pace.woken");
    } else if (choice == 3) {
        stage_.force_update(record);
        model_.count("pace.forced");
    } else if (choice == 4) {
        world().set_priority(record.handle, dice_.any_of({0.25F, 1.0F, 4.0F}));
    } else if (!record.dormant) {
        const double rate = dice_.any_of({0.0, 3.0, 10.0});
        record.rated = rate > 0;
        record.paced = model_.tick;
        world().set_update_rate(record.handle, rate);
        model_.count("pace.rates");
    }
}

void Director::change_group(Record& record) {
    if (record.group) return stage_.dissolve(*record.group);
    if (!model_.groups.empty() && !dice_.one_in(4)) {
        const Group& group = model_.groups[dice_.below(model_.groups.size())];
        if (!group.members.empty()) stage_.rewrite(*(last_picked_ = group.members.back()), seal_field);
        return;
    }
    std::vector<Record*> members{&record};
    for (int count = dice_.integer(1, 3); count > 0; --count) {
        Record* const other = dice_.one_in(3) ? &stage_.spawn(stage_.any_type(), {}) : any_actor();
        if (other && !other->group && std::ranges::count(members, other) == 0) members.push_back(other);
    }
    stage_.form_group(members);
}

}  // namespace throng::bench::soak
