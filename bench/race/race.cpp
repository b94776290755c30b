#include "bench/race/race.hpp"

#include <fmt/core.h>
#include <algorithm>

#include "bench/race/agreement.hpp"
#include "bench/race/driver.hpp"
#include "bench/race/marshal.hpp"
#include "bench/race/steward.hpp"

namespace throng::bench::race {
namespace {

using namespace std::chrono_literals;

constexpr Duration wild_span = 10s;
/// Longer than a late press waits, so that nothing is still to come.
constexpr Duration quiet_span = 2s;
/// A send rate that has backed off takes many seconds to return.
constexpr Duration longest_settling = 20s;
constexpr Duration between_comparisons = 200ms;

Ledger draw_ledger(Dice& dice) {
    Ledger ledger{
        .options = {.tick_rate = dice.any_of({20.0, 30.0, 30.0, 60.0}), .timeout = 60s, .resume_grace = 60s}};
    if (dice.one_in(3)) {
        ledger.options.first_tick = dice.any_of({(1U << 24) - 100, (1U << 31) - 100, 4'000'000'000U});
        ledger.count("race.late_first_ticks");
    }
    if (dice.one_in(3)) {
        ledger.options.tiers = {.foreground_size = 2, .midground_size = dice.any_of({0U, 1U})};
        ledger.count("race.small_tiers");
    }
    for (Luck& luck : ledger.luck) luck = dice.any_of({Luck::perfect, Luck::mild, Luck::rough, Luck::rough});
    return ledger;
}

/// The server and each client update at their own times.
class Race {
public:
    explicit Race(std::uint64_t seed);

    soak::Outcome play();

private:
    void run_for(Duration span);
    void update_server();
    void crash_and_resume(Seat seat);
    Seat seat_of(PlayerId player) const { return std::stoul(std::string{server_.ticket_of(player)}); }
    void settle();
    std::optional<std::string> find_unrest();
    bool has_failed() const { return ledger_.outcome.violation.has_value(); }

    Dice dice_;
    Ledger ledger_;
    Marshal marshal_{ledger_};
    Schema schema_ = Schema::of<Runner, Ball, Shot>();
    SimulatedNetwork network_;
    Server server_{schema_, network_.server(), ledger_.options};
    Steward steward_{ledger_, server_.world(), dice_};
    std::array<std::optional<Driver>, seats> drivers_;
    std::array<std::uint64_t, seats> corrections_{};
    Time now_{};
    Time next_update_at_{};
    bool wild_ = true;
};

Race::Race(std::uint64_t seed) : dice_(~seed), ledger_(draw_ledger(dice_)), network_(seed) {
    server_.world().set_context<Observer>(marshal_);
    server_.on_warning([](std::string_view /*overload*/) {});
    server_.on_join([this](PlayerId player) { steward_.welcome(seat_of(player), player); });
    server_.on_resume([this](PlayerId /*player*/) { ledger_.count("race.resumes"); });
    server_.on_tick([this](Step step) {
        marshal_.check_steps(step.tick);
        if (wild_) steward_.act(step.tick);
    });
    for (Seat seat = 0; seat < seats; ++seat)
        drivers_[seat].emplace(ledger_, schema_, network_, dice_, Driver::Entry{seat});
}

soak::Outcome Race::play() {
    const Duration until_crash = wild_span * dice_.integer(1, 9) / 10;
    run_for(until_crash);
    crash_and_resume(dice_.below(seats));
    run_for(wild_span - until_crash);
    wild_ = false;
    for (auto& driver : drivers_) driver->rest();
    settle();
    if (!has_failed()) marshal_.check_presses();
    return ledger_.outcome;
}

void Race::run_for(Duration span) {
    for (now_ += span; !has_failed();) {
        Driver& first =
            **std::ranges::min_element(drivers_, {}, [](const auto& each) { return each->next_frame_at(); });
        if (std::min(first.next_frame_at(), next_update_at_) >= now_) return;
        first.next_frame_at() < next_update_at_ ? first.run_frame() : update_server();
    }
}

void Race::update_server() {
    if (wild_) steward_.act(server_.world().tick() + 1);
    server_.update(next_update_at_);
    next_update_at_ = server_.next_tick_at();
    if (!wild_ || !dice_.one_in(std::size_t{8} * ledger_.ticks_a_second())) return;
    next_update_at_ += 1ms * (dice_.one_in(3) ? dice_.integer(150, 1200) : dice_.integer(10, 150));
    ledger_.count("race.server_stalls");
}

void Race::crash_and_resume(Seat seat) {
    const std::optional<ResumeToken> token = drivers_[seat]->client().resume_token();
    if (ledger_.luck[seat] != Luck::rough || !token) return;
    drivers_[seat]->crash();
    const Time back_at = now_ + dice_.any_of({0ms, 300ms, 1500ms});
    drivers_[seat].emplace(ledger_, schema_, network_, dice_, Driver::Entry{seat, back_at, token});
}

void Race::settle() {
    const Time deadline = now_ + longest_settling;
    for (Time restless = now_; now_ < restless + quiet_span && !has_failed();) {
        run_for(between_comparisons);
        const std::optional<std::string> unrest = find_unrest();
        if (unrest) restless = now_;
        if (unrest && now_ > deadline) ledger_.fail("long after the last fault, " + *unrest);
    }
}

std::optional<std::string> Race::find_unrest() {
    std::optional<std::string> unrest;
    for (Seat seat = 0; seat < seats; ++seat) {
        Client& client = drivers_[seat]->client();
        const std::uint64_t corrections = client.stats().timeline.corrections;
        auto found = find_disagreement(ledger_, server_.world(), client.world(), seat);
        if (std::exchange(corrections_[seat], corrections) != corrections) found = "is still corrected";
        if (found) unrest = fmt::format("client {} {}", seat, *found);
    }
    return unrest;
}

}  // namespace

soak::Outcome run_race(std::uint64_t seed) {
    return Race{seed}.play();
}

}  // namespace throng::bench::race
