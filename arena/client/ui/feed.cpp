#include "arena/client/ui/feed.hpp"

#include "arena/rules/pickup.hpp"

namespace throng::arena::client {
namespace {

constexpr std::size_t most_feed_lines = 6;
constexpr float feed_line_height = 22;
constexpr float kill_seconds = 7;
constexpr float talk_seconds = 12;

void draw_kill(const Canvas& canvas, glm::vec2 at, const Notice& kill, float opacity) {
    const auto word = [&](const std::string& text, Colour colour) {
        const float width = canvas.width_of(text) + 10;
        at.x -= width;
        canvas.rectangle(at - glm::vec2{0, 2}, {width, 20}, panel_colour, 0.6F * opacity);
        canvas.text(at + glm::vec2{5, 0}, text, {.colour = colour, .opacity = opacity});
    };
    if (kill.who.empty()) word("had an accident", muted);
    word(kill.what, white);
    if (kill.who.empty()) return;
    word(traits_of(kill.weapon).name, colour_of(goods_for(kill.weapon)));
    word(kill.who, white);
}

void draw_talk(const Canvas& canvas, glm::vec2 at, const Notice& talk, float opacity) {
    if (talk.kind == Notice::Kind::chat) {
        at.x += canvas.text(at, talk.who + ": ", {.colour = amber, .opacity = opacity});
        canvas.text(at, talk.what, {.opacity = opacity});
    } else {
        canvas.text(at, talk.who + (talk.kind == Notice::Kind::joined ? " joined" : " left"),
                    {.colour = muted, .opacity = opacity});
    }
}

void drop_last_letter(std::string& text) {
    const auto continues_a_letter = [](char byte) { return (byte & 0xc0) == 0x80; };
    while (!text.empty() && continues_a_letter(text.back())) text.pop_back();
    if (!text.empty()) text.pop_back();
}

}  // namespace

void Feed::add(const Notice& notice) {
    std::deque<Line>& lines = notice.kind == Notice::Kind::kill ? kills_ : talk_;
    lines.push_front({notice});
    if (lines.size() > most_feed_lines) lines.pop_back();
}

void Feed::draw(const Canvas& canvas, float seconds) {
    glm::vec2 at{canvas.size().x - 24, 20};
    for (Line& line : kills_) {
        line.age += seconds;
        if (line.age < kill_seconds)
            draw_kill(canvas, at, line.notice, std::min(1.0F, kill_seconds - line.age));
        at.y += feed_line_height;
    }
    at = {24, canvas.size().y - 140};
    if (draft_) {
        canvas.rectangle(at - glm::vec2{8, 4}, {canvas.size().x - 32, 24}, panel_colour, 0.7F);
        canvas.text(at, "Say: " + *draft_ + "_");
    }
    for (Line& line : talk_) {
        line.age += seconds;
        at.y -= feed_line_height;
        const float opacity = draft_ ? 1 : std::min(1.0F, talk_seconds - line.age);
        if (opacity > 0) draw_talk(canvas, at, line.notice, opacity);
    }
}

std::optional<std::string> Feed::type(const SDL_Event& event) {
    if (event.type == SDL_TEXTINPUT) {
        const std::string_view letters = event.text.text;
        if (draft_->size() + letters.size() <= longest_chat) *draft_ += letters;
    }
    if (event.type != SDL_KEYDOWN) return std::nullopt;
    const SDL_Keycode key = event.key.keysym.sym;
    if (key == SDLK_BACKSPACE) drop_last_letter(*draft_);
    if (key == SDLK_ESCAPE) draft_.reset();
    if ((key == SDLK_RETURN || key == SDLK_KP_ENTER) && event.key.repeat == 0)
        return std::exchange(draft_, std::nullopt);
    return std::nullopt;
}

}  // namespace throng::arena::client
