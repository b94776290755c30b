#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <throng/world/runtime.hpp>

#include <throng/throng.hpp>

namespace runtime_scene {

using namespace throng;
using namespace throng::runtime;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

inline std::int64_t number(const Value& value) {
    return std::get<std::int64_t>(value);
}

inline Field counter(Field field) {
    field.kind = Kind::integer;
    field.format = range(0, 100);
    return field;
}

/// One actor of a type that each test describes, with a client that owns it and one that does not.
struct Runtime : testing::Test {
    void start(Description description) {
        description.name = "Thing";
        const Result<Type> defined = define(std::move(description));
        if (!defined) throw std::invalid_argument(defined.error().message);
        type = *defined;
        rig.emplace(*Schema::of({*type}), RigOptions{.conditions = {.delay = std::chrono::milliseconds{20}}});
        owner = &rig->add_client();
        other = &rig->add_client();
        settle();
        actor = *spawn(world(), Object{*type}, {.owner = owner->player()});
        settle();
    }

    void settle() { rig->advance(45); }
    World& world() { return rig->server().world(); }
    Ref<Object> on(Client* client) const { return client->world().get<Object>(actor); }

    void set(Member field, Value value) {
        EXPECT_TRUE(actor->set(field, std::move(value)));
        settle();
    }

    void note(const Object& where, std::string_view what) {
        const bool is_owner = &where.world() == &owner->world();
        log.push_back(fmt::format(
            "{} {}", where.world().is_server() ? "server" : std::array{"other", "owner"}[is_owner], what));
    }
    auto noting(const char* what) {
        return [this, what](const Object& where, auto&&...) { note(where, what); };
    }
    std::vector<std::string> take_log() { return std::exchange(log, {}); }

    std::vector<std::string> log;
    std::optional<Type> type;
    std::optional<Rig> rig;
    Client* owner = nullptr;
    Client* other = nullptr;
    Ref<Object> actor;
};

}  // namespace runtime_scene
