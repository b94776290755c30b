#include "replication/notices.hpp"

#include "world/row_encoding.hpp"

namespace throng::detail {
namespace {

/// It has every field, at the precision in which `notify` takes old values.
const Layout& full_layout(const TypeInfo& type) {
    return type.layout(Detail::owner);
}

/// Lists and maps have their own way to tell.
bool notifies(const FieldSpan& span) {
    return span.field->notify && !span.is_collection();
}

}  // namespace

Notices::Notices(WorldState& world) : world_(world), entry_positions_(world.catalog.types.size()) {
    for (Pool& pool : world.actors.pools()) {
        for (const FieldSpan& field : full_layout(pool.type()).fields) {
            if (pool.type().fields[field.index].watches_refs) watchers_.emplace_back(&pool, &field);
        }
        watches_refs_ |=
            !watchers_.empty() || std::ranges::any_of(pool.type().collections, &CollectionInfo::watches_refs);
    }
}

Notices::Entry& Notices::entry_of(FoundActor actor) {
    std::vector<std::uint32_t>& positions = entry_positions_[actor.type().index];
    if (actor.place >= positions.size()) positions.resize(actor.pool->places());
    std::uint32_t& position = positions[actor.place];
    if (position >= entries_.size() || entries_[position].actor != actor.handle()) {
        position = static_cast<std::uint32_t>(entries_.size());
        entries_.push_back({actor.handle()});
    }
    return entries_[position];
}

void Notices::appeared(FoundActor actor) {
    entry_of(actor).appeared = true;
    if (watches_refs_) came_or_went_.push_back(actor.handle());
}

void Notices::left(Handle actor) {
    if (watches_refs_) came_or_went_.push_back(actor);
}

void Notices::owner_changed(FoundActor actor) {
    Entry& entry = entry_of(actor);
    entry.owner_changed = !entry.owner_changed;
}

void Notices::tier_changed(FoundActor actor, Tier before) {
    Entry& entry = entry_of(actor);
    if (!entry.tier_before) entry.tier_before = before;
}

void Notices::role_changed(FoundActor actor, Role before) {
    Entry& entry = entry_of(actor);
    if (!entry.role_before) entry.role_before = before;
}

Row Notices::current(FoundActor actor, const FieldSpan& field) {
    return encode_field(actor.type(), field.index, actor.object(), scratch_);
}

void Notices::before_writing(FoundActor actor) {
    Entry& entry = entry_of(actor);
    if (entry.appeared || entry.kept != not_kept) return;
    const Layout& layout = full_layout(actor.type());
    entry.kept = kept_.size();
    kept_.resize(kept_.size() + layout.width() + layout.fields.size());
    for (const FieldSpan& field : layout.fields) {
        if (notifies(field)) overlook(actor, field.index);
    }
}

void Notices::overlook(FoundActor actor, std::uint32_t field) {
    const Entry& entry = entry_of(actor);
    const FieldSpan& span = full_layout(actor.type()).fields[field];
    if (entry.kept != not_kept)
        std::ranges::copy(current(actor, span), kept_.data() + entry.kept + span.first);
}

void Notices::insist(FoundActor actor, std::uint32_t field) {
    const Entry& entry = entry_of(actor);
    if (entry.kept != not_kept) kept_[entry.kept + full_layout(actor.type()).width() + field] = 1;
}

void Notices::find_referrers(Pool& pool, const FieldSpan& field) {
    for (Pool::Place place = 0; place < pool.places(); ++place) {
        if (!is_alive(pool.lives()[place])) continue;
        const FoundActor actor{&pool, place};
        bool refers = false;
        for_each_reference(
            pool.type().fields[field.index].lanes, current(actor, field),
            [&](std::size_t, Handle target) { refers |= std::ranges::binary_search(came_or_went_, target); });
        if (!refers) continue;
        before_writing(actor);
        insist(actor, field.index);
    }
}

void Notices::find_changes(const Entry& entry) {
    const FoundActor actor = entry.kept != not_kept ? world_.actors.find(entry.actor) : FoundActor{};
    if (!actor) return;
    const Layout& layout = full_layout(actor.type());
    for (const FieldSpan& field : layout.fields) {
        if (!notifies(field)) continue;
        const std::size_t before = entry.kept + field.first;
        if (kept_[entry.kept + layout.width() + field.index] != 0 ||
            !std::ranges::equal(current(actor, field), Row{kept_}.subspan(before, field.width)))
            changes_.push_back({entry.actor, &field, before});
    }
}

void Notices::run_hooks() {
    for (const Entry& entry : entries_) {
        if (entry.appeared) world_.run_hook(Hook::spawned, entry.actor);
    }
    for (const Entry& entry : entries_) {
        if (entry.appeared) continue;
        if (entry.owner_changed) world_.run_hook(Hook::owner_changes, entry.actor);
        if (entry.role_before && *entry.role_before != world_.world.role(entry.actor))
            world_.run_hook(Hook::role_changes, entry.actor, *entry.role_before);
        if (entry.tier_before && *entry.tier_before != world_.world.tier(entry.actor))
            world_.run_hook(Hook::tier_changes, entry.actor, *entry.tier_before);
    }
}

std::span<const Handle> Notices::came_or_went() {
    std::ranges::sort(came_or_went_);
    return came_or_went_;
}

void Notices::deliver() {
    if (!came_or_went().empty()) {
        for (const auto& [pool, field] : watchers_) find_referrers(*pool, *field);
        came_or_went_.clear();
    }
    // All are found first, since a callback may write members.
    for (const Entry& entry : entries_) find_changes(entry);
    run_hooks();
    for (const Change& change : changes_) {
        const FieldSpan& span = *change.field;
        const Row before = Row{kept_}.subspan(change.before, span.width);
        world_.run_callback(
            [&] { span.field->notify(span.coding->codec, before, world_.world, change.actor); });
    }
    entries_.clear();
    kept_.clear();
    changes_.clear();
}

}  // namespace throng::detail
