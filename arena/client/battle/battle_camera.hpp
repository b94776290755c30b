#pragma once

#include "arena/client/battle/battle_frame.hpp"

namespace throng::arena::client {

/// Behind the player's soldier, some way above it, or high over the whole field.
enum class View : std::uint8_t { shoulder, above, field };

/// Glides from one view to the next. The dead look from above, and the scope from the shoulder.
class BattleCamera {
public:
    explicit BattleCamera(View view);

    void next_view();
    /// Sets the frame's `camera`, `aims` and `scopes`.
    void follow(BattleFrame& frame, const Camera& lens, bool wants_scope);
    float zoom() const { return zoom_; }

private:
    View view_;
    /// The number of the view, or between two of them.
    float height_;
    float zoom_ = 1;
};

}  // namespace throng::arena::client
