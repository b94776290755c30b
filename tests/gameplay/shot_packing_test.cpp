#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>
#include <throng/gameplay/detail/shot_packing.hpp>

#include <glm/geometric.hpp>

#include <numbers>

namespace shot_packing_test {

using namespace throng;
using namespace throng::detail;

glm::vec3 any_place(int metres) {
    const auto axis = [metres] {
        return static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(-metres * 999, metres * 999))) / 999;
    };
    return {axis(), axis(), axis()};
}

ShotLine any_line() {
    ShotLine line{.number = *rc::gen::arbitrary<std::uint32_t>(),
                  .stage = *rc::gen::inRange<std::uint8_t>(0, most_stages + 1),
                  .weapon = *rc::gen::inRange<std::uint8_t>(0, most_weapons),
                  .origin = any_place(1300),
                  .end = any_place(3000)};
    RC_ASSERT(round_line(line));
    return line;
}

RC_GTEST_PROP(ShotPacking, ARoundedLineAndItsStrikeComeBackExactly, (bool by_owner)) {
    const ShotLine line = any_line();
    const PackedLine packed = PackedLine::of(line, by_owner);
    const ShotLine back = packed.unpack({});
    RC_ASSERT(packed.is_by_owner() == by_owner);
    RC_ASSERT(back.number == line.number && back.stage == line.stage && back.weapon == line.weapon);
    RC_ASSERT(static_cast<bool>(back.origin == line.origin && back.end == line.end));

    const Strike strike{{}, round_place(any_place(1300)).value_or(glm::vec3{}), *rc::gen::inRange(0U, 64U)};
    const Strike struck = PackedStrike::of(strike, line, {}).unpack(line, {});
    RC_ASSERT(static_cast<bool>(struck.point == strike.point && struck.shape == strike.shape));
}

RC_GTEST_PROP(ShotPacking, ARoughShotIsWithinFifteenDegreesWhateverCameBefore, ()) {
    const ShotLine line = any_line();
    RoughShot roughener;
    const std::uint16_t rough = roughener.next(line, roughener.next(any_line(), 0));
    const glm::vec2 way{line.end - line.origin};
    RC_PRE(glm::length(way) > 0);
    RC_ASSERT(rough <= RoughShot::greatest && RoughShot::weapon(rough) == line.weapon);
    const glm::vec2 told{RoughShot::way(rough)};
    RC_ASSERT(glm::dot(glm::normalize(told), glm::normalize(way)) >=
              std::cos(std::numbers::pi_v<float> / 12));
}

}  // namespace shot_packing_test
