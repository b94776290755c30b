#pragma once

// A shooting range on a rig, on which each side logs what it is told.

#include <gmock/gmock.h>
#include <throng/gameplay/combat.hpp>
#include <throng/gameplay/height_field.hpp>
#include <throng/throng.hpp>

#include <deque>

namespace shooting {

using namespace throng;
using namespace std::chrono_literals;

struct Round {
    int power = 10;
    std::string mark;

    static constexpr auto replication() {
        return describe<Round>("Round", field<&Round::power>("power", range(0, 200)),
                               field<&Round::mark>("mark", max_length(4)));
    }
};

struct Game : PlainShots {
    using Payload = Round;
    /// The health that is left.
    using Custom = int;
};

enum Weapon : std::uint8_t { pistol, shotgun, bomb };
constexpr int shells = 3;

using Log = std::vector<std::string>;
using Told = ShotHit<Game>;

/// One world's rules, and what they were told.
struct Side {
    ShotRules<Game> rules;
    World* world = nullptr;
    Client* client = nullptr;
    Log log;
    std::vector<Shot<Game>> shots;
    std::vector<Told> hits;
    std::vector<ShotResult<Game>> results;
    std::vector<glm::vec3> rough_ends;
};

struct Gunner : Actor {
    glm::vec3 position{};
    int health = 100;
    int team = 0;
    bool immune = false;
    Combat<Game> combat;
    Shootable<Game> body;

    // NOLINTNEXTLINE(*-to-static)
    HitShape shape() const { return HitShape::capsule({0, 0, 0.4F}, {0, 0, 1.4F}, 0.4F); }
    bool check_health(int& /*proposed*/) const { return !body.is_judging_former_life(); }
    void appear() {
        combat.use(world().context<Side>().rules);
        body.use(world().context<Side>().rules);
    }

    static constexpr auto replication() {
        return describe<Gunner>(
            "Gunner", field<&Gunner::position>("position", quantize(-512, 512, 0.01), location, interpolated),
            field<&Gunner::health>("health", range(0, 100), owner_writes<&Gunner::check_health>),
            field<&Gunner::team>("team", background), field<&Gunner::immune>("immune", owner_only),
            component<&Gunner::combat>("combat"), component<&Gunner::body>("body"), hit_shape<&Gunner::shape>,
            when_spawned<&Gunner::appear>);
    }
};

/// It supplies its checks and its handler as a subclass, and ends at its first hit.
struct Planks : Shootable<Game> {
    ShotVerdict check_locally(const Told& hit) override {
        return hit.shot.payload.power > 0 ? ShotVerdict::accepted : ShotVerdict::forbidden;
    }
    ShotVerdict check(const Told& hit) override {
        return hit.shot.payload.power > 5 ? ShotVerdict::accepted : ShotVerdict::forbidden;
    }
    ShotResult<Game> handle_hit(const Told& /*hit*/) override {
        world().destroy(handle());
        return {.damage = 1, .killed = true};
    }

    static constexpr auto replication() { return describe<Planks>("Planks", inherit<Shootable<Game>>); }
};

struct Crate : Actor {
    glm::vec3 position{};
    Planks planks;

    HitShape shape() const { return HitShape::box({0, 0, 1}, {0.4F, 1, 1}); }  // NOLINT(*-to-static)
    void appear() { planks.use(world().context<Side>().rules); }

    static constexpr auto replication() {
        return describe<Crate>("Crate", field<&Crate::position>("position", location),
                               component<&Crate::planks>("planks"), hit_shape<&Crate::shape>,
                               when_spawned<&Crate::appear>);
    }
};

/// A shooter at the origin, a target 20 m along x, and a wall across x = 10 from y = 5 on. The link has a
/// round trip of 150 ms and loses 5%.
class Range : public testing::TestWithParam<Judge> {
protected:
    static constexpr glm::vec3 muzzle{0, 0, 1.4F};
    static constexpr glm::vec3 chest{19.6F, 0, 1.4F};

    Range();

    Side& add_player();
    /// It has the shooter and the target in these tiers.
    Side& add_observer(Tier of_shooter, Tier of_target);
    Ref<Gunner> add_gunner(glm::vec3 place, const Side* owner = nullptr);

    /// The shooter's own copy.
    Combat<Game>& gun() { return shooters.world->get<Gunner>(shooter)->combat; }
    /// Fires at the target's chest, and applies the shot.
    ShotVerdict shoot(int power = 10);
    void settle() { rig.advance(90); }
    /// Where the target's hits are judged.
    Side& judge() { return GetParam() == Judge::server ? server : targets; }
    /// Gives the shooter's client limits that it cannot reach, as a cheater would.
    void cheat();
    /// Of the results that the shooter got.
    std::vector<ShotVerdict> verdicts() const;

    // These outlive the rig, which ends actors.
    std::deque<Side> sides;
    Side& server = sides.emplace_back();
    Rig rig;
    World& world = rig.server().world();
    Side& shooters = add_player();
    Side& targets = add_player();
    Ref<Gunner> shooter;
    Ref<Gunner> target;
};

inline std::string judge_name(const testing::TestParamInfo<Judge>& info) {
    return info.param == Judge::server ? "server" : "target";
}

}  // namespace shooting
