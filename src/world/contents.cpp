#include "world/contents.hpp"

namespace throng::detail {
namespace {

template <class T>
void reset_run(std::vector<T>& all, std::size_t place, std::size_t count) {
    all.resize(std::max(all.size(), (place + 1) * count));
    std::ranges::fill(std::span{all}.subspan(place * count, count), T{});
}

}  // namespace

void Contents::reset(std::uint32_t place) {
    reset_run(logs_, place, type_->collections.size());
    reset_run(audiences_, place, type_->audiences.size());
    for (FiringLog& log : firings_) log.reset(place);
}

void Contents::capture(std::uint32_t place, void* object, std::vector<bool>& adjusted) {
    ItemLog* log = logs_.data() + place * type_->collections.size();
    for (const CollectionInfo& collection : type_->collections) {
        if (log++->capture(collection, object, scratch_)) adjusted[collection.field_index] = true;
    }
    Members* members = audiences_.data() + place * type_->audiences.size();
    for (const NamedAudience& audience : type_->audiences) {
        members->players.clear();
        if (audience.team) members->team = audience.team(object);
        if (audience.players) audience.players(object, members->players);
        std::ranges::sort(members++->players);
    }
}

Audiences Contents::outside(std::uint32_t place, Mark mark, const Beholder& viewer) const {
    Audiences outside = 0;
    if (viewer.owns) outside = mark.role == Role::autonomous_proxy ? owner_audiences : not_the_owner;
    const std::size_t count = type_->audiences.size();
    for (std::size_t i = 0; i < count; ++i) {
        const Members& members = audiences_[place * count + i];
        const bool inside = members.team != 0 ? members.team == viewer.team
                                              : std::ranges::binary_search(members.players, viewer.player);
        if (!inside) outside |= first_named_audience << i;
    }
    return outside;
}

}  // namespace throng::detail
