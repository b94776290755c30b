#pragma once

#include <throng/gameplay/attribute.hpp>

#include "arena/rules/bout.hpp"
#include "arena/rules/command.hpp"

namespace throng::arena {

class AimLine;
struct Dot;
struct Missile;

inline constexpr int quarters_a_tick = 4;

struct WeaponTraits {
    const char* name;
    /// Ticks from one shot to the next, in quarters.
    int interval;
    int first_ammo;
    int most_ammo;
    int ammo_in_a_pickup;
};

inline constexpr std::array<WeaponTraits, weapon_count> weapon_traits{{{"rocket launcher", 96, 8, 25, 5},
                                                                       {"blade thrower", 30, 30, 99, 20},
                                                                       {"piloted rocket", 120, 1, 3, 1},
                                                                       {"rifle", 60, 10, 30, 10}}};

constexpr const WeaponTraits& traits_of(Weapon weapon) {
    return weapon_traits[static_cast<std::size_t>(weapon)];
}

inline constexpr MovementOptions fighter_movement{.walk_speed = 6.5F, .sprint_speed = 9};

/// One life of a contender. At its death it is torn off, and each client has it for some seconds as a
/// ragdoll.
struct Fighter : Actor {
    Movement movement;
    Attribute health{100};
    /// These two are for the rifle.
    Combat<Guns> combat;
    Shootable<Guns> flesh;
    float pitch = 0;
    Weapon weapon = Weapon::rockets;
    /// The thrower's switch, which stays as it is while another weapon is drawn.
    bool laser = false;
    /// It stands still while its player steers a missile.
    bool piloting = false;
    bool dead = false;
    /// How fast the body flies off.
    glm::vec3 death_velocity{};
    Ref<Contender> contender;
    Ref<Dot> dot;
    Ref<Missile> missile;

    // Of clients, only the owner has these.
    /// Of the weapons before the rifle, whose bullets `combat` counts.
    std::array<int, weapon_count - 1> ammo{weapon_traits[0].first_ammo, weapon_traits[1].first_ammo,
                                           weapon_traits[2].first_ammo};
    /// Quarters of a tick until it can fire again.
    int cooldown = 0;
    /// Where its dot is. It does not replicate: the owner works it out for itself, without lag.
    glm::vec3 spot{};

    /// Not for the rifle.
    int& ammo_of(Weapon which) { return ammo.at(static_cast<std::size_t>(which)); }
    /// The shots that are left, for any weapon.
    int rounds_of(Weapon which) const;
    std::optional<Weapon> first_loaded() const;
    /// The dot then takes the place of the crosshair.
    bool shines() const { return laser && weapon == Weapon::blades && !dead; }

    /// Its step. The server calls it by hand for a bot.
    void act(const Command& command, Step step);
    /// On the server: the thrower is destroyed, as by its last blade. A pickup brings a new one.
    void lose_thrower();
    /// On the server, up to what it can carry.
    void add_rounds(Weapon which, int count);

    HitShape body() const;

private:
    void handle_weapons(const Command& command, Step step);
    void update_dot();
    void fire(const AimLine& line, Step step);
    void launch_missile(glm::vec3 muzzle, glm::vec3 direction);
    void cue(Cue::Kind kind) const;
    void appear();
    void click() const { cue(Cue::Kind::laser_click); }
    void fall(Role before) const;
    void leave() const;

public:
    static constexpr auto replication() {
        return describe<Fighter>(
            "Fighter", component<&Fighter::movement>("movement"), component<&Fighter::health>("health"),
            component<&Fighter::combat>("combat"), component<&Fighter::flesh>("flesh"),
            field<&Fighter::pitch>("pitch", angle(8), interpolated, predicted),
            field<&Fighter::weapon>("weapon", range(Weapon::rockets, Weapon::rifle), predicted),
            field<&Fighter::laser>("laser", predicted, notify<&Fighter::click>),
            field<&Fighter::piloting>("piloting", predicted), field<&Fighter::dead>("dead"),
            field<&Fighter::death_velocity>("death_velocity", quantize(-32, 32, 0.25)),
            field<&Fighter::contender>("contender"), field<&Fighter::dot>("dot"),
            field<&Fighter::missile>("missile"),
            field<&Fighter::ammo>("ammo", range(0, 99), predicted, owner_only),
            field<&Fighter::cooldown>("cooldown", range(-4, 123), predicted, owner_only),
            each_tick<&Fighter::act>, hit_shape<&Fighter::body>, when_spawned<&Fighter::appear>,
            when_role_changes<&Fighter::fall>, when_destroyed<&Fighter::leave>);
    }
};

}  // namespace throng::arena
