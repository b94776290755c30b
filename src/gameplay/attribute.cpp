#include <throng/gameplay/attribute.hpp>

#include <algorithm>

namespace throng {

Attribute::Attribute(float maximum) : maximum_(greatest), value_(greatest) {
    set_maximum(maximum);
    changes_ = {};
}

float Attribute::change(float delta, Handle instigator) {
    detail::check(!handle() || role() == Role::authority || role() == Role::none,
                  "only the server changes a replicated Attribute: test has_authority() first");
    if (std::isnan(delta)) return 0;
    const float after = std::round(std::clamp(value_ + delta, 0.0F, maximum_) / step) * step;
    const Change made{after - std::exchange(value_, after), instigator};
    if (made.delta == 0) return 0;
    changes_.fire(made);
    tell(made);
    return made.delta;
}

void Attribute::set_maximum(float maximum) {
    detail::check(maximum >= 0 && maximum <= greatest, "an Attribute's maximum is 0 to 60,000");
    maximum_ = std::round(maximum / step) * step;
    if (value_ > maximum_) change(0);
}

void Attribute::tell(const Change& change) const {
    // A copy, since it may replace itself or destroy the actor.
    if (const auto callback = on_change) callback(change);
}

}  // namespace throng
