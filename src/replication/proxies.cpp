#include "replication/proxies.hpp"

#include "world/lifetime.hpp"
#include "world/links.hpp"
#include "world/row_encoding.hpp"

namespace throng::detail {
namespace {

/// With its gate, if it has one.
bool same_lanes(const FieldSpan& span, Row a, Row b) {
    std::uint32_t differences = 0;
    for (std::size_t i = span.first - (span.gated ? 1 : 0); i < span.first + span.width; ++i)
        differences |= a[i] ^ b[i];
    return differences == 0;
}

const FieldSpan* find_span(const Layout& layout, std::uint32_t field) {
    const auto found = std::ranges::find(layout.fields, field, &FieldSpan::index);
    return found != layout.fields.end() ? &*found : nullptr;
}

}  // namespace

Proxies::Proxies(WorldState& world, Follower& follower)
    : world_(world),
      follower_(follower),
      notices_(world),
      firings_(world.catalog),
      firings_of_state_(world.catalog),
      item_writer_(world),
      writes_(world, [this](FoundActor actor, std::uint32_t field) { restore(actor, field); }) {
    for (const TypeInfo& type : world.catalog.types) {
        Written& written =
            written_.emplace_back(Written{std::ranges::max(type.layouts, {}, &Layout::width).width()});
        for (const CallTable& call : type.table.calls) {
            if (call.written_field != no_field) written.writable.push_back(call.written_field);
        }
    }
}

/// Each level of detail has all the fields of the next, so the finest one decides.
bool Proxies::Receipt::has_carried(const FieldTable& field, Tick since) const {
    const auto* const finest = std::ranges::find_if(ticks, [since](Tick tick) { return tick >= since; });
    return finest != ticks.end() && carries(static_cast<Detail>(finest - ticks.begin()), field);
}

/// A placed actor starts from the level's object, which also has what does not replicate.
FoundActor Proxies::construct(Handle handle) {
    Pool& pool = world_.actors.pool(type_of(handle));
    const FoundActor actor{&pool, pool.claim(handle)};
    const Placed::Entry* const placed = world_.placed.find(handle);
    pool.construct(actor.place,
                   placed ? placed->placement.copy(placed->placement.prototype.get()).get() : nullptr);
    world_.bind(actor);
    notices_.appeared(actor);
    actor.record().wants_prediction = pool.type().table.options.predicted;
    make_room(actor);
    return actor;
}

void Proxies::adopt(FoundActor guess, Handle handle) {
    rename_guess(world_, guess, handle);
    make_room(guess);
    receipt(guess).mark.role = guess.record().role;
    // What refers to the server's handle resolves from now on.
    notices_.left(handle);
}

void Proxies::make_room(FoundActor actor) {
    const Pool& pool = *actor.pool;
    Written& written = written_[pool.type().index];
    written.lanes.resize(pool.places() * written.stride);
    written.receipts.resize(pool.places());
    written.receipts[actor.place] = {};
    written.has_initial.resize(pool.places() * pool.type().fields.size());
    for (std::uint32_t field = 0; field < pool.type().fields.size(); ++field) has_initial(actor, field) = 0;
    item_writer_.reset(actor);
}

void Proxies::fill(FoundActor actor, const Sample& sample) {
    actor.record().remote_role = Role::authority;
    for (const FieldSpan& span : sample.layout.fields) {
        if (!span.is_open_in(sample.row)) continue;
        decode(actor, span, sample.row);
        has_initial(actor, span.index) = 1;
    }
    remember(actor, sample);
}

FoundActor Proxies::create(Handle handle, const Sample& sample, Tier tier, bool owned) {
    const FoundActor actor = construct(handle);
    actor.record().tier = tier;
    fill(actor, sample);
    set_owned(actor, owned);
    return actor;
}

FoundActor Proxies::create_placed(Handle handle, Tick tick) {
    const FoundActor actor = construct(handle);
    const TypeInfo& type = actor.type();
    // Captured as the server did, so that its items have the same ids and revisions.
    Contents& contents = actor.pool->contents;
    std::vector<bool> adjusted(type.fields.size());
    contents.reset(actor.place);
    contents.capture(actor.place, actor.object(), adjusted);
    for (std::uint32_t i = 0; i < type.collections.size(); ++i)
        held_.get(handle, type, i) = contents.log(actor.place, i).items();

    std::vector<std::uint32_t> row;
    actor.record().remote_role = type.table.options.remote_role;
    actor.record().period = period_at(type.table.options.update_rate, world_.tick_length);
    append_row(type.layout(Detail::foreground), actor, row);
    fill(actor, {type.layout(Detail::foreground), row, tick});
    return actor;
}

void Proxies::destroy(Handle handle) {
    if (const FoundActor actor = world_.actors.find(handle); actor && notices_.owes_spawn(actor)) notify();
    for (const std::uint32_t field : written_[type_of(handle)].writable) writes_.forget(handle, field);
    destroy_actor(world_, handle);
    notices_.left(handle);
}

void Proxies::release(FoundActor actor, Duration life_span, Handle parent) {
    // A guess is meant to be ahead, and would else jump back.
    if (std::exchange(actor.record().predicted, false) && !actor.record().guessed) restore_predicted(actor);
    write_items(actor.handle());
    held_.forget(actor.handle());
    for (const std::uint32_t field : written_[actor.type().index].writable)
        writes_.forget(actor.handle(), field);
    actor.pool->cut_loose(actor.place);
    actor.record().remote_role = Role::none;
    take_over_links(world_, actor, parent);
    set_tier(actor, Tier::foreground);
    set_role(actor, Role::authority);
    set_life_span(world_, actor, life_span);
}

std::uint8_t& Proxies::has_initial(FoundActor actor, std::uint32_t field) {
    return written_[actor.type().index].has_initial[actor.place * actor.type().fields.size() + field];
}

Row Proxies::last_row(FoundActor actor) const {
    const Written& written = written_[actor.type().index];
    return Row{written.lanes}.subspan(actor.place * written.stride, written.stride);
}

void Proxies::decode(FoundActor actor, const FieldSpan& span, Row row) {
    const FieldInfo& field = actor.type().fields[span.index];
    if (span.is_collection())
        return item_writer_.request(actor, field.collection, notices_.owes_spawn(actor));
    LaneReader in{row.subspan(span.first, span.width), &world_.world};
    span.coding->decode(span.coding->codec, in, actor.object());
    if (span.has_payloads && !firings_of_state_.give(actor, span.index, row[span.first], world_.world))
        firings_.give(actor, span.index, row[span.first], world_.world);
    if (field.write_call && actor.record().owner) writes_.note(actor, span.index);
}

/// The field's lanes in the last sample, if that had it and had it open.
std::optional<Row> Proxies::last_shown(FoundActor actor, const FieldSpan& span) {
    const FieldSpan* const before = find_span(actor.type().layout(receipt(actor).detail), span.index);
    if (receipt(actor).blank || !before || !before->is_open_in(last_row(actor))) return std::nullopt;
    return last_row(actor).subspan(before->first, before->width);
}

void Proxies::receive(FoundActor actor, const FieldSpan& span, Row row) {
    const FieldTable& field = *span.field;
    const bool open = span.is_open_in(row);
    if (field.conditions.initial_only && std::exchange(has_initial(actor, span.index), open ? 1 : 0) != 0)
        return;
    if (!open || (field.predicted && actor.record().predicted)) return;
    if (actor.record().owner && actor.type().fields[span.index].write_call &&
        writes_.holds_back(actor, span.index))
        return;
    const bool notifies = field.notify && !span.is_collection();
    if (notifies) notices_.before_writing(actor);
    decode(actor, span, row);
    if (notifies && field.notifies_always) {
        // The same value again, as when the layout changes, is no receipt.
        const std::optional<Row> before = last_shown(actor, span);
        if (!before || !std::ranges::equal(*before, row.subspan(span.first, span.width)))
            notices_.insist(actor, span.index);
    }
    // What fired while the client did not get this field is not replayed.
    if (notifies && field.event.burst != 0 && !last_shown(actor, span)) notices_.overlook(actor, span.index);
}

Sample Proxies::last_sample(FoundActor actor) {
    const Layout& layout = actor.type().layout(receipt(actor).detail);
    return {layout, last_row(actor).first(layout.width()), actor.record().updated_at};
}

/// Sets a member that the game may have written to the server's last value.
void Proxies::restore(FoundActor actor, std::uint32_t field) {
    const FieldSpan* const span = find_span(actor.type().layout(receipt(actor).detail), field);
    if (!span || receipt(actor).blank || !span->is_open_in(last_row(actor))) return;
    if (span->field->notify) notices_.before_writing(actor);
    decode(actor, *span, last_row(actor));
}

void Proxies::restore_predicted(FoundActor actor) {
    for (const std::uint32_t field : actor.type().predicted_fields) restore(actor, field);
    actor.record().cuts = receipt(actor).mark.cuts;
}

void Proxies::remember(FoundActor actor, const Sample& sample) {
    Written& written = written_[sample.layout.type];
    std::ranges::copy(sample.row, written.lanes.data() + actor.place * written.stride);
    Receipt& last = written.receipts[actor.place];
    last.detail = sample.layout.detail;
    last.ticks[static_cast<std::size_t>(last.detail)] = sample.tick;
    last.blank = false;
    last.mark = Mark::of(sample.row);
    if (!actor.record().predicted) actor.record().cuts = last.mark.cuts;
    actor.record().updated_at = sample.tick;
    update_role(actor);
    if (!actor.type().blend_parts.empty()) follower_.follow(actor, sample);
    if (!sample.layout.has_links()) return;
    LaneReader in{sample.row.subspan(sample.layout.head)};
    for (const auto link : replicated_links) Codec<Handle>::decode(in, actor.record().*link);
}

void Proxies::write(FoundActor actor, const Sample& sample) {
    const bool same_layout = !receipt(actor).blank && receipt(actor).detail == sample.layout.detail;
    const Row old = last_row(actor);
    for (const FieldSpan& span : sample.layout.fields) {
        if (!same_layout || !same_lanes(span, sample.row, old)) receive(actor, span, sample.row);
    }
    remember(actor, sample);
}

void Proxies::write_missing(FoundActor actor, const Sample& sample) {
    Tick& tick = receipt(actor).ticks[static_cast<std::size_t>(sample.layout.detail)];
    if (tick >= sample.tick) return;
    for (const FieldSpan& span : sample.layout.fields) {
        if (!receipt(actor).has_carried(*span.field, sample.tick + 1)) receive(actor, span, sample.row);
    }
    tick = sample.tick;
}

void Proxies::set_tier(FoundActor actor, Tier tier) {
    const Tier before = std::exchange(actor.record().tier, tier);
    if (before != tier) notices_.tier_changed(actor, before);
}

void Proxies::set_owned(FoundActor actor, bool owned) {
    const PlayerId owner = owned ? world_.local_player : PlayerId{};
    if (std::exchange(actor.record().owner, owner) == owner) return;
    notices_.owner_changed(actor);
    update_role(actor);
    for (const std::uint32_t field : written_[actor.type().index].writable) {
        if (owned) {
            writes_.note(actor, field);
        } else {
            writes_.forget(actor.handle(), field);
            restore(actor, field);
        }
    }
}

void Proxies::update_role(FoundActor actor) {
    const Role most = actor.record().owner ? Role::autonomous_proxy : Role::simulated_proxy;
    set_role(actor, std::clamp(receipt(actor).mark.role, Role::dumb_proxy, most));
}

void Proxies::set_role(FoundActor actor, Role role) {
    const Role before = std::exchange(actor.record().role, role);
    if (before == role) return;
    notices_.role_changed(actor, before);
    world_.timers.retry_all_of(actor.handle());
}

void Proxies::notify() {
    item_writer_.write(held_);
    item_writer_.find_referrers(notices_.came_or_went());
    notices_.deliver();
    item_writer_.deliver();
}

}  // namespace throng::detail
