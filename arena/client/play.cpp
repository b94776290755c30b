#include "arena/client/play.hpp"

#include <fmt/core.h>

#include "arena/rules/text.hpp"
#include "arena/server/notice_line.hpp"
#include "programs/console.hpp"

namespace throng::arena::client {

Play::Play(std::unique_ptr<Session> session, Controls& controls, const Speakers& speakers)
    : session_(std::move(session)), controls_(controls), speakers_(speakers), overlay_(*session_) {
    session_->client().on_input([this](Handle actor) { return sample_input(actor); });
    session_->stage().on_cue = [this](const Cue& cue) { present(cue); };
    session_->stage().on_notice = [this](const Notice& notice) { present(notice); };
}

Play::~Play() {
    session_->close();
}

void Play::handle(const SDL_Event& event) {
    if (feed_.is_typing()) {
        if (const std::optional<std::string> words = feed_.type(event)) say(*words);
        return;
    }
    const Shortcut shortcut = shortcut_of(event);
    if (shortcut == Shortcut::menu) is_in_menu_ = !is_in_menu_;
    if (shortcut == Shortcut::net_overlay) overlay_.toggle();
    if (shortcut == Shortcut::chat && has_level() && !is_in_menu_) feed_.begin_typing();
}

void Play::update(Time now) {
    session_->update(now);
    overlay_.sample(now);
    if (const Ref<Contender> own = find_own_contender(world())) adopt(own->fighter);
}

void Play::draw(Renderer& renderer, const Camera& lens, float seconds) {
    const Ref<Fighter> living = fighter_ && !fighter_->dead ? fighter_ : nullptr;
    Frame frame{.world = world(),
                .map = *session_->stage().map,
                .contender = find_own_contender(world()),
                .fighter = living,
                .missile = living ? living->missile : nullptr,
                .gaze = controls_.gaze(),
                .seconds = seconds};
    camera_ = cameraman_.follow(frame, scene_.own_body()).through(lens);
    frame.camera = camera_;

    shapes_.begin(camera_);
    scene_.draw(shapes_, frame, overlay_.marks());
    renderer.draw(frame.map, camera_, shapes_, scene_.flash());

    const Canvas canvas;
    hud_.draw(canvas, frame, controls_.wants_scores());
    feed_.draw(canvas, seconds);
    overlay_.show(is_in_menu_);
    tally_.count(frame, session_->client().stats().timeline.corrections);
}

Command Play::sample_input(Handle actor) {
    // A new fighter's first input may come in the very update that brings it.
    adopt(world().get<Fighter>(actor));
    if (!fighter_) return controls_.held();
    // A pilot steers two actors, and each is asked in every tick. The presses are for the missile.
    const Handle in_charge = fighter_->missile ? fighter_->missile.handle() : fighter_.handle();
    return actor == in_charge ? controls_.take(*fighter_) : controls_.held();
}

void Play::adopt(Ref<Fighter> fighter) {
    if (!fighter || fighter == fighter_) return;
    fighter_ = fighter;
    controls_.face(fighter->movement.yaw);
}

void Play::present(const Cue& cue) {
    scene_.show(cue, *session_->stage().map);
    speakers_.play(cue, camera_);
    tally_.count(cue, fighter_);
    if (cue.kind != Cue::Kind::hurt || !fighter_.handle()) return;
    if (cue.fighter == fighter_.handle()) {
        hud_.mark_hurt(cue.amount);
    } else if (cue.instigator == fighter_.handle()) {
        hud_.mark_hit();
        speakers_.play_hit_marker();
    }
}

void Play::present(const Notice& notice) {
    programs::log_info(notice_line(notice));
    feed_.add(notice);
    const Ref<Contender> own = find_own_contender(world());
    if (own && notice.kind == Notice::Kind::kill) hud_.mark_kill(notice, own->name);
}

void Play::say(const std::string& words) {
    const Ref<Contender> own = find_own_contender(world());
    const std::string clean = clean_text(words, longest_chat);
    if (!own || clean.empty()) return;
    const auto on_answer = [this, clean](const Answer<void>& answer) {
        if (answer) return;
        const char* const cause =
            answer.error() == CallStatus::rate_limited ? "too fast" : to_string(answer.error());
        const std::string warning = fmt::format("Not sent ({}): {}", cause, clean);
        programs::log_warning(warning);
        feed_.warn(warning);
    };
    ask<&Contender::say>(own, on_answer, clean);
}

}  // namespace throng::arena::client
