#include "arena/client/draw/gunfire.hpp"

namespace throng::arena::client {
namespace {

constexpr std::size_t most_tracers = 12000;
/// Far slower than the bullet, so that the eye can follow it.
constexpr float tracer_speed = 200;
constexpr float tracer_length = 7;
constexpr float tracer_seconds = 0.22F;
constexpr float muzzle_flash_seconds = 0.05F;
/// The background comes a part at a time, twice a second. Its shots are spread over that, or they would be
/// volleys.
constexpr float far_volley_seconds = 0.5F;
/// Where the picture is so many metres high.
constexpr float clear_tracers_within = 200;
/// As shares of the picture's height.
constexpr float thinnest_tracer = 0.0011F;
constexpr float smallest_flash = 0.003F;

}  // namespace

glm::vec3 Gunfire::barrel_end(const ShotCue& cue) {
    return cue.from +
           std::min(1.0F, glm::distance(cue.from, cue.to)) * direction_or(cue.to - cue.from, upwards);
}

void Gunfire::show(const ShotCue& cue, Colour colour) {
    const bool is_shot = cue.kind == ShotCue::Kind::fired || cue.kind == ShotCue::Kind::fired_afar;
    if (!is_shot || tracers_.size() >= most_tracers) return;
    const glm::vec3 from = barrel_end(cue);
    const float wait = cue.kind == ShotCue::Kind::fired
                           ? 0
                           : std::uniform_real_distribution{0.0F, far_volley_seconds}(random_);
    tracers_.push_back(
        {from, direction_or(cue.to - cue.from, upwards), glm::distance(from, cue.to), colour, -wait});
}

void Gunfire::advance(float seconds) {
    for (Tracer& tracer : tracers_) tracer.age += seconds;
    std::erase_if(tracers_, [](const Tracer& tracer) {
        return tracer.age > std::clamp(tracer.length / tracer_speed, muzzle_flash_seconds, tracer_seconds);
    });
}

void Gunfire::draw(Shapes& shapes, const Camera& camera) const {
    const Frustum frustum{camera};
    const float spread = camera.spread();
    for (const Tracer& tracer : tracers_) {
        if (tracer.age < 0) continue;
        const float flown = std::min(tracer_speed * tracer.age, tracer.length);
        const glm::vec3 tail = tracer.from + flown * tracer.direction;
        const glm::vec3 head =
            tracer.from + std::min(flown + tracer_length, tracer.length) * tracer.direction;
        if (!frustum.holds(tail, tracer_length)) continue;
        const float picture = spread * glm::distance(camera.eye, tail);
        // One that passes the camera would be a bar across the picture.
        const float radius = std::clamp(0.03F, thinnest_tracer * picture, 3 * thinnest_tracer * picture);
        // Thousands of far ones would hide those who fire them.
        const float opacity = std::clamp(clear_tracers_within / picture, 0.45F, 1.0F);
        shapes.streak(tail, head, radius, opacity * Veil{tracer.colour, 0.6F});
        if (tracer.age >= muzzle_flash_seconds) continue;
        shapes.puff(tracer.from, std::max(0.35F, smallest_flash * picture), {1, 0.8F, 0.35F, 0.5F});
        if (picture < 60) shapes.puff(tracer.from, 0.16F, light_veil(white));
    }
}

}  // namespace throng::arena::client
