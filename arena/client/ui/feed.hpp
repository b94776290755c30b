#pragma once

#include <deque>
#include <optional>

#include "arena/client/ui/canvas.hpp"

namespace throng::arena::client {

/// The kill feed, and the chat with the line that the player is typing.
class Feed {
public:
    void add(const Notice& notice);
    /// A line in the chat from the game itself.
    void warn(const std::string& words);
    void draw(const Canvas& canvas, float seconds);

    bool is_typing() const { return draft_.has_value(); }
    void begin_typing() { draft_.emplace(); }
    /// While typing. Returns the words when they are sent.
    std::optional<std::string> type(const SDL_Event& event);

private:
    struct Kill {
        Notice notice;
        float age = 0;
    };
    struct Talk {
        /// With its colon, or empty.
        std::string speaker;
        std::string words;
        Colour colour = white;
        float age = 0;
    };

    void draw_kills(const Canvas& canvas, float seconds);
    void draw_chat(const Canvas& canvas, float seconds);

    /// The newest is first.
    std::deque<Kill> kills_;
    std::deque<Talk> talk_;
    std::optional<std::string> draft_;
};

}  // namespace throng::arena::client
