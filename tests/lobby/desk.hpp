#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <deque>
#include <nlohmann/json.hpp>

#include "lobby/input.hpp"
#include "lobby/routes.hpp"

namespace throng::lobby::test {

using Json = nlohmann::json;
using Names = std::vector<std::string>;
using namespace std::chrono_literals;

struct Game {
    explicit Game(const std::string& name, const Json& changes = Json::object())
        : bearer("Bearer secret of " + name), id(*id_of_bearer(bearer)) {
        facts["name"] = name;
        facts.update(changes);
    }

    std::string path() const { return "/v1/servers/" + id; }

    online::Probe probe() const { return {{.id = id, .info = *read_server(facts.dump())}}; }

    std::string bearer;
    std::string id;
    std::string ip = "192.0.2.1";
    Json facts{
        {"public_key", std::string(64, 'a')}, {"port", 7777}, {"query_port", 27015}, {"max_players", 8}};
};

struct Answer : Reply {
    Json json = Json::parse(body, nullptr, false);
};

/// A lobby on virtual time. It has no sockets: the test answers its queries.
class Desk {
public:
    struct Query {
        std::string address;
        OnAnswer on_answer;
    };

    explicit Desk(const Limits& limits = {})
        : registry_(limits,
                    [this](std::string_view address, OnAnswer on_answer) {
                        queries.push_back({std::string{address}, std::move(on_answer)});
                    }),
          routes_(limits, registry_, signer) {}

    Answer send(const Request& request) { return {routes_.answer(request, now, date)}; }

    Answer send(std::string_view method, std::string_view target, std::string_view body = {}) {
        return send({Peer::at("198.51.100.1"), method, target, {}, body});
    }

    Answer heartbeat(const Game& game) {
        return send({Peer::at(game.ip), "PUT", game.path(), game.bearer, game.facts.dump()});
    }

    Answer withdraw(const Game& game) {
        return send({Peer::at(game.ip), "DELETE", game.path(), game.bearer});
    }

    void answer_oldest(const Result<online::Probe>& answer) {
        const Query query = queries.at(0);
        queries.pop_front();
        query.on_answer(answer);
    }

    Game list(Game game) {
        heartbeat(game);
        answer_oldest(game.probe());
        return game;
    }

    Names names(const std::string& query = {}) { return names_in(send("GET", "/v1/servers?" + query)); }

    static Names names_in(const Answer& page) {
        Names names;
        for (const Json& server : page.json.at("servers")) names.push_back(server.at("name"));
        return names;
    }

    Time now{100s};
    online::WallTime date{1'800'000'000'500ms};
    online::TicketSigner signer{ServerKey::generate()};
    std::deque<Query> queries;

private:
    Registry registry_;
    Routes routes_;
};

}  // namespace throng::lobby::test
