#include "arena/mind/route.hpp"

#include <glm/geometric.hpp>

#include "arena/mind/dice.hpp"

namespace throng::arena {
namespace {

constexpr float review_seconds = 0.7F;
constexpr float least_progress = 0.4F;
/// More than a sprinter's stride in a tick, so that none steps over a corner.
constexpr float corner_reach = 0.45F;

}  // namespace

Route::Route(const Navigation* navigation, glm::vec3 feet, glm::vec3 goal)
    : navigation_(navigation), goal_(goal) {
    plan(feet);
}

void Route::plan(glm::vec3 feet) {
    corners_ = navigation_ ? navigation_->path(feet, goal_) : std::vector<glm::vec3>{};
    has_way_ = !corners_.empty();
    if (!has_way_) corners_ = {feet, goal_};
    next_ = 1;
    planned_at_ = feet;
    next_review_in_ = review_seconds;
}

void Route::review(glm::vec3 feet) {
    is_stuck_ = glm::distance(feet, planned_at_) < least_progress;
    if (is_stuck_ || !has_way_) return corners_.clear();
    plan(feet);
}

glm::vec2 Route::follow(glm::vec3 feet) {
    if (!is_over() && has_run_out(next_review_in_)) review(feet);
    for (; !is_over(); ++next_) {
        const glm::vec2 way{corners_[next_] - feet};
        if (glm::length(way) > corner_reach) return glm::normalize(way);
    }
    return {};
}

}  // namespace throng::arena
