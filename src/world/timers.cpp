#include "world/timers.hpp"

namespace throng::detail {

TimerId Timers::add(Handle actor, Duration delay, Action action, TimerOptions options) {
    constexpr Duration a_century = std::chrono::hours{24 * 365 * 100};
    delay = std::min(delay, a_century);
    const auto id = static_cast<TimerId>(++last_id_);
    const Duration due = not_before_next_tick(now_ + delay);
    timers_.emplace(id, Timer{actor, due, delay, options, std::make_shared<const Action>(std::move(action))});
    queue_.emplace(due, id);
    by_actor_.emplace(actor, id);
    return id;
}

void Timers::remove(TimerId id) {
    // Taken out first, since what the action holds may clear timers as it ends.
    const auto node = timers_.extract(id);
    if (!node) return;
    queue_.erase({node.mapped().due, id});
    by_actor_.erase({node.mapped().actor, id});
}

void Timers::remove_all_of(Handle actor) {
    for (;;) {
        const auto first = by_actor_.lower_bound({actor, TimerId::none});
        if (first == by_actor_.end() || first->first != actor) return;
        remove(first->second);
    }
}

void Timers::rename(Handle former, Handle actor) {
    for (;;) {
        const auto first = by_actor_.lower_bound({former, TimerId::none});
        if (first == by_actor_.end() || first->first != former) return;
        const TimerId id = first->second;
        by_actor_.erase(first);
        by_actor_.emplace(actor, id);
        timers_.at(id).actor = actor;
    }
}

void Timers::retry_all_of(Handle actor) {
    for (auto next = by_actor_.lower_bound({actor, TimerId::none});
         next != by_actor_.end() && next->first == actor; ++next)
        queue_.emplace(timers_.at(next->second).due, next->second);
}

Duration Timers::time_left(TimerId id) const {
    if (id == TimerId::none) return {};
    const auto found = timers_.find(id);
    return std::max(found != timers_.end() ? found->second.due - now_ : Duration{}, Duration{1});
}

void Timers::advance(Duration tick_length) {
    now_ += tick_length;
    slack_ = tick_length / 16;
}

std::shared_ptr<const Timers::Action> Timers::take_due(ActorStore& actors) {
    while (!queue_.empty() && queue_.begin()->first <= now_ + slack_) {
        auto entry = queue_.extract(queue_.begin());
        const TimerId id = entry.value().second;
        Timer& timer = timers_.at(id);
        const FoundActor actor = actors.find(timer.actor);
        if (!actor || !runs(actor.record().role, timer.options.simulated)) continue;
        std::shared_ptr<const Action> action = timer.action;
        if (timer.options.repeat) {
            const Duration next = timer.due + timer.interval;
            entry.value().first = timer.due =
                not_before_next_tick(next > now_ ? next : now_ + timer.interval);
            queue_.insert(std::move(entry));
        } else {
            remove(id);
        }
        return action;
    }
    return nullptr;
}

}  // namespace throng::detail
