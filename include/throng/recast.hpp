#pragma once

// Gives the gameplay kit a navigation mesh, with z up. Link `throng::recast`; this header itself needs
// nothing of Recast or Detour.

#include <throng/base/result.hpp>
#include <throng/gameplay/movement.hpp>
#include <throng/gameplay/navigation.hpp>
#include <throng/gameplay/scenery.hpp>

#include <memory>

namespace throng {

/// Its ways take steps and slopes, but no jumps, drops or platforms. Use it on one thread at a time.
class RecastNavigation final : public Navigation {
public:
    /// For characters that move by these options. It works in cells of half their radius, and fails if the
    /// scenery covers more than 2,048 × 2,048 of them, or has nowhere to stand.
    static Result<RecastNavigation> build(const Scenery& scenery, const MovementOptions& movement = {});

    ~RecastNavigation() override;
    RecastNavigation(RecastNavigation&& other) noexcept;
    RecastNavigation& operator=(RecastNavigation&& other) noexcept;

    std::vector<glm::vec3> path(glm::vec3 from, glm::vec3 to) const override;
    std::optional<glm::vec3> random_point(glm::vec3 from, std::uint32_t seed) const override;

private:
    struct State;
    explicit RecastNavigation(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

}  // namespace throng
