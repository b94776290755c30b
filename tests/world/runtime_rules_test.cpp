#include <gmock/gmock.h>
#include <throng/world/runtime.hpp>

#include <throng/throng.hpp>

namespace runtime_rules_test {

using namespace throng;
using namespace throng::runtime;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

template <class T>
std::string error_of(const Result<T>& result) {
    return result ? "no error" : result.error().message;
}

void refuses_field(Field field, const char* cause) {
    field.name = "x";
    EXPECT_THAT(error_of(define({.name = "Lamp", .fields = {field}})),
                AllOf(StartsWith(R"(type "Lamp", field "x": )"), HasSubstr(cause)));
}

void refuses_call(Call call, const char* cause) {
    call.name = "x";
    EXPECT_THAT(error_of(define({.name = "Lamp", .calls = {call}})),
                AllOf(StartsWith(R"(type "Lamp", call "x": )"), HasSubstr(cause)));
}

void refuses_type(Description type, const char* cause) {
    type.name = "Lamp";
    EXPECT_THAT(error_of(define(type)), AllOf(StartsWith(R"(type "Lamp")"), HasSubstr(cause)));
}

const auto always = [](const Object&) { return true; };
const auto ignore = [](auto&&...) {};
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double endless = std::numeric_limits<double>::infinity();

TEST(RuntimeRules, AFormatMustSuitItsKind) {
    refuses_field({.format = range(0, 1)}, "no format");
    refuses_field({.kind = Kind::integer, .format = angle(8)}, "takes range");
    refuses_field({.kind = Kind::float32, .format = range(0, 1)}, "takes quantize");
    refuses_field({.kind = Kind::text}, "need max_length");
    refuses_field({.kind = Kind::rotation, .format = angle(8)}, "takes unit");
    refuses_field({.kind = Kind::integer, .tier = Tier::background, .background = unit(4)},
                  "in the background");
    refuses_field({.container = Container::map, .max_items = 1, .keys = Parameter{Kind::text}},
                  "in its keys");
    refuses_call({.args = {{}, {Kind::bytes}}}, "in argument 2");
    refuses_call({.returns = Parameter{Kind::text}, .reliable = true}, "in its result");
    refuses_type({.input = InputStep{{{Kind::text}}, ignore}}, "the input's part 1");
}

TEST(RuntimeRules, AFormatsNumbersMustBeSound) {
    refuses_field({.kind = Kind::integer, .format = Range{{}, 2, 1}}, "min <= max");
    for (const double step : {0.0, -1.0, not_a_number, endless, 1e-12})
        refuses_field({.kind = Kind::float64, .format = Quantize{{}, 0, 1, step}}, "quantize");
    refuses_field({.kind = Kind::float64, .format = Quantize{{}, 0, endless, 1}}, "quantize");
    refuses_field({.kind = Kind::vector3, .format = Quantize{{}, 0, 1e300, 1e299}}, "32-bit");
    refuses_field({.kind = Kind::float32, .format = Angle{{}, 40, 360}}, "1 to 20 bits");
    refuses_field({.kind = Kind::float32, .format = Angle{{}, 8, 0}}, "turn");
    refuses_field({.kind = Kind::vector3, .format = Unit{{}, 0}}, "2 to 20 bits");
    refuses_field({.kind = Kind::bytes, .format = MaxLength{{}, 0}}, "1 to 1,048,576");
}

TEST(RuntimeRules, ANumberThatNamesNoEnumeratorIsRefused) {
    refuses_field({.kind = Kind{99}}, "no such kind");
    refuses_field({.tier = Tier{3}}, "no such tier");
    refuses_field({.container = Container{3}}, "no such container");
    refuses_call({.kind = Rpc{3}}, "no such kind");
    refuses_call({.kind = Rpc::multicast, .reach = Tier{3}}, "no such tier");
    refuses_type({.options = {.relevancy = Relevancy{4}}}, "no such relevancy");
}

TEST(RuntimeRules, OptionsThatExcludeEachOtherAreRefused) {
    refuses_field({.owner_only = true, .skip_owner = true}, "skip_owner excludes");
    refuses_field({.tier = Tier::midground, .autonomous_only = true}, "in the foreground");
    refuses_field({.simulated_only = true, .autonomous_only = true}, "exclude each other");
    refuses_field({.initial_only = true, .only_while = always}, "initial_only excludes");
    refuses_field({.tier = Tier::midground, .midground = exact, .initial_only = true}, "one format");
    refuses_field({.midground = exact}, "does not name");
    refuses_field({.location = true}, "must be a vector");
    refuses_field({.kind = Kind::vector2, .location = true, .only_while = always}, "needs its location");
    refuses_field({.skip_owner = true, .owner_writes = true}, "no condition but owner_only");
    refuses_field({.notify = ignore, .notify_always = ignore}, "exclude each other");
    refuses_field({.per_second = 5}, "need owner_writes");
    refuses_field({.owner_writes = true, .per_second = not_a_number}, "per_second takes");
    refuses_field({.initial = 3}, "takes a boolean, not an integer");
}

TEST(RuntimeRules, AListOrAMapHasRulesOfItsOwn) {
    refuses_field({.container = Container::list}, "needs a bound");
    refuses_field({.container = Container::map, .max_items = 4}, "needs keys");
    refuses_field({.container = Container::list, .max_items = 4, .keys = Parameter{}}, "a list has none");
    refuses_field({.owner_writes = true, .container = Container::list, .max_items = 4}, "takes neither");
    refuses_field({.initial = true, .container = Container::list, .max_items = 4}, "starts empty");
    refuses_field({.tier = Tier::midground, .midground = exact, .container = Container::list, .max_items = 4},
                  "one format");
    refuses_field({.on_added = ignore}, "for a list or a map");
}

TEST(RuntimeRules, ACallTakesOnlyTheOptionsOfItsKind) {
    refuses_call({.reach = Tier::midground}, "only a multicast");
    refuses_call({.returns = Parameter{}}, "only a reliable server call");
    refuses_call({.kind = Rpc::client, .returns = Parameter{}, .reliable = true},
                 "only a reliable server call");
    refuses_call({.per_second = -1}, "per_second takes");
}

TEST(RuntimeRules, ActorOptionsAreChecked) {
    refuses_type({.options = {.remote_role = Role::authority}}, "remote role");
    refuses_type({.options = {.cull_distance = -1}}, "cull distance");
    refuses_type({.options = {.relevancy = Relevancy::always, .cull_distance = 1}}, "excludes");
    refuses_type({.options = {.update_rate = not_a_number}}, "update rate");
    refuses_type({.options = {.priority = 0}}, "priority");
    refuses_type({.options = {.life_span = Duration{-1}}}, "life span");
    refuses_type({.options = {.remote_role = Role::none, .temporary = true}}, "temporary");
}

TEST(RuntimeRules, NamesMustBeThereAndDiffer) {
    EXPECT_THAT(error_of(define({})), HasSubstr("1 to 128 bytes"));
    refuses_type({.fields = {{.name = std::string(129, 'x')}}}, "1 to 128 bytes");
    refuses_type({.fields = {{.name = "x"}, {.name = "x"}}}, R"(field "x": another member)");
    refuses_type({.fields = {{.name = "x"}}, .calls = {{.name = "x"}}}, R"(call "x": another member)");
}

TEST(RuntimeRules, TheWholeTypeMustFit) {
    const Field here{.name = "here", .kind = Kind::vector3, .location = true};
    const Field there{.name = "there", .kind = Kind::vector3, .location = true};
    refuses_type({.fields = {here, there}}, R"("there": it is a second location)");
    refuses_type({.options = {.cull_distance = 5}}, "needs a field that is its location");
    refuses_type({.steps = {{}}}, "no function");
    refuses_type({.fields = {{.name = "x", .kind = Kind::text, .format = max_length(70'000)}}}, "64 KB");
    refuses_type({.input = InputStep{{{Kind::text, max_length(300)}}, ignore}}, "256 bytes");
    const Field pages{.name = "x",
                      .kind = Kind::text,
                      .format = max_length(1000),
                      .container = Container::list,
                      .max_items = 10'000};
    refuses_type({.fields = {pages}}, "4 MB");
}

struct Lamp {
    static constexpr auto replication() { return describe<Lamp>("Lamp"); }
};

TEST(RuntimeRules, ASchemaRefusesANameTwiceAndTooManyTypes) {
    const Type lamp = *define({.name = "Lamp"});
    EXPECT_THAT(error_of(Schema::of({lamp, lamp})), HasSubstr(R"("Lamp": it is in the schema twice)"));
    EXPECT_THAT(error_of(Schema::of<Lamp>({lamp})), HasSubstr("share its name"));
    EXPECT_THAT(error_of(Schema::of(std::vector<Type>(1024, lamp))), HasSubstr("1,023"));
}

TEST(RuntimeRules, AWrongNameOrValueChangesNothingAndIsNamed) {
    Object lamp{*define({.name = "Lamp",
                         .fields = {{.name = "watts", .kind = Kind::integer, .initial = 60},
                                    {.name = "hours", .container = Container::list, .max_items = 4}},
                         .calls = {{.name = "dim", .args = {{Kind::float32}}}}})};
    EXPECT_EQ(error_of(lamp.set("volts", 1)), R"(type "Lamp": it has no field "volts")");
    EXPECT_THAT(error_of(lamp.set(-1, 1)), HasSubstr("has no field"));
    EXPECT_EQ(error_of(lamp.set("watts", "many")),
              R"(type "Lamp", field "watts": it takes an integer, not a string)");
    EXPECT_THAT(error_of(lamp.set("hours", true)), HasSubstr("is a list"));
    EXPECT_EQ(lamp.get("watts"), Value{60});
    EXPECT_EQ(lamp.get(2), Value{});
    EXPECT_EQ(lamp.get("hours"), Value{});
    EXPECT_FALSE(lamp.list("watts") || lamp.map("hours") || lamp.list("volts"));

    EXPECT_THAT(error_of(lamp.call("flash")), HasSubstr(R"(no call "flash")"));
    EXPECT_THAT(error_of(lamp.call("dim")), HasSubstr("takes 1 arguments, not 0"));
    EXPECT_THAT(error_of(lamp.call("dim", {true})), HasSubstr("argument 1 takes a float, not a boolean"));
    EXPECT_THAT(error_of(lamp.ask("dim", {}, {1})), HasSubstr("reliable server call"));
    EXPECT_EQ(*lamp.call("dim", {1}), CallStatus::no_actor);

    Server server{Schema::of<Lamp>()};
    EXPECT_THAT(error_of(spawn(server.world(), lamp)), HasSubstr("not in this world's schema"));
    each(server.world(), lamp.type(), [](Object&) { ADD_FAILURE(); });
}

}  // namespace runtime_rules_test
