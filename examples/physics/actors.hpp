#pragma once

#include <throng/glm.hpp>
#include <throng/throng.hpp>

/// All that there is to know of a rigid body.
struct Body {
    glm::vec3 position{};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 velocity{};
    glm::vec3 spin{};

    static constexpr auto replication() {
        using namespace throng;
        return describe<Body>(
            "Body",
            field<&Body::position>("position", quantize(-100, 100, 0.001), location, interpolated, predicted),
            field<&Body::rotation>("rotation", unit(16), interpolated, predicted),
            field<&Body::velocity>("velocity", quantize(-50, 50, 0.01), predicted),
            field<&Body::spin>("spin", quantize(-100, 100, 0.01), predicted));
    }
};

/// Nobody steers it, but every client predicts it, so that it gives way the moment that it is touched.
struct Ball : Body {
    static constexpr auto replication() {
        using namespace throng;
        return describe<Ball>("Ball", ActorOptions{.predicted = true}, inherit<Body>);
    }
};

struct Controls {
    float throttle = 0;
    float left = 0;

    static constexpr auto replication() {
        using namespace throng;
        return describe<Controls>("Controls", field<&Controls::throttle>("throttle", quantize(-1, 1, 0.125)),
                                  field<&Controls::left>("left", quantize(-1, 1, 0.125)));
    }
};

struct Cart : Body {
    void drive(const Controls& controls, throng::Step step) {
        velocity += rotation * glm::vec3{8 * controls.throttle * step.seconds, 0, 0};
        spin.z = 2 * controls.left;
    }

    static constexpr auto replication() {
        using namespace throng;
        return describe<Cart>("Cart", inherit<Body>, each_tick<&Cart::drive>);
    }
};
