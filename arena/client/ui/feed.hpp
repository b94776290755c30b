#pragma once

#include <deque>
#include <optional>

#include "arena/client/ui/canvas.hpp"

namespace throng::arena::client {

/// The kill feed, and the chat with the line that the player is typing.
class Feed {
public:
    void add(const Notice& notice);
    void draw(const Canvas& canvas, float seconds);

    bool is_typing() const { return draft_.has_value(); }
    void begin_typing() { draft_.emplace(); }
    /// While typing. Returns the words when they are sent.
    std::optional<std::string> type(const SDL_Event& event);

private:
    struct Line {
        Notice notice;
        float age = 0;
    };

    std::deque<Line> kills_;
    std::deque<Line> talk_;
    std::optional<std::string> draft_;
};

}  // namespace throng::arena::client
