#include "bench/soak/stage.hpp"

#include <algorithm>

#include "bench/soak/rules.hpp"

namespace throng::bench::soak {
namespace {

constexpr int reach_of_spawns = 45;

}  // namespace

std::size_t Stage::any_type() {
    int total = 0;
    for (const TypePlan& type : model_.plan.types) total += type.weight;
    std::size_t type = 0;
    for (int left = dice_.integer(0, std::max(total - 1, 0)); (left -= model_.plan.types[type].weight) >= 0;)
        ++type;
    return type;
}

Duration Stage::span_of(Tick ticks) const {
    return std::chrono::duration_cast<Duration>(
        std::chrono::duration<double>{ticks / model_.plan.server.tick_rate});
}

Record& Stage::add_record(std::size_t type, bool placed) {
    const TypePlan& plan = model_.plan.types[type];
    Record& record = model_.records.emplace_back(Record{.id = model_.records.size(),
                                                        .type = &plan,
                                                        .binding = model_.bindings[type].get(),
                                                        .born = model_.tick,
                                                        .level = model_.levels.size() - 1,
                                                        .placed = placed,
                                                        .pristine = placed && !plan.filters,
                                                        .role = plan.options.remote_role,
                                                        .relevancy = plan.options.relevancy,
                                                        .cull_distance = plan.options.cull_distance,
                                                        .dormant = plan.options.dormant,
                                                        .rated = plan.options.update_rate > 0,
                                                        .paced = model_.tick});
    const std::size_t first_secret = model_.secrets.size();
    for (std::size_t field = 0; field < plan.fields.size(); ++field) {
        const bool starts_empty = placed && plan.fields[field].form == Form::reference;
        if (!starts_empty) record.now.words[field] = next_value(record, field);
    }
    if (!placed) return record;
    // Every client has the level's values from its own files.
    for (std::size_t serial = first_secret; serial < model_.secrets.size(); ++serial)
        model_.secrets[serial] = {&record, model_.secrets[serial].field, 0, everybody};
    record.versions.push_back(record.now);
    record.changed = false;
    record.was_lazy = true;
    return record;
}

void Stage::name(Record& record, Handle handle) {
    record.handle = handle;
    if (!model_.by_handle.emplace(word_of(handle), &record).second)
        model_.fail(Promise::references, name_of(record) + " has the handle of an earlier actor");
    model_.current.push_back(&record);
}

Values Stage::values_of(const Record& record) const {
    Values values{record.now.words};
    for (std::size_t field = 0; field < record.type->fields.size(); ++field) {
        if (record.type->fields[field].is_collection())
            values.items[field] = model_.contents[values.words[field]];
    }
    return values;
}

Record& Stage::spawn(std::size_t type, const SpawnOptions& options) {
    Record& record = add_record(type, false);
    record.own_player = options.owner;
    record.owner_actor = model_.find(options.parent ? options.parent : options.owner_actor);
    record.is_child = static_cast<bool>(options.parent);
    record.instigator = options.instigator;
    record.room = options.room;
    record.persistent = record.is_child ? record.owner_actor->persistent : options.persistent;
    record.walks = record.type->located && dice_.one_in(6);
    record.temporary = options.temporary;
    if (options.temporary) record.life = Record::Life::tearing;
    if (options.life_span > Duration{})
        record.expires = model_.tick + static_cast<Tick>(options.life_span / span_of(1));
    name(record, record.binding->spawn(world(), values_of(record), options));
    return record;
}

void Stage::change_level(int placed_actors) {
    // Whether one that is attached goes before its parent or is cut loose first is open, so both count.
    for (Record* const record : model_.current) record->changed |= record->attached_to && !record->persistent;
    review(model_);
    drop_departed(model_);
    for (Record* const record : model_.current) {
        if (!record->persistent && record->is_alive()) bury(*record);
    }
    for (Player& player : model_.players) player.travelling |= std::exchange(player.ready, false);
    Level& level = model_.levels.emplace_back("level " + std::to_string(model_.levels.size()));
    std::vector<Record*> placed;
    for (int count = 0; count < placed_actors; ++count) {
        Record& record = *placed.emplace_back(&add_record(any_type(), true));
        record.binding->place(level, std::to_string(record.id), values_of(record));
    }
    server_.change_level(level);
    for (Record* const record : placed) name(*record, world().placed(std::to_string(record->id)));
}

void Stage::destroy(Record& record) {
    if (record.is_alive()) bury(record);
    world().destroy(record.handle);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as links go
void Stage::bury(Record& record) {
    review(model_, record);
    record.life = Record::Life::dying;
    leave_group(record);
    for (Record* const other : model_.current) {
        if (other->is_alive() && other->is_child && other->owner_actor == &record) bury(*other);
    }
    for (Record* const other : model_.current) {
        if (other->life == Record::Life::dying) continue;
        if (other->attached_to == &record) cut_loose(*other);
        if (other->owner_actor == &record) other->owner_actor = nullptr;
    }
}

void Stage::tear_off(Record& record) {
    record.life = Record::Life::tearing;
    record.paced = model_.tick;
    leave_group(record);
    world().tear_off(record.handle);
}

void Stage::set_life_span(Record& record, Tick ticks) {
    record.expires = ticks == 0 ? 0 : model_.tick + ticks;
    world().set_life_span(record.handle, span_of(ticks));
}

Word Stage::new_secret(const Record& record, std::size_t field) {
    return model_.new_canary({&record, field, model_.tick});
}

void Stage::edit(Items& items, const Record& record, std::size_t field) {
    const bool is_map = record.type->fields[field].form == Form::map;
    const int key = is_map ? dice_.integer(1, most_items) : 0;
    const auto at = is_map ? std::ranges::lower_bound(items, key, {}, &Item::key)
                           : items.begin() + static_cast<std::ptrdiff_t>(dice_.below(items.size() + 1));
    const bool is_free = at == items.end() || (is_map ? at->key != key : dice_.one_in(3));
    if (is_free) {
        if (items.size() < most_items) items.insert(at, {key, new_secret(record, field)});
    } else if (dice_.one_in(2)) {
        items.erase(at);
    } else if (is_map || dice_.one_in(2)) {
        at->value = new_secret(record, field);
    } else {
        std::swap(*at, items.front());
    }
}

Word Stage::next_value(const Record& record, std::size_t field) {
    const Word before = record.now.words[field];
    switch (record.type->fields[field].form) {
        case Form::secret:
        case Form::text: return new_secret(record, field);
        case Form::small: return dice_.one_in(2) ? before ^ 1 : dice_.below(256);
        case Form::location: return word_of(dice_.spot(record.attached_to ? 4 : reach_of_spawns));
        case Form::event: return before + 1 + dice_.below(6);
        case Form::reference:
            if (model_.current.empty() || dice_.one_in(5)) return 0;
            return word_of(model_.current[dice_.below(model_.current.size())]->handle);
        default: break;
    }
    Items& items = model_.contents.emplace_back(dice_.one_in(12) ? Items{} : model_.contents[before]);
    for (int count = dice_.integer(1, 3); count > 0; --count) edit(items, record, field);
    return model_.contents.size() - 1;
}

void Stage::write(Record& record, std::size_t field, Word word) {
    record.now.words[field] = word;
    record.changed = true;
    const Items& items = model_.contents[record.type->fields[field].is_collection() ? word : 0];
    record.binding->write(world(), record.handle, field, word, items);
}

void Stage::rewrite(Record& record, std::size_t field) {
    if (field != seal_field || !record.group) return write(record, field, next_value(record, field));
    for (Record* const member : record.group->members) write(*member, field, new_secret(*member, field));
}

void Stage::set_gates(Record& record, const Gates& gates) {
    record.now.gates = gates;
    record.changed = true;
    record.binding->set_gates(world(), record.handle, gates);
}

void Stage::attach(Record& record, Record& parent) {
    record.attached_to = &parent;
    world().attach(record.handle, parent.handle);
    rewrite(record, location_field);
}

void Stage::cut_loose(Record& record) {
    record.now.words[location_field] = word_of(world_spot(record));
    record.attached_to = nullptr;
    record.changed = true;
}

void Stage::detach(Record& record) {
    cut_loose(record);
    world().detach(record.handle);
}

void Stage::set_dormant(Record& record, bool dormant) {
    if (record.dormant == dormant) return;
    record.dormant = dormant;
    record.paced = model_.tick;
    dormant ? world().set_dormant(record.handle) : world().wake(record.handle);
}

void Stage::force_update(Record& record) {
    record.forced = true;
    world().force_update(record.handle);
}

void Stage::form_group(const std::vector<Record*>& members) {
    Group& group = model_.groups.emplace_back(Group{model_.tick, members});
    for (Record* const member : members) {
        set_dormant(*member, false);
        member->group = &group;
        world().set_atomic_group(member->handle, static_cast<std::uint32_t>(model_.groups.size()));
    }
    rewrite(*members.front(), seal_field);
}

void Stage::dissolve(Group& group) {
    for (Record* const member : std::exchange(group.members, {})) {
        member->group = nullptr;
        world().set_atomic_group(member->handle, 0);
    }
}

void Stage::leave_group(Record& record) {
    if (record.group) std::erase(std::exchange(record.group, nullptr)->members, &record);
}

}  // namespace throng::bench::soak
