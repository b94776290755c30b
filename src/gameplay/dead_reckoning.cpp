#include <throng/gameplay/dead_reckoning.hpp>

#include <glm/common.hpp>

#include <algorithm>

namespace throng {
namespace {

/// A fix that is older than this many ticks is flown no further in one step.
constexpr Tick most_reckoned_ticks = 600;
/// A view that is so far beyond the newest tick has a silent server, and stops.
constexpr double ticks_of_silence = 0.99;

/// Both steps are powers of two, so these are exactly what a client reads.
DeadReckoning::Fix fix_of(glm::vec3 position, glm::vec3 velocity, Tick tick) {
    return {glm::round(position * 64.0F) / 64.0F, glm::round(velocity * 16.0F) / 16.0F, tick};
}

}  // namespace

void DeadReckoning::launch(glm::vec3 position, glm::vec3 velocity, Step step) {
    fix_ = fix_of(position, velocity, step.tick - 1);
    take_fix();
}

void DeadReckoning::publish() {
    fix_ = fix_of(projectile_.position, projectile_.velocity, tick_);
    take_fix();
}

void DeadReckoning::take_fix() {
    taken_ = fix_;
    projectile_.position = fix_.position;
    projectile_.velocity = fix_.velocity;
    tick_ = fix_.tick;
    if (first_tick_ == 0) first_tick_ = tick_;
    leg_at(tick_).tick = tick_;
    leg_at(tick_).end = fix_.position;
}

Tick DeadReckoning::goal_of(Step step) {
    if (world().is_server()) return step.tick;
    const double view = world().view_time().ticks();
    if (world().is_predicted(handle())) {
        lead_ = world().view_time(handle()).ticks() - view;
        return step.tick;
    }
    const bool is_stalled = view > world().tick() + ticks_of_silence && view + lead_ < tick_;
    if (is_stalled) lead_ = tick_ - view;
    // The newest tick is the one that the target's members are from.
    return std::max(world().tick(), static_cast<Tick>(view + lead_) + 1);
}

void DeadReckoning::run(Step step, Handle instigator, std::optional<glm::vec3> target, const Fly& fly) {
    projectile_.instigator = instigator;
    const Tick flown = tick_;
    const Tick goal = std::max(goal_of(step), flown);
    if (fix_ != taken_ && (fix_.tick <= tick_ || first_tick_ == 0)) take_fix();
    for (const Tick end = std::min(goal, tick_ + most_reckoned_ticks); tick_ < end;) {
        const Leg& last = leg_at(tick_);
        Leg& leg = leg_at(++tick_);
        // The target is news of the newest tick. In a tick that was lost, it had not moved yet.
        const bool was_lost = tick_ < world().tick() && last.target;
        if (leg.tick != tick_) leg = {tick_, {}, was_lost ? last.target : target};
        const bool is_past = tick_ <= flown || tick_ + legs_.size() < goal;
        const bool goes_on =
            fly(projectile_, {tick_, step.seconds, {}, is_past ? Step::Pass::replay : Step::Pass::first},
                leg.target);
        leg.end = projectile_.position;
        if (!goes_on) return;
        if (fix_ != taken_ && fix_.tick == tick_) take_fix();
    }
}

ViewTime DeadReckoning::view_time() const {
    const Tick start = first_tick_ != 0 ? first_tick_ : fix_.tick;
    const double time = std::max<double>(world().view_time().ticks() + lead_, start);
    return {static_cast<Tick>(time), static_cast<float>(time - std::floor(time))};
}

glm::vec3 DeadReckoning::shown_position() const {
    if (first_tick_ == 0) return fix_.position;
    if (world().is_server()) return projectile_.position;
    const ViewTime time = view_time();
    // Up to a tick beyond the last leg, it goes on as that did.
    const Tick tick = std::min(time.tick, tick_ - 1);
    const Leg& from = legs_[tick % legs_.size()];
    const Leg& to = legs_[(tick + 1) % legs_.size()];
    if (from.tick != tick || to.tick != tick + 1) return projectile_.position;
    return glm::mix(from.end, to.end, std::min(static_cast<float>(time.ticks() - tick), 2.0F));
}

}  // namespace throng
