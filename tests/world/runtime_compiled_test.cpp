// A run-time type on one side of a connection, and a compiled one of the same description on the other.

#include <gmock/gmock.h>
#include <throng/world/runtime.hpp>

#include <throng/glm.hpp>
#include <throng/throng.hpp>

namespace runtime_compiled_test {

using namespace throng;
using namespace throng::runtime;
using testing::ElementsAre;
using testing::Pair;

struct Helm {
    float rudder = 0;
    bool rowing = false;

    static constexpr auto replication() {
        return describe<Helm>("Helm", field<&Helm::rudder>("rudder", quantize(-1, 1, 0.25)),
                              field<&Helm::rowing>("rowing"));
    }
};

struct Ship : Actor {
    glm::vec3 position{};
    glm::quat facing{1, 0, 0, 0};
    glm::vec2 wind{1, 0};
    float heading = 0;
    double mass = 0;
    int hull = 0;
    std::int64_t gold = 0;
    std::string name;
    std::vector<std::byte> flag;
    Ref<Ship> escort;
    PlayerId captain;
    bool sailing = false;
    int sails = 0;
    int speed = 0;
    int plan = 0;
    std::vector<int> cargo;
    std::map<std::string, float> prices;

    Team team = 1;
    Helm helm;

    int trade(const std::string& goods, int count) const {
        return hull + count * static_cast<int>(goods.size());
    }
    void hail() {}
    void sink() {}
    void steer(const Helm& input, Step /*step*/) { helm = input; }

    static constexpr auto replication() {
        return describe<Ship>(
            "Ship",
            field<&Ship::position>("position", quantize(-500, 500, 0.01), location, interpolated,
                                   midground(quantize(-500, 500, 0.5)), background),
            field<&Ship::facing>("facing"), field<&Ship::wind>("wind", unit(10)),
            field<&Ship::heading>("heading", angle(10), background(angle(4))),
            field<&Ship::mass>("mass", initial_only),
            field<&Ship::hull>("hull", range(-5, 100), owner_writes<>),
            field<&Ship::gold>("gold", owner_only), field<&Ship::name>("name", max_length(20)),
            field<&Ship::flag>("flag", max_length(7)), field<&Ship::escort>("escort"),
            field<&Ship::captain>("captain"), field<&Ship::sailing>("sailing", skip_owner),
            field<&Ship::sails>("sails", range(0, 9), only_while<&Ship::sailing>),
            field<&Ship::speed>("speed", range(0, 9), only_while<&Ship::sailing>),
            field<&Ship::plan>("plan", range(0, 9), team_only<&Ship::team>),
            field<&Ship::cargo>("cargo", range(0, 99), max_items(8), midground),
            field<&Ship::prices>("prices", max_items(8), keys(max_length(8))),
            server_rpc<&Ship::trade>("trade", reliable, per_second(5), args(max_length(8), range(0, 9)),
                                     returns(range(0, 200))),
            client_rpc<&Ship::hail>("hail"), multicast_rpc<&Ship::sink>("sink", reach(Tier::midground)),
            each_tick<&Ship::steer>);
    }
};

std::vector<Field> ship_fields() {
    const Source<bool> sailing = [](const Object& ship) { return std::get<bool>(ship.get("sailing")); };
    return {{.name = "position",
             .kind = Kind::vector3,
             .format = quantize(-500, 500, 0.01),
             .tier = Tier::background,
             .midground = quantize(-500, 500, 0.5),
             .location = true,
             .interpolated = true},
            {"facing", Kind::rotation},
            {"wind", Kind::vector2, unit(10), Point{1, 0, 0}},
            {.name = "heading",
             .kind = Kind::float32,
             .format = angle(10),
             .tier = Tier::background,
             .background = angle(4)},
            {.name = "mass", .kind = Kind::float64, .initial_only = true},
            {.name = "hull", .kind = Kind::integer, .format = range(-5, 100), .owner_writes = true},
            {.name = "gold", .kind = Kind::integer, .owner_only = true},
            {"name", Kind::text, max_length(20)},
            {"flag", Kind::bytes, max_length(7)},
            {"escort", Kind::handle},
            {"captain", Kind::player},
            {.name = "sailing", .skip_owner = true},
            {.name = "sails", .kind = Kind::integer, .format = range(0, 9), .only_while = sailing},
            {.name = "speed", .kind = Kind::integer, .format = range(0, 9), .only_while = sailing},
            {.name = "plan",
             .kind = Kind::integer,
             .format = range(0, 9),
             .team_only = [](const Object&) { return Team{1}; }},
            {.name = "cargo",
             .kind = Kind::integer,
             .format = range(0, 99),
             .tier = Tier::midground,
             .container = Container::list,
             .max_items = 8},
            {.name = "prices",
             .kind = Kind::float32,
             .container = Container::map,
             .max_items = 8,
             .keys = Parameter{Kind::text, max_length(8)}}};
}

Description scripted_ship() {
    return {.name = "Ship",
            .fields = ship_fields(),
            .calls = {{.name = "trade",
                       .args = {{Kind::text, max_length(8)}, {Kind::integer, range(0, 9)}},
                       .returns = Parameter{Kind::integer, range(0, 200)},
                       .reliable = true,
                       .per_second = 5},
                      {.name = "hail", .kind = Rpc::client},
                      {.name = "sink", .kind = Rpc::multicast, .reach = Tier::midground}},
            .input = InputStep{
                {{Kind::float32, quantize(-1, 1, 0.25), "rudder"}, {Kind::boolean, exact, "rowing"}},
                [](Object&, const List&, Step) {}}};
}

struct RuntimeAndCompiled : testing::Test {
    Type type = *define(scripted_ship());
    Schema scripted = *Schema::of({type});
    Schema compiled = Schema::of<Ship>();
};

TEST_F(RuntimeAndCompiled, HaveOneHashUntilTheyDiffer) {
    EXPECT_EQ(scripted.hash(), compiled.hash());
    Description other = scripted_ship();
    other.fields[3].background = angle(5);
    EXPECT_NE(Schema::of({*define(other)})->hash(), compiled.hash());
}

TEST_F(RuntimeAndCompiled, AScriptedServerFeedsACompiledClient) {
    Rig rig{scripted};
    Client& client = rig.add_client(compiled);
    ASSERT_TRUE(rig.advance_until([&] { return client.connected(); }));
    World& world = rig.server().world();
    world.set_team(client.player(), 1);
    const Ref<Object> actor = *spawn(world, Object{type}, {.owner = client.player()});
    const std::map<std::string, Value> values{{"position", Point{1, -2, 3.5}},
                                              {"facing", Rotation{0, 1, 0, 0}},
                                              {"wind", Point{0, -3, 9}},
                                              {"mass", 0.1},
                                              {"hull", -5},
                                              {"gold", INT64_MIN},
                                              {"name", "Ægir"},
                                              {"flag", "\xff"},
                                              {"escort", actor.handle()},
                                              {"captain", client.player()},
                                              {"sailing", true},
                                              {"sails", 3},
                                              {"speed", 4},
                                              {"plan", 5}};
    for (const auto& [name, value] : values) ASSERT_TRUE(actor->set(name, value)) << name;
    *actor->list("cargo") = {7, 8};
    *actor->map("prices") = {{"tea", 1.5}};
    rig.advance(20);

    const Ref<Ship> ship = client.world().get<Ship>(actor);
    ASSERT_TRUE(ship);
    EXPECT_EQ(ship->position, glm::vec3(1, -2, 3.5));
    EXPECT_EQ(ship->facing.y, 1);
    EXPECT_EQ(ship->wind, glm::vec2(0, -1));
    EXPECT_EQ(std::tie(ship->mass, ship->hull, ship->gold, ship->name),
              std::tuple(0.1, -5, INT64_MIN, "Ægir"));
    EXPECT_THAT(ship->flag, ElementsAre(std::byte{0xff}));
    EXPECT_TRUE(ship->escort == ship && ship->captain == client.player());
    EXPECT_EQ(std::tie(ship->sailing, ship->sails, ship->speed, ship->plan), std::tuple(false, 3, 4, 5));
    EXPECT_THAT(ship->cargo, ElementsAre(7, 8));
    EXPECT_THAT(ship->prices, ElementsAre(Pair("tea", 1.5)));
}

TEST_F(RuntimeAndCompiled, AScriptedClientPlaysOnACompiledServer) {
    Rig rig{compiled};
    Client& client = rig.add_client(scripted);
    client.on_input(sampler(client.world(), [](Object&) { return List{-0.5, true}; }));
    ASSERT_TRUE(rig.advance_until([&] { return client.connected(); }));
    const Ref<Ship> ship = rig.server().world().spawn<Ship>();
    rig.server().world().possess(ship, client.player());
    ship->position = {4, 5, 6};
    ship->prices = {{"rum", 2.0F}};
    rig.advance(20);

    const Ref<Object> copy = client.world().get<Object>(ship);
    ASSERT_TRUE(copy);
    EXPECT_EQ(copy->get("position"), Value(Point{4, 5, 6}));
    EXPECT_EQ(*copy->map("prices"), (Map{{"rum", 2.0}}));
    EXPECT_EQ(std::tie(ship->helm.rudder, ship->helm.rowing), std::tuple(-0.5F, true));

    ASSERT_TRUE(copy->set("hull", 30));
    ASSERT_TRUE(rig.advance_until([&] { return ship->hull == 30; }));
    Value price;
    ASSERT_TRUE(copy->ask("trade", [&](const Answer<Value>& answer) { price = *answer; }, {"silk", 2}));
    rig.advance(10);
    EXPECT_EQ(price, Value{38});
}

TEST_F(RuntimeAndCompiled, ShareASchemaAndReferToEachOther) {
    const Type buoy = *define({.name = "Buoy", .fields = {{"moored", Kind::handle}}});
    Rig rig{*Schema::of<Ship>({buoy})};
    World& world = rig.add_client().world();
    const Ref<Ship> ship = rig.server().world().spawn<Ship>();
    const Ref<Object> actor = *spawn(rig.server().world(), Object{buoy});
    ASSERT_TRUE(actor->set("moored", ship.handle()));
    rig.advance(40);

    ASSERT_EQ(world.count<Object>(), 1U);
    EXPECT_TRUE(world.get<Ship>(std::get<Handle>(world.get<Object>(actor)->get("moored"))));
    EXPECT_FALSE(world.get<Object>(ship) || world.get<Ship>(actor));
}

}  // namespace runtime_compiled_test
