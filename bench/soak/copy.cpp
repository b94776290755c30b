#include "bench/soak/copy.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <bitset>

#include "bench/soak/rules.hpp"

namespace throng::bench::soak {
namespace {

using Fields = std::bitset<max_fields>;

int rounded(int value, int step) {
    return (value + (value < 0 ? -step : step) / 2) / step * step;
}

/// What comes in the reliable stream, as for a call or a list, may have the precision of a nearer tier.
bool is_location(Word truth, Word copy, Tier tier) {
    const Spot spot = spot_in(truth);
    return std::any_of(step_of_tier.begin(), step_of_tier.begin() + static_cast<int>(tier) + 1,
                       [&](int step) {
                           return copy == word_of(Spot{rounded(spot.x, step), rounded(spot.y, step)});
                       });
}

bool matches(const View& view, const Copy& copy, const Version& version, std::size_t field) {
    const FieldPlan& plan = copy.record->type->fields[field];
    const Word truth = version.words[field];
    if (plan.only_while && !version.gates.guided) return true;
    if (plan.is_collection()) return view.values.items[field] == view.model.contents[truth];
    return plan.form == Form::location ? is_location(truth, copy.seen[field], copy.tier)
                                       : copy.seen[field] == truth;
}

/// `max_fields` if none is wrong.
std::size_t first_wrong(const View& view, const Copy& copy, const Version& version, Fields fields) {
    for (std::size_t field = 0; field < copy.record->type->fields.size(); ++field) {
        if (fields[field] && !matches(view, copy, version, field)) return field;
    }
    return max_fields;
}

Tick written_at(Model& model, Word word) {
    const Secret* const secret = model.secret_of(word);
    return secret ? secret->written : 0;
}

void check_origin(View& view, const Copy& copy, std::size_t field, Word word) {
    const Secret* const secret = view.model.secret_of(word);
    if (!secret || secret->record != copy.record || secret->field != field) {
        view.fail(Promise::references, *copy.record,
                  fmt::format("has {:#x} in field {}, which it never had", word, field));
    } else if ((secret->granted & (view.visit | stranger)) == 0) {
        view.fail(Promise::secrecy, *copy.record,
                  fmt::format("has a hidden value of tick {} in field {}", secret->written, field));
    }
}

void take_canary(View& view, Copy& copy, std::size_t field, Word word) {
    const Word before = copy.seen[field];
    if (word != 0) check_origin(view, copy, field, word);
    const Tick was = written_at(view.model, before);
    // A condition that turns true again brings the current value.
    const bool comes_once =
        copy.record->type->fields[field].initial_only && (copy.record->ever_closed[field] & view.visit) == 0;
    if (word == 0 || written_at(view.model, word) < was) {
        view.fail(Promise::convergence, *copy.record,
                  fmt::format("went back in field {} from the value of tick {} to that of {}", field, was,
                              written_at(view.model, word)));
    } else if (comes_once && was != 0) {
        view.fail(Promise::convergence, *copy.record, fmt::format("got initial_only field {} again", field));
    }
}

/// What the client itself wrote stands for the value beneath it.
void take_values(View& view, Copy& copy) {
    const std::vector<FieldPlan>& fields = copy.record->type->fields;
    copy.record->binding->read(view.world, copy.record->handle, view.values);
    for (std::size_t field = 0; field < fields.size(); ++field) {
        if (fields[field].is_collection()) {
            for (const Item& item : view.values.items[field]) check_origin(view, copy, field, item.value);
            continue;
        }
        const Word word = view.values.words[field];
        if (word == copy.seen[field]) continue;
        if (fields[field].is_canary()) {
            if (word == scribble || (word != 0 && word == copy.written[field])) continue;
            take_canary(view, copy, field, word);
        }
        copy.seen[field] = word;
    }
}

/// When a condition turns true, the value takes a while to come. From then on it is part of each update.
bool flows(View& view, const Copy& copy, std::size_t field) {
    const Record& record = *copy.record;
    if ((record.ever_closed[field] & view.visit) == 0) return true;
    if ((record.access.open[field] & view.visit) == 0 || !record.type->fields[field].is_canary())
        return false;
    const Tick since = written_at(view.model, copy.seen[field]);
    if (since == 0) return false;
    return (record.throughout(since).open[field] & view.visit) != 0;
}

Fields due_fields(View& view, const Copy& copy) {
    Fields due;
    const std::vector<FieldPlan>& fields = copy.record->type->fields;
    for (std::size_t field = 0; field < fields.size(); ++field) {
        if (fields[field].tier < copy.tier || copy.written[field] != 0 || !flows(view, copy, field)) continue;
        due[field] = !fields[field].initial_only;
        if (fields[field].initial_only && copy.seen[field] == 0)
            view.fail(Promise::complete_entry, *copy.record,
                      fmt::format("lacks initial_only field {}", field));
    }
    return due;
}

/// The versions that a copy may be, from the newest down to the oldest.
std::pair<std::size_t, std::size_t> candidates(const Copy& copy, Tick earliest) {
    const Record& record = *copy.record;
    if (copy.is_torn()) return {record.versions.size() - 1, record.versions.size() - 1};
    const std::size_t newest = record.version_at(std::max(copy.updated_at, earliest));
    const std::size_t oldest = record.was_lazy ? record.version_at(earliest) : newest;
    // A tick has several where a destruction or a change of level cut it short.
    const Tick tick = record.versions[oldest].tick;
    const bool is_split = oldest > 0 && record.versions[oldest - 1].tick == tick;
    return {newest, is_split ? record.version_at(tick - 1) : oldest};
}

std::string wrong_field(View& view, const Copy& copy, const Version& version, std::size_t field) {
    const FieldPlan& plan = copy.record->type->fields[field];
    std::string values = fmt::format("{:#x}, not {:#x}", copy.seen[field], version.words[field]);
    if (plan.is_canary()) {
        values = fmt::format("the value of tick {}, not of {}", written_at(view.model, copy.seen[field]),
                             written_at(view.model, version.words[field]));
    } else if (plan.is_collection()) {
        values = fmt::format("{} items, not the {} due", view.values.items[field].size(),
                             view.model.contents[version.words[field]].size());
    }
    return fmt::format("in tier {} from tick {} is not as it was from tick {} on: field {} has {}",
                       static_cast<int>(copy.tier), copy.updated_at, version.tick, field, values);
}

/// A placed actor has those from the client's own files, also in a list that the client does not get.
bool has_only_the_levels_items(const View& view, const Copy& copy, std::size_t field) {
    const Record& record = *copy.record;
    return record.placed && copy.told[field] == 0 &&
           view.values.items[field] == view.model.contents[record.versions.front().words[field]];
}

/// A write that never left a client which did not own the actor is a local one, and stays.
bool may_keep_write(const View& view, const Copy& copy, std::size_t field) {
    const Record& record = *copy.record;
    const Tick since = copy.first_written[field];
    return record.handed_over + 1 >= since ||
           (record.throughout(since - 1).sure & record.throughout(since - 1).owner & view.visit) == 0;
}

void check_write_settled(View& view, Copy& copy, std::size_t field) {
    const bool shows_own = view.values.words[field] == copy.written[field];
    if (shows_own) copy.seen[field] = copy.written[field];
    if (!view.model.secret_of(copy.written[field])->vetted)
        view.fail(Promise::convergence, *copy.record, fmt::format("had field {} written in vain", field));
}

/// What the callbacks of a field add up to, if none was left out.
Word tally(const View& view, const FieldPlan& plan, std::size_t field) {
    if (!plan.is_collection()) return view.values.words[field];
    Word sum = 0;
    for (const Item& item : view.values.items[field]) sum += item.value;
    return sum;
}

}  // namespace

void View::fail(Promise promise, const Record& record, std::string_view fault) const {
    model.fail(promise, fmt::format("on {}, {} {}", name_of(visit), name_of(record), fault));
}

void inspect(View& view, Copy& copy, Promise promise, Tick earliest) {
    const Record& record = *copy.record;
    const Tick tick = view.world.updated_at(record.handle);
    if (tick < copy.updated_at && !copy.is_torn())
        view.fail(Promise::convergence, record,
                  fmt::format("went back from tick {} to {}", copy.updated_at, tick));
    copy.updated_at = tick;
    copy.tier = view.world.tier(record.handle);
    take_values(view, copy);
    const Fields due = due_fields(view, copy);
    const auto [newest, oldest] = candidates(copy, earliest);
    for (std::size_t index = newest + 1; index-- > oldest;) {
        if (first_wrong(view, copy, record.versions[index], due) == max_fields) return;
    }
    const Version& version = record.versions[newest];
    view.fail(promise, record, wrong_field(view, copy, version, first_wrong(view, copy, version, due)));
}

void check_told(View& view, const Copy& copy) {
    const Record& record = *copy.record;
    const auto untold = [&](std::string_view what) {
        view.fail(Promise::whole_updates, record, fmt::format("changed its {} without a callback", what));
    };
    if (view.world.role(record.handle) != copy.told_role) untold("role");
    if (copy.is_torn()) return;
    if (view.world.owns(record.handle) != copy.told_owned) untold("owner");
    if (copy.tier != copy.told_tier) untold("tier");
    for (std::size_t field = 0; field < record.type->fields.size(); ++field) {
        const FieldPlan& plan = record.type->fields[field];
        if (!plan.notifies || copy.written[field] != 0) continue;
        if (plan.is_collection() && has_only_the_levels_items(view, copy, field)) continue;
        const Word word = tally(view, plan, field);
        if (word != copy.told[field] && word != scribble) untold(fmt::format("field {}", field));
        const Record* const target =
            plan.form == Form::reference ? view.model.find(handle_in(word)) : nullptr;
        if (target && target->life != Record::Life::torn &&
            view.world.contains(target->handle) != copy.told_resolved[field])
            view.fail(Promise::references, record,
                      fmt::format("was not told that {} came or went", name_of(*target)));
    }
}

void check_settled(View& view, Copy& copy) {
    const Record& record = *copy.record;
    inspect(view, copy, Promise::whole_updates);
    Fields due;
    for (std::size_t field = 0; field < record.type->fields.size(); ++field) {
        const FieldPlan& plan = record.type->fields[field];
        if (plan.tier < copy.tier || (record.access.open[field] & view.visit) == 0) continue;
        if (plan.initial_only && copy.seen[field] == 0)
            view.fail(Promise::complete_entry, record, fmt::format("lacks initial_only field {}", field));
        if (copy.written[field] != 0 && !may_keep_write(view, copy, field)) {
            check_write_settled(view, copy, field);
        } else if (copy.written[field] != 0 && view.values.words[field] == copy.written[field]) {
            continue;
        }
        due[field] = !plan.initial_only && view.values.words[field] != scribble;
    }
    const std::size_t wrong = first_wrong(view, copy, record.versions.back(), due);
    if (wrong != max_fields)
        view.fail(Promise::convergence, record,
                  "never settled, and " + wrong_field(view, copy, record.versions.back(), wrong));
}

}  // namespace throng::bench::soak
