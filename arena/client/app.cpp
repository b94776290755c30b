#include "arena/client/app.hpp"

#include <throng/transport/clock.hpp>

#include <thread>

#include "arena/rules/text.hpp"
#include "arena/server/settings.hpp"
#include "programs/console.hpp"

namespace throng::arena::client {
namespace {

constexpr const char* every_address = "0.0.0.0:7777";
/// After a stall, effects go on from where they were.
constexpr float longest_frame_seconds = 0.1F;

View view_named(std::string_view name) {
    if (name == "above") return View::above;
    return name == "field" ? View::field : View::shoulder;
}

}  // namespace

App::App(Window& window, Options options, const Settings& settings, std::shared_ptr<const Map> map)
    : window_(window),
      options_(std::move(options)),
      settings_(settings),
      saved_(settings),
      map_(std::move(map)),
      gui_(window),
      renderer_(is_software_gl()),
      controls_(settings_),
      browser_(settings_,
               {options_.lobby.value_or(settings.lobby), options_.lobby_ca.value_or(settings.lobby_ca)},
               options_.steam_library),
      browser_screen_(browser_, settings_, {.password = host_password()}),
      is_browser_open_(options_.lobby.has_value()),
      password_(options_.connect ? options_.password : "") {}

Result<programs::Report> App::run() {
    // The first frame bakes the level, and no connection should have to wait for that.
    draw_backdrop({}, 0);
    if (const std::optional<Mode> mode = named<Mode>(mode_names, options_.host)) {
        const Result<> begun =
            host({*mode, options_.password, options_.lobby.has_value(), options_.on_steam});
        if (!begun) return begun.error();
    }
    if (options_.connect) set_out(password_).to_address(*options_.connect);
    if (options_.invitation) accept_invitation(*options_.invitation);
    loop();
    return finish();
}

void App::loop() {
    const Time started = steady_now();
    for (Time last = started; !quits_;) {
        const Time now = steady_now();
        const float seconds =
            std::min(std::chrono::duration<float>{now - last}.count(), longest_frame_seconds);
        if (options_.progress && floor<std::chrono::seconds>(now) != floor<std::chrono::seconds>(last))
            std::fputs(report().to_json().c_str(), stderr);
        last = now;

        take_events();
        update(now, seconds);
        const Choice choice = draw(seconds);
        quits_ |= choice == Choice::quit || options_.limit.is_over(now - started);
        // The last frame stays in the back buffer, where a screenshot can read it.
        if (quits_) break;
        // A hosted server ticks while the driver draws, which under software GL takes as long.
        glFlush();
        if (play_) play_->session().serve(steady_now());
        window_.end_frame();
        obey(choice);
        std::this_thread::sleep_for(now + Duration{std::chrono::seconds{1}} / settings_.frame_limit -
                                    steady_now());
    }
}

Result<programs::Report> App::finish() {
    const Result<> saved = options_.screenshot ? window_.save_screenshot(*options_.screenshot) : Result<>{};
    const bool is_connecting = is_waiting();
    leave();
    for (; leaving_; go_on_leaving(steady_now())) std::this_thread::sleep_for(std::chrono::milliseconds{2});
    programs::Report figures = report();
    if (options_.connect && is_connecting) figures.fail("the run ended before the server had answered");
    if (options_.connect && !failure_.empty() && !last_tally_.has_played()) figures.fail(failure_);
    if (!saved) figures.fail(saved.error().message);
    return figures;
}

GameOptions App::game_to_host(Mode mode) const {
    const std::string name = clean_text(options_.server_name.value_or(settings_.server_name), max_name_size);
    GameOptions game{.mode = mode, .name = name.empty() ? player_name() : name, .map = map_};
    if (mode == Mode::battle) {
        game.npcs = options_.npcs.value_or(settings_.soldiers - 1);
    } else if (mode == Mode::coop) {
        game.npcs = options_.npcs.value_or(0);
        game.allies = options_.allies.value_or(settings_.allies);
        game.coop.seed = options_.seed ? *options_.seed : std::random_device{}() % greatest_seed;
    } else {
        game.npcs = std::min(options_.npcs.value_or(settings_.bots), most_contenders - 1);
    }
    return game;
}

Result<> App::host(const Hosting& hosting) {
    Result<Steam>& steam = browser_.steam.steam();
    if (hosting.on_steam && !steam) return steam.error();
    const char* const usual_address = settings_.admit_others ? every_address : programs::default_address;
    Frontage frontage{.address = options_.listen.value_or(usual_address),
                      .password = hosting.password,
                      .steam = hosting.on_steam ? &*steam : nullptr};
    if (hosting.in_lobby && !browser_.lobby.address().url.empty()) frontage.lobby = browser_.lobby.address();
    // The last match may still have the port.
    leaving_.reset();
    auto server = ListenServer::open(game_to_host(hosting.mode), frontage);
    if (!server) return server.error();
    begin(std::make_unique<Session>(std::move(*server), player_name(), options_.net));
    return {};
}

Joining& App::set_out(std::string password) {
    leave();
    // The last match would else give up, later, its place in a Steam lobby that this may enter again.
    leaving_.reset();
    failure_.clear();
    return joining_.emplace(browser_, player_name(), std::move(password));
}

void App::accept_invitation(SteamLobbyId lobby) {
    is_browser_open_ = true;
    set_out().to_steam_lobby(lobby);
}

void App::go_on_joining() {
    if (!joining_) return;
    std::optional<Result<Passage>> outcome = joining_->update();
    if (!outcome) return;
    const std::optional<Row> locked = joining_->locked_server();
    joining_.reset();
    if (locked) return browser_screen_.ask_for_password(*locked);
    if (!*outcome) return fail(outcome->error().message);
    programs::log_info("joining " + (*outcome)->title);
    begin(std::make_unique<Session>(std::move(**outcome), player_name(), options_.net));
}

void App::begin(std::unique_ptr<Session> session) {
    failure_.clear();
    play_ = std::make_unique<Play>(std::move(session), controls_, speakers_, view_named(options_.view));
    save_settings_if_changed();
}

void App::leave() {
    joining_.reset();
    if (play_) {
        last_tally_ = play_->tally();
        play_->leave(steady_now());
        leaving_ = std::move(play_);
    }
    save_settings_if_changed();
}

void App::go_on_leaving(Time now) {
    if (!leaving_) return;
    leaving_->session().update(now);
    if (leaving_->session().has_left(now)) leaving_.reset();
}

void App::fail(const std::string& cause) {
    failure_ = clean_text(cause, 400);
    programs::log_warning((is_browser_open_ ? "back at the browser: " : "back at the menu: ") + failure_);
    leave();
}

void App::obey(Choice choice) {
    Result<> outcome;
    switch (choice) {
        case Choice::host_deathmatch: outcome = host({Mode::deathmatch, host_password()}); break;
        case Choice::host_coop: outcome = host({Mode::coop, host_password()}); break;
        case Choice::host_battle: outcome = host({Mode::battle, host_password()}); break;
        case Choice::host_as_asked: outcome = host(browser_screen_.hosting()); break;
        case Choice::join: set_out(password_).to_address(settings_.address); break;
        case Choice::join_listed:
            set_out(browser_screen_.take_password()).to_server(browser_screen_.server());
            break;
        case Choice::quick_match: set_out().to_any(); break;
        case Choice::open_browser:
        case Choice::close_browser:
            is_browser_open_ = choice == Choice::open_browser;
            failure_.clear();
            save_settings_if_changed();
            break;
        case Choice::resume: play_->close_menu(); break;
        case Choice::leave: leave(); break;
        case Choice::quit:
        case Choice::none: break;
    }
    if (!outcome) fail(outcome.error().message);
}

void App::take_events() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        if (event.type == SDL_QUIT) quits_ = true;
        if (shortcut_of(event) == Shortcut::fullscreen) settings_.fullscreen = !settings_.fullscreen;
        if (is_browsing() && browser_screen_.handle(event)) continue;
        if (is_waiting() && shortcut_of(event) == Shortcut::menu) leave();
        Gui::handle(event);
        controls_.handle(event);
        if (play_) play_->handle(event);
        steer_or_point();
    }
}

void App::steer_or_point() {
    controls_.set_active(is_in_match() && !play_->is_in_menu() && !play_->is_typing());
}

void App::update(Time now, float seconds) {
    window_.set_fullscreen(settings_.fullscreen);
    speakers_.set_volume(settings_.volume);
    controls_.advance(seconds);
    browser_.update(now);
    if (is_browsing()) browser_.refresh(now, browser_screen_.in_view());
    if (const std::optional<SteamLobbyId> lobby = browser_.steam.take_invitation()) accept_invitation(*lobby);
    go_on_leaving(now);
    go_on_joining();
    if (play_) play_->update(now);
    if (const auto ending = play_ ? play_->session().ending() : std::nullopt) fail(*ending);
    steer_or_point();
}

Choice App::draw(float seconds) {
    const glm::vec2 pixels = window_.pixels();
    const Camera lens{.field_of_view = static_cast<float>(settings_.field_of_view),
                      .aspect = pixels.x / pixels.y};
    window_.begin_frame();
    Gui::begin_frame(!is_in_match() || play_->is_in_menu());
    Choice choice = Choice::none;
    if (is_in_match()) {
        play_->draw(renderer_, lens, seconds);
        if (play_->is_in_menu()) choice = show_match_menu(settings_, play_->session().title());
    } else {
        draw_backdrop(lens, seconds);
        choice = show_menus();
    }
    Gui::end_frame();
    return choice;
}

Choice App::show_menus() {
    if (joining_) return show_waiting(joining_->activity());
    if (play_) return show_waiting("Connecting to " + play_->session().title());
    return is_browser_open_ ? browser_screen_.show(failure_) : show_main_menu(settings_, password_, failure_);
}

void App::draw_backdrop(const Camera& lens, float seconds) {
    backdrop_seconds_ += seconds;
    const Camera camera = overview(*map_, backdrop_seconds_).through(lens);
    Shapes shapes;
    shapes.begin(camera);
    draw_lifts(shapes, *map_, {.tick = static_cast<Tick>(backdrop_seconds_ * ticks_per_second)});
    renderer_.draw(*map_, camera, shapes);
}

void App::save_settings_if_changed() {
    if (std::exchange(saved_, settings_) == settings_) return;
    if (const Result<> saved = save_settings(settings_, options_.settings_file); !saved)
        programs::log_warning(saved.error().message);
}

programs::Report App::report() const {
    programs::Report figures = (play_ ? play_->tally() : last_tally_).report();
    if (!failure_.empty()) figures.set("ending", failure_);
    if (is_browsing()) browser_screen_.add_figures(figures);
    return figures;
}

}  // namespace throng::arena::client
