#pragma once

#include <throng/world/event.hpp>

#include <functional>

namespace throng {

/// Health or the like: a number from 0 to a maximum, whose changes are told with their cause. Make it a
/// `component`.
class Attribute : public Component {
public:
    static constexpr float greatest = 60'000;

    struct Change {
        /// What was really added, after clamping.
        float delta = 0;
        Handle instigator;

        static constexpr auto replication() {
            return describe<Change>("Change",
                                    field<&Change::delta>("delta", quantize(-greatest, greatest, step)),
                                    field<&Change::instigator>("instigator"));
        }
    };

    /// It starts full.
    explicit Attribute(float maximum = 100);

    /// In sixteenths, alike on every side that gets it.
    float value() const { return value_; }
    float maximum() const { return maximum_; }

    /// Where the actor has authority. Returns what was really added: 0 for NaN, and then nothing is told.
    float change(float delta, Handle instigator = {});
    /// A value above it is lowered, as a change without an instigator.
    void set_maximum(float maximum);

    /// Runs on the server at once, and on clients that have the actor in the foreground. Of more than two
    /// changes between two updates, they get the last two. Set it in `when_spawned`.
    std::function<void(const Change&)> on_change;

    static constexpr auto replication() {
        constexpr Quantize format = quantize(0, greatest, step);
        return describe<Attribute>("Attribute", field<&Attribute::value_>("value", format, midground),
                                   field<&Attribute::maximum_>("maximum", format, midground),
                                   field<&Attribute::changes_>("changes", notify<&Attribute::tell>));
    }

private:
    static constexpr float step = 1.0F / 16;

    void tell(const Change& change) const;

    float maximum_;
    float value_;
    Event<Change, 2> changes_;
};

}  // namespace throng
