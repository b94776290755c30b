#include "bench/aim/duel.hpp"

#include <throng/throng.hpp>

#include <map>

#include "bench/aim/pilot.hpp"

namespace throng::bench::aim {
namespace {

using namespace std::chrono_literals;

/// Near 60 a second, and out of step with the ticks.
constexpr Duration frame = 16'500us;
constexpr Duration path_span = 6s;

Scenery rolling_ground() {
    return {
        Terrain::sample(100, 1, [](glm::vec2 at) { return 2 * std::sin(at.x / 20) * std::cos(at.y / 20); })};
}

/// How far a shot passes from the surface of a fighter that stands somewhere; under 0 for a hit.
float clearance(const Shot& shot, glm::vec3 feet) {
    const glm::dvec3 direction{shot.direction};
    const auto across = [&](glm::dvec3 vector) { return vector - glm::dot(vector, direction) * direction; };
    const glm::dvec3 base = across(feet + glm::vec3{0, 0, body_size.radius} - shot.eye);
    const glm::dvec3 axis = across({0, 0, body_size.height - 2 * body_size.radius});
    const double share = std::clamp(-glm::dot(base, axis) / glm::dot(axis, axis), 0.0, 1.0);
    return static_cast<float>(glm::length(base + share * axis)) - body_size.radius;
}

RigOptions rig_options(const DuelOptions& options) {
    const auto delay =
        std::chrono::duration_cast<Duration>(std::chrono::duration<double, std::milli>{options.rtt_ms / 2});
    RigOptions rig{.conditions = {.delay = delay, .loss = options.loss_percent / 100},
                   .seed = static_cast<std::uint64_t>(options.seed),
                   .overhead = udp_overhead};
    if (options.no_rewind) rig.server.rewind_limit = {};
    return rig;
}

class Duel {
public:
    explicit Duel(const DuelOptions& options);

    Result<DuelFigures> run();

private:
    struct Player {
        Pilot pilot;
        Field field;
        Client* client = nullptr;
        Ref<Fighter> truth;
        int corrections = 0;

        Ref<Fighter> copy_of(const Player& player) const {
            return client->world().get<Fighter>(player.truth);
        }
    };

    bool seat(Player& player);
    Trigger steer(Player& player);
    void note_fired(const Shot& shot);
    void note_judged(const Shot& shot);
    void play(Duration span);
    void draw();

    const DuelOptions& options_;
    HeightField ground_{rolling_ground()};
    Field servers_field_{ground_};
    Player shooter_;
    Player target_;
    Rig rig_;
    bool moving_ = true;
    std::optional<Time> measured_since_;
    /// Where the shooter's last frame had the target.
    std::optional<glm::vec3> drawn_target_;
    std::map<InputId, Verdicts*> unjudged_;
    DuelFigures figures_;
};

Duel::Duel(const DuelOptions& options)
    : options_(options),
      shooter_{Pilot{2 * static_cast<std::uint64_t>(options.seed), {-12.5F, 0, 0}}, {ground_}},
      target_{Pilot{2 * static_cast<std::uint64_t>(options.seed) + 1, {12.5F, 0, 0}}, {ground_}},
      rig_(Schema::of<Fighter>(), rig_options(options)) {
    rig_.server().world().set_context(servers_field_);
    servers_field_.on_shot = [this](const Shot& shot) { note_judged(shot); };
    shooter_.field.on_shot = [this](const Shot& shot) { note_fired(shot); };
}

bool Duel::seat(Player& player) {
    Client& client = *(player.client = &rig_.add_client());
    client.world().set_context(player.field);
    client.on_input([this, &player] { return steer(player); });
    client.on_correction([this, &player](const Correction& correction) {
        if (measured_since_ && correction.distance > 0.01F) ++player.corrections;
    });
    if (!rig_.advance_until([&] { return client.connected(); })) return false;
    player.truth = rig_.server().world().spawn<Fighter>();
    player.truth->movement.position = player.pilot.home() + glm::vec3{0, 0, 3};
    rig_.server().world().possess(player.truth, client.player());
    return true;
}

Trigger Duel::steer(Player& player) {
    const glm::vec3 position = player.copy_of(player)->movement.position;
    if (!moving_) return {};
    return &player == &shooter_ && drawn_target_ ? player.pilot.attack(position, *drawn_target_)
                                                 : player.pilot.roam(position);
}

void Duel::note_fired(const Shot& shot) {
    if (!measured_since_ || !drawn_target_) return;
    const float gap = clearance(shot, *drawn_target_);
    if (shot.hit != (gap <= 0) && std::abs(gap) > 0.001F) ++figures_.mismatches;
    if (gap > 0 && (gap < 0.1F || gap > 0.5F)) return;
    Verdicts& kind = gap <= 0 ? figures_.hits : figures_.misses;
    ++kind.shots;
    unjudged_[shot.input] = &kind;
    const float distance = glm::distance(shot.eye, *drawn_target_);
    figures_.nearest = std::min(figures_.nearest, distance);
    figures_.farthest = std::max(figures_.farthest, distance);
}

void Duel::note_judged(const Shot& shot) {
    if (const auto fired = unjudged_.extract(shot.input); fired && shot.hit) ++fired.mapped()->confirmed;
}

void Duel::play(Duration span) {
    for (const Time end = rig_.now() + span; rig_.now() < end;) {
        rig_.advance_frame(frame);
        draw();
    }
}

void Duel::draw() {
    const Ref<Fighter> own = shooter_.copy_of(shooter_);
    const Ref<Fighter> target = shooter_.copy_of(target_);
    if (!own || !target) return drawn_target_.reset();
    drawn_target_ = shown<&Movement::position>(target);
    if (!options_.keeps_path || !measured_since_ || rig_.now() - *measured_since_ > path_span) return;
    figures_.path.push_back({std::chrono::duration<double>{rig_.now() - *measured_since_}.count(),
                             shown<&Movement::position>(own), shooter_.truth->movement.position,
                             *drawn_target_, target_.truth->movement.position});
}

Result<DuelFigures> Duel::run() {
    if (!seat(shooter_) || !seat(target_)) return Error{"a player could not join"};
    play(5s);
    const std::chrono::duration<double> span = options_.minutes * 60s;
    const LinkStats before = shooter_.client->stats().link;
    const std::uint64_t down_before = rig_.server().stats(shooter_.client->player()).link.bytes_sent;
    measured_since_ = rig_.now();
    play(std::chrono::duration_cast<Duration>(span));
    if (!shooter_.client->connected() || !target_.client->connected())
        return Error{"a player lost its connection"};

    const auto kbit_s = [&](std::uint64_t bytes) {
        return static_cast<double>(bytes) * 8 / 1000 / span.count();
    };
    figures_.up_kbit_s = kbit_s(shooter_.client->stats().link.bytes_sent - before.bytes_sent);
    figures_.down_kbit_s =
        kbit_s(rig_.server().stats(shooter_.client->player()).link.bytes_sent - down_before);
    figures_.corrections = std::max(shooter_.corrections, target_.corrections);
    moving_ = false;
    play(10s);
    for (const Player* const player : {&shooter_, &target_}) {
        const Ref<Fighter> copy = shooter_.copy_of(*player);
        if (!copy || shown<&Movement::position>(copy) != player->truth->movement.position)
            ++figures_.mismatches;
    }
    return figures_;
}

}  // namespace

Result<DuelFigures> run_duel(const DuelOptions& options) {
    return Duel{options}.run();
}

}  // namespace throng::bench::aim
