#include "arena/client/ui/feed.hpp"

#include "arena/rules/pickup.hpp"

namespace throng::arena::client {
namespace {

constexpr std::size_t most_feed_lines = 6;
constexpr float feed_line_height = 22;
constexpr float kill_seconds = 7;
constexpr float talk_seconds = 12;
constexpr float chat_width = 480;
/// Any higher, and the chat would run under the net overlay.
constexpr std::size_t most_chat_rows = 10;
constexpr std::array<const char*, weapon_count> kill_verbs{"blasted", "sliced", "torpedoed", "shot"};

template <class Line>
void push_line(std::deque<Line>& lines, Line line) {
    lines.push_front(std::move(line));
    if (lines.size() > most_feed_lines) lines.pop_back();
}

/// From right to left.
void draw_kill(const Canvas& canvas, glm::vec2 at, const Notice& kill, float opacity) {
    const auto word = [&](const std::string& text, Colour colour) {
        const float width = canvas.width_of(text) + 8;
        at.x -= width;
        canvas.rectangle(at - glm::vec2{0, 2}, {width, 20}, panel_colour, 0.6F * opacity);
        canvas.text(at + glm::vec2{4, 0}, text, {.colour = colour, .opacity = opacity});
    };
    if (kill.who.empty()) word("had an accident", muted);
    word(kill.what, white);
    if (kill.who.empty()) return;
    word(kill_verbs[static_cast<std::size_t>(kill.weapon)], colour_of(goods_for(kill.weapon)));
    word(kill.who, white);
}

void draw_chat_row(const Canvas& canvas, glm::vec2 at, const std::string& speaker, const std::string& words,
                   const Lettering& lettering) {
    canvas.rectangle(at - glm::vec2{6, 3}, {canvas.width_of(speaker + words) + 12, feed_line_height},
                     panel_colour, 0.6F * lettering.opacity);
    at.x += canvas.text(at, speaker, {.colour = amber, .opacity = lettering.opacity});
    canvas.text(at, words, lettering);
}

void drop_last_letter(std::string& text) {
    const auto continues_a_letter = [](char byte) { return (byte & 0xc0) == 0x80; };
    while (!text.empty() && continues_a_letter(text.back())) text.pop_back();
    if (!text.empty()) text.pop_back();
}

}  // namespace

void Feed::add(const Notice& notice) {
    switch (notice.kind) {
        case Notice::Kind::kill: return push_line(kills_, {notice});
        case Notice::Kind::chat: return push_line(talk_, {notice.who + ": ", notice.what});
        case Notice::Kind::joined: return push_line(talk_, {"", notice.who + " joined", muted});
        case Notice::Kind::left: return push_line(talk_, {"", notice.who + " left", muted});
    }
}

void Feed::warn(const std::string& words) {
    push_line(talk_, {"", words, alarm});
}

void Feed::draw(const Canvas& canvas, float seconds) {
    draw_kills(canvas, seconds);
    draw_chat(canvas, seconds);
}

void Feed::draw_kills(const Canvas& canvas, float seconds) {
    glm::vec2 at{canvas.size().x - 24, 20};
    for (Kill& kill : kills_) {
        kill.age += seconds;
        if (kill.age < kill_seconds)
            draw_kill(canvas, at, kill.notice, std::min(1.0F, kill_seconds - kill.age));
        at.y += feed_line_height;
    }
}

void Feed::draw_chat(const Canvas& canvas, float seconds) {
    std::size_t used = 0;
    // From the bottom upwards.
    const auto draw_talk = [&](const Talk& talk, float opacity) {
        const std::vector<std::string> rows =
            canvas.wrap(talk.words, chat_width, canvas.width_of(talk.speaker));
        used += rows.size();
        if (used > most_chat_rows) return;
        glm::vec2 at{30, canvas.size().y - 98 - feed_line_height * static_cast<float>(used)};
        std::string speaker = talk.speaker;
        for (const std::string& row : rows) {
            draw_chat_row(canvas, at, std::exchange(speaker, {}), row,
                          {.colour = talk.colour, .opacity = opacity});
            at.y += feed_line_height;
        }
    };
    if (draft_) draw_talk({"Say: ", *draft_ + "_"}, 1);
    for (Talk& talk : talk_) {
        talk.age += seconds;
        const float opacity = draft_ ? 1 : std::min(1.0F, talk_seconds - talk.age);
        if (opacity > 0) draw_talk(talk, opacity);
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
