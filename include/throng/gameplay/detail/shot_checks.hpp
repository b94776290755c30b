#pragma once

// The judging that does not depend on a game's payload.

#include <throng/gameplay/shot_rules.hpp>
#include <throng/world/call_status.hpp>
#include <throng/world/world.hpp>

namespace throng::detail {

/// Stops the program if a weapon is out of range.
void check_limits(const ShotLimits& limits, unsigned weapons);
/// The first tick that is so long from now.
Tick tick_after(const World& world, Duration span);

/// What the refusal of a call means for the shot in it.
ShotVerdict verdict_of(CallStatus status);
/// Whether a client may give a shot this number. It cannot jump far, so it cannot use the numbers up.
bool follows(std::uint32_t number, std::uint32_t last);

/// Holds one weapon to its rate. It counts in the shooter's own time, so shots that a bad link delivers in a
/// bunch still pass, unless they are over 0.7 s old.
class Cadence {
public:
    bool is_ready(const World& world, ViewTime seen) const;
    void note_shot(const World& world, ViewTime seen, Duration interval);

    friend bool operator==(const Cadence&, const Cadence&) = default;

private:
    static double moment_of(const World& world, ViewTime seen);

    /// In ticks.
    double ready_at_ = 0;
};

/// What one side remembers of a shot, or of one of its stages.
struct ShotRecord {
    ViewTime seen;
    Tick expires = 0;
    /// Of its `fire`. It is `not_landed` while a stage waits for the server's projectile.
    ShotVerdict verdict = ShotVerdict::accepted;
    bool by_owner = false;
    std::vector<Handle> targets;

    struct Landing {
        glm::vec3 point;
        Tick tick;
    };
    /// In a first stage: where the server's projectile came down for each later one.
    std::vector<Landing> landings;

    /// Notes the target, unless the shot cannot take it.
    ShotVerdict admit(Handle target, const ShotLine& line, const WeaponRules& weapon);
};

ShotVerdict check_range(const ShotLine& line, const WeaponRules& weapon);
ShotVerdict check_muzzle(const World& world, const ShotLine& line, const ShotLimits& limits);

/// Whose view of the world a hit is tested against: with nobody's, the present.
struct Witness {
    PlayerId player;
    ViewTime seen;
};

/// On the server. It corrects the strike to what it finds.
ShotVerdict trace_strike(const World& world, const ShotLine& line, const ShotLimits& limits, Witness witness,
                         Strike& strike);
/// On the target's client, which has no history to test against.
ShotVerdict weigh_strike(const World& world, const ShotLine& line, const ShotLimits& limits, float radius,
                         const Strike& strike);

/// Runs a callback unless it is empty.
template <class Function, class... Arguments>
void tell(const Function& callback, const Arguments&... arguments) {
    if (callback) callback(arguments...);
}

template <class Function, class Subject>
ShotVerdict consult(const Function& check, const Subject& subject) {
    return check ? check(subject) : ShotVerdict::accepted;
}

/// Counts a refusal with authority, and tells the game.
template <class Game>
ShotResult<Game> refuse(ShotRules<Game>& rules, const ShotHit<Game>& hit, ShotVerdict why) {
    ++rules.refused[why];
    tell(rules.on_invalid_shot, hit, why);
    return {.verdict = why};
}

}  // namespace throng::detail
