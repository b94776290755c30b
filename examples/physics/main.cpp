// A driver pushes a ball with a cart, over a round trip of 200 ms that loses one datagram in twenty. Bullet
// runs on both sides, so the driver sees the ball roll before the server does.
#include "yard.hpp"

#include <throng/session/rig.hpp>

#include <iostream>

using namespace std::chrono_literals;

Controls chase(const Cart& cart, const Ball& ball) {
    const glm::vec3 to_ball = glm::inverse(cart.rotation) * (ball.position - cart.position);
    return {.throttle = 1, .left = glm::clamp(2 * std::atan2(to_ball.y, to_ball.x), -1.0F, 1.0F)};
}

int main() {
    throng::Rig rig{throng::Schema::of<Cart, Ball>(), {.conditions = {.delay = 100ms, .loss = 0.05}}};
    const glm::vec3 spot{8, 3, 0.5};

    throng::World& world = rig.server().world();
    Yard servers_yard{world};
    const auto cart = world.spawn<Cart>({{.position = {0, 0, 0.4}}});
    const auto ball = world.spawn<Ball>({{.position = spot}});
    rig.server().on_join([&](throng::PlayerId player) { world.possess(cart, player); });

    throng::Client& driver = rig.add_client();
    Yard drivers_yard{driver.world()};
    const auto my_cart = driver.world().get<Cart>(cart);
    const auto my_ball = driver.world().get<Ball>(ball);
    bool driving = true;
    driver.on_input([&] { return driving && my_ball ? chase(*my_cart, *my_ball) : Controls{}; });

    const auto has_rolled = [&](const auto& any) { return any && glm::distance(any->position, spot) > 0.1F; };
    if (!rig.advance_until([&] { return has_rolled(my_ball); })) return 1;
    std::cout << "the driver sees the ball roll at " << rig.now().time_since_epoch() / 1ms << " ms\n";
    if (!rig.advance_until([&] { return has_rolled(ball); })) return 1;
    std::cout << "the server rolls it at " << rig.now().time_since_epoch() / 1ms << " ms\n";

    rig.advance(60);
    driving = false;
    rig.advance(300);

    const float rolled = glm::distance(ball->position, spot);
    const float error = glm::distance(throng::shown<&Body::position>(my_ball), ball->position) +
                        glm::distance(throng::shown<&Body::position>(my_cart), cart->position);
    std::cout << "it rests " << rolled << " m away, and after " << driver.stats().timeline.corrections
              << " corrections the driver's view is off by " << error << " m\n";
    return rolled > 2 && error < 0.01F ? 0 : 1;
}
