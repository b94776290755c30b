// Who is told what of a good shot, and in which order.

#include "gameplay/range.hpp"

namespace shooting::flow {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::UnorderedElementsAre;
using enum ShotVerdict;

class ShotFlow : public Range {};
INSTANTIATE_TEST_SUITE_P(Judges, ShotFlow, testing::Values(Judge::server, Judge::target), judge_name);

TEST_P(ShotFlow, TheShooterIsToldAtOnceAndThenOfTheResult) {
    EXPECT_EQ(shoot(30), accepted);
    const Log at_once{"fired", "check_locally", "target_hit: accepted", "local_hit: accepted"};
    EXPECT_EQ(shooters.log, at_once);
    shooters.log.clear();
    settle();
    // As an observer of the target, it also sees the hit.
    EXPECT_THAT(shooters.log, UnorderedElementsAre("acknowledged: accepted", "hit"));
    ASSERT_EQ(shooters.results.size(), 1U);
    EXPECT_EQ(shooters.results[0].damage, 30);
    EXPECT_EQ(shooters.results[0].custom, 70);
    EXPECT_FALSE(shooters.results[0].killed);
    EXPECT_EQ(target->health, 70);
}

TEST_P(ShotFlow, TheJudgeChecksAndHandlesAndTheTargetIsTold) {
    shoot();
    settle();
    std::erase(targets.log, "fired");
    const bool by_server = GetParam() == Judge::server;
    EXPECT_EQ(server.log, (by_server ? Log{"fired", "check", "handle_hit"} : Log{"fired"}));
    EXPECT_EQ(targets.log, (by_server ? Log{"hit"} : Log{"check", "handle_hit", "hit"}));
    EXPECT_EQ(targets.shots.size(), 1U);
    ASSERT_EQ(targets.hits.size(), 1U);
    EXPECT_EQ(targets.hits[0].shot.shooter, shooter.handle());
    EXPECT_EQ(targets.hits[0].shot.payload.mark, "ace");
    EXPECT_EQ(targets.world->get<Gunner>(target)->health, 90);
}

TEST_P(ShotFlow, NearObserversGetAllOfTheData) {
    for (const Tier tier : {Tier::foreground, Tier::midground}) {
        const Side& observer = add_observer(tier, tier);
        shoot(7);
        settle();
        EXPECT_THAT(observer.log, ElementsAre("fired", "hit"));
        ASSERT_EQ(observer.hits.size(), 1U);
        for (const Shot<Game>& shot : {observer.shots.at(0), observer.hits[0].shot}) {
            EXPECT_EQ(shot.number, shooters.shots.back().number);
            EXPECT_EQ(shot.shooter, shooter.handle());
            EXPECT_EQ(shot.origin, muzzle);
            EXPECT_EQ(shot.end, chest);
            EXPECT_EQ(shot.payload.power, 7);
        }
        EXPECT_EQ(observer.hits[0].point, chest);
        EXPECT_EQ(observer.hits[0].target, target.handle());
    }
}

TEST_P(ShotFlow, AFarObserverGetsEachShotOnceWithItsWeaponAndRoughEnd) {
    const Side& observer = add_observer(Tier::background, Tier::background);
    for (int i = 0; i < 5; ++i, rig.advance(7)) shoot(1);
    settle();
    gun().fire(muzzle, {-30, 40, 1.4F}, shotgun);
    settle();
    EXPECT_EQ(std::ranges::count(observer.log, "fired afar 0"), 5);
    EXPECT_EQ(std::ranges::count(observer.log, "hit afar"), 5);
    ASSERT_EQ(observer.log.size(), 11U);
    EXPECT_EQ(observer.log.back(), "fired afar 1");
    const glm::vec3 way = observer.rough_ends.back() - muzzle;
    EXPECT_GT(glm::dot(glm::normalize(way), glm::vec3{-0.6F, 0.8F, 0}), std::cos(glm::radians(15.0F)));
    EXPECT_THAT(glm::length(way), testing::AllOf(testing::Gt(50 / 4), testing::Lt(50 * 4)));
}

TEST_P(ShotFlow, AShotGoesByTheShootersTierAndAHitByTheTargets) {
    const Side& by_shooter = add_observer(Tier::foreground, Tier::background);
    const Side& by_target = add_observer(Tier::background, Tier::midground);
    shoot();
    settle();
    EXPECT_THAT(by_shooter.log, UnorderedElementsAre("fired", "hit afar"));
    EXPECT_THAT(by_target.log, UnorderedElementsAre("fired afar 0", "hit"));
}

TEST_P(ShotFlow, EachOfManyShotsCountsOnceWhileTiersChangeOnABadLink) {
    const Side& observer = add_observer(Tier::background, Tier::background);
    for (const Side& side : sides) {
        if (side.client)
            rig.set_conditions(*side.client,
                               {.delay = 50ms, .loss = 0.2, .duplicates = 0.1, .reordering = 0.1});
    }
    constexpr int count = 60;
    for (int i = 0; i < count; ++i, rig.advance(8)) {
        for (const Handle actor : {shooter, target})
            rig.server().set_bias(actor, i % 6 < 3 ? pinned : 1, observer.client->player());
        EXPECT_EQ(shoot(1), accepted);
    }
    settle();
    const auto seen = [&](const char* what) { return std::ranges::count(observer.log, what); };
    EXPECT_EQ(verdicts(), std::vector(count, accepted));
    EXPECT_EQ(target->health, 100 - count);
    EXPECT_EQ(shooters.shots.size(), std::size_t{count});
    EXPECT_EQ(targets.hits.size(), std::size_t{count});
    EXPECT_EQ(seen("fired") + seen("fired afar 0"), count);
    EXPECT_EQ(seen("hit") + seen("hit afar"), count);
    EXPECT_GT(std::min(seen("hit"), seen("hit afar")), 10);
}

TEST_P(ShotFlow, ShotsHaveRisingNumbersAlsoUnderANewOwner) {
    shoot();
    rig.advance(10);
    shoot();
    settle();
    world.set_owner(shooter, targets.client->player());
    settle();
    EXPECT_EQ(gun().fire(muzzle, chest).error(), not_owner);
    EXPECT_TRUE(targets.world->get<Gunner>(shooter)->combat.fire(muzzle, chest));
    settle();
    ASSERT_EQ(server.shots.size(), 3U);
    for (std::uint32_t i = 0; i < 3; ++i) EXPECT_EQ(server.shots[i].number, i + 1);
}

TEST_P(ShotFlow, ATracesHitServesForBothCallsOnARunningTarget) {
    rig.server().on_tick([this](Step step) { target->position.y -= 6 * step.seconds; });
    rig.advance(60);
    const glm::vec3 seen = shown<&Gunner::position>(shooters.world->get<Gunner>(target)) + glm::vec3{0, 0, 1};
    ASSERT_GT(std::abs(seen.y - target->position.y), 0.8F);
    const std::optional<Hit> hit =
        shooters.world->trace({.from = to_point(muzzle), .to = to_point(seen), .ignore = shooter});
    ASSERT_TRUE(hit);
    EXPECT_EQ(gun().apply_shot(gun().fire(muzzle, *hit).value(), *hit), accepted);
    settle();
    EXPECT_THAT(verdicts(), ElementsAre(accepted));
}

TEST_P(ShotFlow, OneShotHitsSeveralTargetsAtOnceOrLater) {
    const Ref<Gunner> behind = add_gunner({30, 0, 0});
    const Ref<Gunner> last = add_gunner({40, 0, 0});
    settle();
    const Shot<Game> shot = gun().fire(muzzle, {50, 0, 1.4F}, shotgun).value();
    EXPECT_EQ(gun().apply_shot(shot, target, chest), accepted);
    EXPECT_EQ(gun().apply_shot(shot, target, chest), replayed);
    rig.advance(20);
    EXPECT_EQ(gun().apply_shot(shot, behind, {29.6F, 0, 1.4F}), accepted);
    EXPECT_EQ(gun().apply_shot(shot, last, {39.6F, 0, 1.4F}), too_many_targets);
    settle();
    EXPECT_THAT(verdicts(), ElementsAre(accepted, accepted));
    EXPECT_EQ(behind->health, 90) << "the server judges for a target without a client";
    EXPECT_EQ(last->health, 100);
}

TEST_P(ShotFlow, TheTargetIsToldOfEachOfMoreHitsInATickThanABurstHolds) {
    const Side& observer = add_observer(Tier::foreground, Tier::foreground);
    for (int i = 0; i < 10; ++i) {
        const Ref<Gunner> npc = add_gunner({});
        npc->team = 1;
        npc->combat.apply_shot(npc->combat.fire(muzzle, chest, pistol, {1}).value(), target, chest);
    }
    settle();
    EXPECT_EQ(target->health, 90);
    EXPECT_EQ(targets.hits.size(), 10U);
    EXPECT_EQ(std::ranges::count(targets.log, "hit afar"), 0);
    EXPECT_EQ(std::ranges::count(observer.log, "hit") + std::ranges::count(observer.log, "hit afar"), 10);
}

TEST_P(ShotFlow, DormantActorsShowTheirShotsAndHits) {
    const Side& observer = add_observer(Tier::foreground, Tier::foreground);
    for (const Handle actor : {shooter, target}) world.set_dormant(actor);
    settle();
    shoot();
    settle();
    EXPECT_THAT(observer.log, UnorderedElementsAre("fired", "hit"));
}

TEST_P(ShotFlow, AShooterThatIsDisownedAsItFiresIsNotToldAgain) {
    rig.server().set_bias(shooter, pinned);
    server.rules.on_shot_fired = [this](const Shot<Game>& /*shot*/) { world.set_owner(shooter, {}); };
    gun().fire(muzzle, chest);
    settle();
    EXPECT_THAT(shooters.log, ElementsAre("fired"));
}

TEST_P(ShotFlow, AShotThatFailsLocallyIsNotSent) {
    target->team = 1;
    settle();
    EXPECT_EQ(shoot(), friendly);
    settle();
    EXPECT_THAT(shooters.log,
                ElementsAre("fired", "check_locally", "target_hit: friendly", "local_hit: friendly"));
    EXPECT_THAT(server.log, ElementsAre("fired"));
    EXPECT_THAT(targets.log, ElementsAre("fired"));
}

TEST_P(ShotFlow, AnNpcShootsThroughTheSameCalls) {
    const Ref<Gunner> npc = add_gunner({0, -1, 0});
    npc->team = 1;
    settle();
    EXPECT_EQ(npc->combat.apply_shot(npc->combat.fire(muzzle, chest).value(), target, chest), accepted);
    settle();
    EXPECT_EQ(target->health, 90);
    EXPECT_EQ(server.results.size(), 1U);
    EXPECT_THAT(targets.log, testing::Contains("hit"));
    EXPECT_THAT(shooters.results, IsEmpty());
}

TEST_P(ShotFlow, ASubclassSuppliesTheChecksAndAHandlerThatDestroys) {
    Crate made;
    made.position = {20, -5, 0};
    const Ref<Crate> crate = world.spawn(made);
    settle();
    const glm::vec3 side{19.6F, -5, 1};
    for (const int power : {0, 5, 6}) {
        const Shot<Game> shot = gun().fire(muzzle, side, pistol, {power}).value();
        EXPECT_EQ(gun().apply_shot(shot, crate, side), power == 0 ? forbidden : accepted);
        rig.advance(10);
    }
    settle();
    ASSERT_THAT(verdicts(), ElementsAre(forbidden, accepted));
    EXPECT_TRUE(shooters.results[1].killed);
    EXPECT_FALSE(crate);
}

TEST_P(ShotFlow, TheOwnerCountsAmmunitionAheadOfTheServer) {
    gun().fire(muzzle, chest, shotgun);
    EXPECT_EQ(shooter->combat.ammo(shotgun), shells);
    for (int tick = 0; tick < 90; ++tick, rig.advance()) ASSERT_EQ(gun().ammo(shotgun), shells - 1);
    EXPECT_EQ(shooter->combat.ammo(shotgun), shells - 1);
    shooter->combat.set_ammo(shotgun, 0);
    settle();
    EXPECT_FALSE(gun().can_fire(shotgun));
}

TEST_P(ShotFlow, AHeldTriggerFiresAtTheWeaponsRateAndIsNeverRefused) {
    for (const Time end = rig.now() + 20s; rig.now() < end; rig.advance_frame(7ms)) {
        if (gun().can_fire(pistol)) gun().fire(muzzle, chest);
    }
    settle();
    EXPECT_NEAR(static_cast<double>(shooters.shots.size()), 100, 2);
    EXPECT_EQ(server.shots.size(), shooters.shots.size());
    EXPECT_EQ(server.rules.refused.total(), 0U);
}

TEST_P(ShotFlow, AWeaponGetsReadyAgainInAWorldWhereNothingElseHappens) {
    shooter->combat.set_ammo(bomb, 9);
    settle();
    for (int i = 0; i < 5; ++i, rig.advance(36)) EXPECT_TRUE(gun().fire(muzzle, chest, bomb)) << i;
    EXPECT_EQ(server.shots.size(), 5U);
}

}  // namespace shooting::flow
