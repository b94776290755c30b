#pragma once

#include <throng/world/detail/callbacks.hpp>
#include <throng/world/detail/described.hpp>
#include <throng/world/detail/tables.hpp>
#include <throng/world/options.hpp>

namespace throng::detail {

template <Hook Which, auto Function>
struct HookSpec {
    template <class Path>
    void lower(TypeTable& type) const {
        add(type, Which, {&run<Path>});
    }

private:
    template <class Path>
    static void run(const void*, World& world, Handle handle, [[maybe_unused]] std::uint8_t before) {
        const Self<Path> self{world, handle};
        if constexpr (Which == Hook::tier_changes) {
            invoke_on<Function>(self, static_cast<Tier>(before));
        } else if constexpr (Which == Hook::role_changes) {
            invoke_on<Function>(self, static_cast<Role>(before));
        } else {
            invoke_on<Function>(self);
        }
    }
};

/// A question that the library puts to an actor.
template <auto Function, class Result, class... Arguments>
struct QuerySpec {
    template <class Path>
    void lower(TypeTable& type) const {
        add(type, Thunk<Result, World&, Handle, Arguments...>{&ask<Path>});
    }

private:
    template <class Path>
    static Result ask(const void*, World& world, Handle handle, Arguments... arguments) {
        return apply_to<Function>(Self<Path>{world, handle}, arguments...);
    }
};

/// Appends the habit of each lane of an input, or of a part of one.
template <class Value, class C>
void list_habits([[maybe_unused]] const C& codec, Habit habit, std::vector<Habit>& habits) {
    if constexpr (std::derived_from<C, StructCodec<Value, Tier::foreground>>) {
        description_of<Value>.members.for_each([&]<class Field>(const Field& field) {
            const Habit unless_one_shot = Field::template has<Option::kept> ? Habit::kept : habit;
            list_habits<typename Field::Value>(
                item<0>(field.codecs),
                Field::template has<Option::one_shot> ? Habit::one_shot : unless_one_shot, habits);
        });
    } else {
        habits.resize(habits.size() + lane_count(codec), habit);
    }
}

template <auto Function, class Parameters>
struct StepThunks {
    static_assert(sizeof(Parameters*) == 0, "a step takes (throng::Step), or (const Input&, throng::Step)");
};

template <auto Function>
struct StepThunks<Function, TypeList<Step>> {
    template <class Path>
    static void lower(TypeTable& type, bool on_simulated) {
        const auto run = [](const void*, World& world, Handle handle, Step step) {
            invoke_on<Function>(Self<Path>{world, handle}, step);
        };
        add(type, StepTable{{run}, on_simulated});
    }
};

template <auto Function, class Input>
struct StepThunks<Function, TypeList<Input, Step>> {
    static constexpr auto codec = make_codec<Input>(exact);

    template <class Path>
    static void lower(TypeTable& type, bool /*on_simulated*/) {
        const auto run = [](const void*, LaneValues lanes, World& world, Handle handle, Step step) {
            Input input{};
            LaneReader in{lanes, &world};
            codec.decode(in, input);
            if (!in.rejected()) invoke_on<Function>(Self<Path>{world, handle}, input, step);
            return !in.rejected();
        };
        InputStepTable table{
            type_key<Input>, {[](const void*, LaneList& list) { codec.lanes(list); }}, {run}};
        list_habits<Input>(codec, Habit::plain, table.habits);
        table.neutral.resize(lane_count(codec));
        LaneWriter out{table.neutral};
        codec.encode(Input{}, out);
        add(type, table);
    }
};

template <auto Function>
struct StepSpec {
    bool on_simulated = false;

    constexpr StepSpec operator()(Flag<Option::simulated> /*mark*/) const {
        static_assert(ParametersOf<Function>::size == 1,
                      "a simulated proxy has no input: mark a step that takes only (throng::Step)");
        return {true};
    }

    template <class Path>
    void lower(TypeTable& type) const {
        StepThunks<Function, ParametersOf<Function>>::template lower<Path>(type, on_simulated);
    }
};

}  // namespace throng::detail
