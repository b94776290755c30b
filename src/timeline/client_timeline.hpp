#pragma once

#include "timeline/lead_clock.hpp"
#include "timeline/predictor.hpp"
#include "timeline/view_clock.hpp"

namespace throng::detail {

/// A client's side of the timeline: its two clocks, and the order in which its parts run.
class ClientTimeline final : public Timeline, public Follower {
public:
    struct Setup {
        WorldState& world;
        /// It need not be made until the first message.
        std::function<ReplicaTable&()> table;
        Duration smoothing;
        /// A client that only makes load draws nothing.
        bool interpolates;
        Predictor::OnCorrection on_correction;
        Guesses::OnRefused on_spawn_refused;
    };

    explicit ClientTimeline(Setup setup);

    /// Do it when all that has arrived is applied. True if there is a new tick to tell the server of.
    bool update(const LinkStats& link);
    bool is_predicting() const { return running_ && running_->lead.running(); }
    void send(PacketWriter& packets);

    InputSender& inputs() { return inputs_; }
    std::uint64_t inputs_sent() const { return inputs_.count(); }
    const TimelineStats& stats() const { return stats_; }

    std::optional<Hit> trace(const Ray& ray) override;
    ViewTime view_time(FoundActor actor) override;
    Handle spawn_predicted(const TypeInfo& type, void* initial, const SpawnOptions& options) override;
    bool end_predicted(FoundActor actor) override { return running_->predictor.end(actor); }
    std::optional<Point> heard_location(FoundActor actor) override;
    const double* shown_parts(FoundActor actor, std::uint32_t field) override;

    void follow(FoundActor actor, const Sample& sample) override;
    bool take(const Section& section, Tick tick) override;
    void take(const Welcome& welcome) override;
    void take(const Possession& possession) override;
    void take(const SpawnConfirmed& spawn) override { running_->guesses.hear(spawn); }
    void start_afresh() override;

private:
    /// The parts that need the length of a tick, which the welcome brings.
    struct Running {
        explicit Running(ClientTimeline& timeline);

        ViewClock view;
        LeadClock lead;
        Guesses guesses;
        Predictor predictor;
    };

    bool predict(const LinkStats& link);
    void draw();

    Setup setup_;
    WorldState& world_;
    TimelineStats stats_;
    InputSender inputs_;
    Display display_;
    MessageCoder messages_;
    std::unique_ptr<Running> running_;
    Time told_at_{};
};

}  // namespace throng::detail
