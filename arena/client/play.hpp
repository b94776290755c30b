#pragma once

#include "arena/client/draw/cameraman.hpp"
#include "arena/client/platform/controls.hpp"
#include "arena/client/platform/speakers.hpp"
#include "arena/client/tally.hpp"
#include "arena/client/ui/feed.hpp"
#include "arena/client/ui/hud.hpp"
#include "arena/client/ui/net_overlay.hpp"

namespace throng::arena::client {

/// A match as the player has it. This is where a session meets the controls, the picture and the sound.
class Play {
public:
    /// The controls and the speakers must outlive it.
    Play(std::unique_ptr<Session> session, Controls& controls, const Speakers& speakers);
    /// Leaves the match.
    ~Play();
    Play(const Play&) = delete;
    Play& operator=(const Play&) = delete;

    void handle(const SDL_Event& event);
    void update(Time now);
    /// Once it `has_level`. The lens gives the camera's field of view and aspect.
    void draw(Renderer& renderer, const Camera& lens, float seconds);

    bool has_level() const { return !session_->stage().map->text.empty(); }
    bool is_typing() const { return feed_.is_typing(); }
    bool is_in_menu() const { return is_in_menu_; }
    void close_menu() { is_in_menu_ = false; }

    Session& session() { return *session_; }
    const Tally& tally() const { return tally_; }

private:
    World& world() { return session_->client().world(); }
    Command sample_input(Handle actor);
    void adopt(Ref<Fighter> fighter);
    void present(const Cue& cue);
    void present(const Notice& notice);
    void say(const std::string& words);

    std::unique_ptr<Session> session_;
    Controls& controls_;
    const Speakers& speakers_;
    /// The player's latest, which may be dead or gone.
    Ref<Fighter> fighter_;
    bool is_in_menu_ = false;
    Cameraman cameraman_;
    Camera camera_;
    Scene scene_;
    Shapes shapes_;
    Hud hud_;
    Feed feed_;
    NetOverlay overlay_;
    Tally tally_;
};

}  // namespace throng::arena::client
