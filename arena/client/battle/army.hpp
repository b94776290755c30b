#pragma once

#include "arena/client/battle/minimap.hpp"
#include "arena/client/battle/silhouettes.hpp"

namespace throng::arena::client {

/// Draws every soldier, in as much detail as its size on the screen deserves.
class Army {
public:
    /// Goes through all soldiers once. The near ones become shapes, and all go on the minimap.
    void muster(Shapes& shapes, const BattleFrame& frame, Minimap& minimap);
    /// The others of the last `muster`.
    void draw(const BattleFrame& frame) const { silhouettes_.draw(frame, middle_, far_); }
    void react(const ShotCue& cue);

    std::size_t in_view() const { return near_.size() + middle_.size() + far_.size(); }

private:
    struct Near {
        const Soldier* soldier;
        glm::vec3 feet;
        /// The picture's height at its distance.
        float picture;
    };

    void draw_near(Shapes& shapes, const BattleFrame& frame);

    Silhouettes silhouettes_;
    std::vector<Near> near_;
    std::vector<Silhouette> middle_;
    std::vector<Silhouette> far_;
    std::map<Handle, Figure> figures_;
};

}  // namespace throng::arena::client
