#include "timeline/server_timeline.hpp"

#include "timeline/rounding.hpp"
#include "world/lifetime.hpp"

namespace throng::detail {

ServerTimeline::ServerTimeline(Setup setup)
    : world_(setup.world),
      snapshot_(setup.snapshot),
      find_sender_(std::move(setup.find_sender)),
      rewind_(setup.world, setup.snapshot, setup.plan, setup.rewind_limit) {
    world_.timeline = this;
}

bool ServerTimeline::is_needed(const Catalog& catalog) {
    return std::ranges::any_of(catalog.types, [](const TypeInfo& type) {
        return type.table.input_step.input != nullptr || !type.predicted_fields.empty();
    });
}

void ServerTimeline::run_inputs(const Sender& sender) {
    std::vector<Control>& controls = world_.ownership.controls(sender.player);
    std::erase_if(controls, [this](const Control& control) { return control.ends_by(world_.tick); });
    sender.inputs->drop_queues_outside(controls, world_.tick - 1);
    // A copy, since a step may change them.
    steered_.clear();
    for (const Control& control : controls) {
        if (control.covers(world_.tick)) steered_.push_back(control.actor);
    }
    for (const Handle actor : steered_) run_input(sender, actor);
}

void ServerTimeline::run_input(const Sender& sender, Handle actor) {
    const std::vector<Control>& controls = world_.ownership.controls(sender.player);
    const auto control = std::ranges::find_if(
        controls, [&](const Control& each) { return each.actor == actor && each.covers(world_.tick); });
    const FoundActor found = world_.actors.find(actor);
    if (control == controls.end() || !found || !found.type().table.input_step.input) return;
    InputQueue& queue = sender.inputs->queue_for(actor, world_);
    InputStats& stats = sender.inputs->stats;
    // A step that moves predicted fields is the actor's physics, which must not stop for a silent player.
    const bool is_simulation = !found.type().predicted_fields.empty();
    const bool is_overdue = is_simulation && (world_.tick - control->from) * world_.tick_length > input_life;
    if (!(sender.viewer || is_simulation) ||
        !(queue.has_begun(world_.tick) || control->inherited || is_overdue))
        return;
    const Role least = control->is_possession() ? Role::autonomous_proxy : Role::simulated_proxy;
    if (found.record().remote_role < least) {
        InputStats uncounted;
        if (!queue.take(world_.tick, uncounted).stands_in) ++stats.dropped;
    } else if (!run_turn(sender, actor, queue.take(world_.tick, stats))) {
        run_turn(sender, actor, queue.take_instead(world_.tick, stats));
    }
}

bool ServerTimeline::run_turn(const Sender& sender, Handle actor, const InputQueue::Turn& turn) {
    Step step = world_.step();
    step.input = InputId{turn.made_for};
    step.pass = turn.stands_in ? Step::Pass::stand_in : Step::Pass::first;
    running_ = {sender, actor, turn.made_for, {views_of(turn.input, turn.made_for), turn.waited}};
    const bool ran = world_.run_input(actor, without_view(turn.input), step);
    running_.reset();
    return ran;
}

void ServerTimeline::end_tick() {
    round_predicted(world_, snapshot_);
    rewind_.record();
    ++world_.pass;
}

std::optional<Hit> ServerTimeline::trace(const Ray& ray) {
    return running_ ? trace_as_seen(ray, running_->sender, running_->claim) : rewind_.trace(ray);
}

std::optional<Hit> ServerTimeline::trace_for(const Ray& ray, PlayerId shooter, ViewTime seen) {
    const Sender sender = find_sender_(shooter);
    // One that is not a number counts as being in the future.
    const bool sound = seen.fraction >= 0 && seen.fraction <= 1;
    return trace_as_seen(ray, sender,
                         {{static_cast<double>(world_.tick), sound ? seen.ticks() : world_.tick + 1.0}});
}

std::optional<Hit> ServerTimeline::trace_as_seen(const Ray& ray, const Sender& sender,
                                                 const Rewind::Claim& claim) {
    if (!sender.viewer) return rewind_.trace(ray);
    if (!rewind_.reaches(claim)) ++sender.inputs->stats.views_clamped;
    return rewind_.trace(ray, *sender.viewer, claim);
}

Handle ServerTimeline::spawn_predicted(const TypeInfo& type, void* initial, const SpawnOptions& options) {
    SpawnOptions plain = options;
    plain.predicted = false;
    if (running_ && !plain.owner && !plain.owner_actor && !plain.parent)
        plain.owner = running_->sender.player;
    const Handle actor = spawn_actor(world_, type.table.key, initial, plain);
    if (running_ && running_->sender.viewer && world_.world.owner(actor) == running_->sender.player)
        running_->sender.inputs->spawns.push_back(
            {running_->actor, actor, InputId{running_->made_for}, world_.tick});
    return actor;
}

}  // namespace throng::detail
