#pragma once

#include <throng/world/detail/callbacks.hpp>
#include <throng/world/detail/tables.hpp>
#include <throng/world/options.hpp>

namespace throng::detail {

template <class C>
concept BlobCodec = requires(const C& codec) {
    codec.blob.max_bytes;
};

/// Puts the arguments of one call into lanes and blobs.
struct ArgumentWriter {
    LaneWriter lanes;
    Bytes* next_blob;

    template <class C, class Value>
    void write(const C& codec, const Value& value) {
        if constexpr (BlobCodec<C>) {
            *next_blob++ = std::as_bytes(std::span{value});
        } else {
            codec.encode(value, lanes);
        }
    }
};

struct ArgumentReader {
    LaneReader lanes;
    const Bytes* next_blob;

    template <class C, class Value>
    void read(const C& codec, Value& value) {
        if constexpr (BlobCodec<C>) {
            const auto* const first = reinterpret_cast<const typename Value::value_type*>(next_blob->data());
            value.assign(first, first + next_blob++->size());
        } else {
            codec.decode(lanes, value);
        }
    }
};

/// The parameters that travel: all but a leading `Caller`.
template <class Parameters>
struct Sent {
    static constexpr bool takes_caller = false;
    using Values = Parameters;
};
template <class... Rest>
struct Sent<TypeList<Caller, Rest...>> {
    static constexpr bool takes_caller = true;
    using Values = TypeList<Rest...>;
};

template <class... Values, std::size_t... Indices, class Formats>
constexpr auto make_codecs(TypeList<Values...>, std::index_sequence<Indices...>,
                           [[maybe_unused]] Formats given) {
    if constexpr (std::same_as<Formats, Absent>) {
        return Pack<Codec<Values>...>{{make_codec<Values>(exact)}...};
    } else {
        static_assert(Formats::count == sizeof...(Values),
                      "args() needs one format for each argument: write `exact` for those that need none");
        return Pack<decltype(make_codec<Values>(item<Indices>(given.formats)))...>{
            {make_codec<Values>(item<Indices>(given.formats))}...};
    }
}

/// Stands for a function at run time.
template <auto Function>
inline char call_anchor = 0;

template <CallKind Kind, auto Function, class Values, class Codecs, class ResultCodec>
struct CallSpec;

template <CallKind Kind, auto Function, class... Values, std::size_t... Indices, class... Codecs,
          class ResultCodec>
struct CallSpec<Kind, Function, TypeList<Values...>, FlatPack<std::index_sequence<Indices...>, Codecs...>,
                ResultCodec> {
    static constexpr CallKind kind = Kind;
    static constexpr bool answers = !std::same_as<ResultCodec, Absent>;
    static constexpr auto function = Function;
    static constexpr bool takes_caller = Sent<ParametersOf<Function>>::takes_caller;
    static constexpr std::size_t blob_count = (0 + ... + (BlobCodec<Codecs> ? 1 : 0));
    static_assert(Kind == CallKind::server || !takes_caller, "only a server_rpc has a Caller: remove it");

    std::string_view name;
    bool reliable;
    double per_second;
    Tier reach;
    Pack<Codecs...> codecs;
    ResultCodec result;

    constexpr void lanes(LaneList& list) const {
        codecs.for_each([&]<class C>(const C& codec) {
            if constexpr (!BlobCodec<C>) codec.lanes(list);
        });
    }

    /// The values must outlive the writer's blobs, so `finish` runs before this returns.
    template <class Finish>
    auto write([[maybe_unused]] ArgumentWriter& out, Finish finish, const Values&... values) const {
        (out.write(item<Indices>(codecs), values), ...);
        return finish();
    }

    template <class Path>
    void lower(TypeTable& type) const {
        CallTable call{.name = std::string{name},
                       .key = &call_anchor<Function>,
                       .kind = Kind,
                       .reliable = reliable,
                       .per_second = per_second,
                       .reach = reach,
                       .codecs = this,
                       .lanes = &declare_lanes,
                       .run = &run<Path>};
        if constexpr (answers) {
            call.result_lanes = [](const void* spec, LaneList& list) {
                static_cast<const CallSpec*>(spec)->result.lanes(list);
            };
        }
        codecs.for_each([&]<class C>([[maybe_unused]] const C& codec) {
            if constexpr (BlobCodec<C>) call.blobs.push_back(codec.blob);
        });
        add(type, call);
    }

private:
    static void declare_lanes(const void* spec, LaneList& list) {
        static_cast<const CallSpec*>(spec)->lanes(list);
    }

    template <class Path>
    static CallStatus run([[maybe_unused]] const void* erased, const Invocation& call) {
        [[maybe_unused]] const auto& spec = *static_cast<const CallSpec*>(erased);
        [[maybe_unused]] Pack<Values...> values{};
        ArgumentReader in{LaneReader{call.arguments.lanes, &call.world}, call.arguments.blobs.data()};
        (in.read(item<Indices>(spec.codecs), item<Indices>(values)), ...);
        if (in.lanes.rejected()) return CallStatus::out_of_range;
        const auto invoke = [&]() -> decltype(auto) {
            const Self<Path> self{call.world, call.target};
            if constexpr (takes_caller) {
                return apply_to<Function>(self, call.caller, std::move(item<Indices>(values))...);
            } else {
                return apply_to<Function>(self, std::move(item<Indices>(values))...);
            }
        };
        if constexpr (answers) {
            spec.result.encode(invoke(), call.result);
        } else {
            invoke();
        }
        return CallStatus::accepted;
    }
};

template <CallKind Kind, auto Function, class... Options>
constexpr auto make_result_codec([[maybe_unused]] Options... options) {
    constexpr bool is_reliable = count_option<Option::reliable, Options...> != 0;
    if constexpr (Kind == CallKind::server && is_reliable && !std::is_void_v<ReturnOf<Function>>) {
        return make_codec<ReturnOf<Function>>(
            pick<Option::returns>(FormatOption<Option::returns, Exact>{}, options...).format);
    } else {
        static_assert(count_option<Option::returns, Options...> == 0,
                      "returns() is for a reliable server_rpc whose function returns a value");
        return Absent{};
    }
}

template <CallKind Kind, auto Function, class... Options>
constexpr auto make_call(std::string_view name, Options... options) {
    constexpr bool is_reliable = count_option<Option::reliable, Options...> != 0;
    static_assert(
        is_reliable + count_option<Option::rate, Options...> + count_option<Option::args, Options...> +
                count_option<Option::reach, Options...> + count_option<Option::returns, Options...> ==
            sizeof...(Options),
        "a call takes reliable, per_second(n), args(formats...), reach(tier) and returns(format), each once");
    static_assert(Kind == CallKind::multicast || count_option<Option::reach, Options...> == 0,
                  "only a multicast_rpc has a reach: remove it");
    using Values = typename Sent<ParametersOf<Function>>::Values;
    auto codecs = make_codecs(Values{}, std::make_index_sequence<Values::size>{},
                              pick<Option::args>(Absent{}, options...));
    auto result = make_result_codec<Kind, Function>(options...);
    const Tier usual = is_reliable || Kind != CallKind::multicast ? Tier::background : Tier::foreground;
    return CallSpec<Kind, Function, Values, decltype(codecs), decltype(result)>{
        name,
        is_reliable,
        pick<Option::rate>(RateOption{}, options...).per_second,
        pick<Option::reach>(reach(usual), options...).farthest,
        codecs,
        result};
}

}  // namespace throng::detail
