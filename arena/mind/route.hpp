#pragma once

#include <throng/gameplay/navigation.hpp>

#include <glm/vec2.hpp>

namespace throng::arena {

/// Leads a bot to one place. It looks for the way anew now and then, since fights and blasts take it off it.
class Route {
public:
    /// One that is over.
    Route() = default;
    /// Without a way, it leads straight towards the goal for a moment, which gets a bot off a crate.
    /// The navigation may be null.
    Route(const Navigation* navigation, glm::vec3 feet, glm::vec3 goal);

    /// Call it once a tick. The way to walk is of length one, or zero once it is over.
    glm::vec2 follow(glm::vec3 feet);

    bool has_way() const { return has_way_; }
    bool is_over() const { return next_ >= corners_.size(); }
    /// It ended because the bot got nowhere.
    bool is_stuck() const { return is_stuck_; }

private:
    void plan(glm::vec3 feet);
    void review(glm::vec3 feet);

    const Navigation* navigation_ = nullptr;
    glm::vec3 goal_{};
    std::vector<glm::vec3> corners_;
    std::size_t next_ = 0;
    glm::vec3 planned_at_{};
    float next_review_in_ = 0;
    bool has_way_ = false;
    bool is_stuck_ = false;
};

}  // namespace throng::arena
