#pragma once

#include <throng/session/client.hpp>

#include "arena/client/battle/army.hpp"
#include "arena/client/battle/battle_camera.hpp"
#include "arena/client/battle/land.hpp"
#include "arena/client/platform/controls.hpp"
#include "arena/client/platform/speakers.hpp"
#include "arena/client/tally.hpp"
#include "arena/client/ui/gauges.hpp"

namespace throng::arena::client {

/// The part of `Play` that is a battle's own.
class BattlePlay {
public:
    /// All that it is given must outlive it.
    BattlePlay(Client& client, Controls& controls, const Speakers& speakers, Tally& tally, View view);

    Orders sample_input(Handle actor);
    void present(const ShotCue& cue);
    void next_view() { cameraman_.next_view(); }
    void draw(Renderer& renderer, const Camera& lens, float seconds, NetMarks marks);

private:
    void follow_life(Ref<Soldier> soldier);
    void follow_front();
    void mark(const ShotCue& cue);
    void draw_field(Renderer& renderer, const BattleFrame& frame);

    Client& client_;
    Controls& controls_;
    const Speakers& speakers_;
    Tally& tally_;
    Ref<Soldier> soldier_;
    /// These two are as they were last seen, to notice what changes.
    bool is_alive_ = false;
    std::optional<Front> front_;
    /// Seconds, for the flags.
    float clock_ = 0;
    BattleCamera cameraman_;
    Camera camera_;
    Shapes shapes_;
    Land land_;
    Army army_;
    Effects effects_;
    Gunfire gunfire_;
    Minimap minimap_;
    Alerts alerts_;
};

}  // namespace throng::arena::client
