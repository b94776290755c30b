#pragma once

#include <throng/world/describe.hpp>

namespace throng {
namespace detail {
struct EventAccess;
}

/// The payload of an event that has none. Its `notify` takes no parameter.
struct NoPayload {};

template <>
struct Codec<NoPayload> {
    static constexpr void lanes(LaneList&) {}
    static void encode(NoPayload, LaneWriter&) {}
    static void decode(LaneReader&, NoPayload&) {}
};

/// A field that tells of things that happen, such as shots, at the cost of a field however many watch.
///
/// In the foreground and midground, `notify` gets each payload in order; if more than `Burst` fire between
/// two updates that reach a client, it gets the newest, and `notify_count` the number of the others. The
/// background gets only `notify_count`, and a coarse `last()` if the field says `background(format)` or the
/// payload's own fields name that tier. An actor that appears on a client replays nothing.
///
/// Like any field of a tiered type, it reaches only the tiers that it is marked for. It is state: what fires
/// in an actor's last tick is not sent, assigning over it reads as many firings, and its count wraps near
/// 4,096.
template <class Payload = NoPayload, unsigned Burst = 4>
class Event {
public:
    static_assert(Burst >= 1 && Burst <= 256, "an Event keeps 1 to 256 payloads");

    /// Fires it, on the server.
    void fire(Payload payload = {}) {
        recent_[count_ % Burst] = std::move(payload);
        count_ = (count_ + 1) % modulus;
        if (filled_ < Burst) ++filled_;
    }

    /// The newest payload that this side knows; a default one before the first.
    const Payload& last() const { return recent_[(count_ + Burst - 1) % Burst]; }

private:
    friend struct detail::EventAccess;

    /// The count wraps at a multiple of the burst, so that it keeps its place in the ring.
    static constexpr std::uint32_t modulus = 4096 / Burst * Burst;

    std::uint32_t count_ = 0;
    /// How many payloads of the ring are real. None are after an update in the background.
    std::uint32_t filled_ = 0;
    /// Last, since a capture reads only the count.
    std::array<Payload, Burst> recent_{};
};

namespace detail {

struct EventAccess {
    /// A count travels as one that falls, since a step of -1 has a shorter code than one of 1.
    template <class Value>
    static constexpr std::uint32_t mirrored(std::uint32_t count) {
        return count == 0 ? 0 : Value::modulus - count;
    }

    /// A row has only the count. The payloads travel beside it, once each, in the format that this holds.
    template <class Payload, unsigned Burst, class C>
    struct Full {
        using Value = Event<Payload, Burst>;
        C payload;

        constexpr void lanes(LaneList& list) const {
            LaneList of_payload;
            payload.lanes(of_payload);
            list.add({.max = Value::modulus - 1});
            list.depends_on(Burst);
            list.depends_on(of_payload.fingerprint());
        }
        void encode(const Value& event, LaneWriter& out) const { out.put(mirrored<Value>(event.count_)); }
        void decode(LaneReader& in, Value& event) const {
            const std::uint32_t former = std::exchange(event.count_, mirrored<Value>(in.get()));
            // `last` stays what it is, unless a newer payload has come.
            std::swap(event.recent_[(former + Burst - 1) % Burst], aged(event, 0));
            event.filled_ = lane_count(payload) == 0 ? Burst : 0;
        }
    };

    template <class Value>
    static auto& aged(Value& event, std::uint32_t age) {
        return event.recent_[(event.count_ + Value::modulus - 1 - age) % event.recent_.size()];
    }

    template <class Path, class Access, class C>
    static EventTable::Payloads payloads() {
        if constexpr (std::same_as<C, Absent>) {
            return {};
        } else {
            return {
                [](const void* codec, LaneList& list) { static_cast<const C*>(codec)->payload.lanes(list); },
                [](const void* codec, void* object, std::uint32_t age, LaneWriter& out) {
                    const auto& event = Access::get(part_of<Path>(object));
                    static_cast<const C*>(codec)->payload.encode(aged(event, age), out);
                },
                [](const void* codec, LaneReader& in, void* object) {
                    Access::modify(part_of<Path>(object), [&](typename C::Value& event) {
                        static_cast<const C*>(codec)->payload.decode(in, aged(event, event.filled_++));
                    });
                }};
        }
    }

    template <class Path, class Access, class Near, class Middle>
    static EventTable table() {
        using Value = typename Near::Value;
        const auto extent = [](void* object) {
            const Value& event = Access::get(part_of<Path>(object));
            return EventTable::Extent{mirrored<Value>(event.count_), event.filled_};
        };
        return {std::tuple_size_v<decltype(Value::recent_)>,
                Value::modulus,
                extent,
                {payloads<Path, Access, Near>(), payloads<Path, Access, Middle>()}};
    }

    /// The count, then the newest payload unless `C` is `Absent`.
    template <class Payload, unsigned Burst, class C>
    struct Coarse {
        using Value = Event<Payload, Burst>;
        static constexpr bool has_payload = !std::same_as<C, Absent>;
        C payload;

        constexpr void lanes(LaneList& list) const {
            list.add({.max = Value::modulus - 1});
            if constexpr (has_payload) {
                list.add({.max = 1, .item_lanes = static_cast<std::uint32_t>(lane_count(payload))});
                payload.lanes(list);
            }
        }
        void encode(const Value& event, LaneWriter& out) const {
            out.put(mirrored<Value>(event.count_));
            if constexpr (has_payload) {
                out.put(event.filled_ > 0 ? 1 : 0);
                event.filled_ > 0 ? payload.encode(event.last(), out) : out.put_zeros(lane_count(payload));
            }
        }
        void decode(LaneReader& in, Value& event) const {
            event.count_ = mirrored<Value>(in.get());
            event.filled_ = 0;
            if constexpr (has_payload) {
                Payload& last = event.recent_[(event.count_ + Burst - 1) % Burst];
                in.get() != 0 ? payload.decode(in, last) : in.skip(lane_count(payload));
            }
        }
    };

    template <class Spec, class Path, class Value>
    static void notify(Self<Path> self, const Value& before) {
        if (!self.get()) return;
        // A copy, since a callback may move or destroy the actor.
        const Value now = Spec::Access::get(*self.get());
        const std::uint32_t fired = (now.count_ + Value::modulus - before.count_) % Value::modulus;
        const std::uint32_t known = fired < now.filled_ ? fired : now.filled_;
        if constexpr (!std::same_as<typename Spec::NotifyCount, Absent>) {
            if (fired > known) invoke_on<Spec::NotifyCount::function>(self, fired - known);
        }
        if constexpr (!std::same_as<typename Spec::Notify, Absent>) {
            for (std::uint32_t age = known; age > 0; --age)
                deliver<Spec::Notify::function>(self, aged(now, age - 1));
        }
    }

    template <auto Function, class Path, class Payload>
    static void deliver(Self<Path> self, [[maybe_unused]] const Payload& payload) {
        if constexpr (std::same_as<Payload, NoPayload>) {
            invoke_on<Function>(self);
        } else {
            invoke_on<Function>(self, payload);
        }
    }
};

template <class Payload, unsigned Burst>
struct FieldTraits<Event<Payload, Burst>> {
    static constexpr bool is_event = true;

    template <Tier InTier, class Finer, class Own>
    static constexpr auto codec(Finer finer, Own own) {
        [[maybe_unused]] auto payload = FieldTraits<Payload>::template codec<InTier>(finer, own);
        if constexpr (InTier != Tier::background) {
            return EventAccess::Full<Payload, Burst, decltype(payload)>{payload};
        } else if constexpr (!std::same_as<Own, Absent> || names_tier<Payload>(Tier::background)) {
            return EventAccess::Coarse<Payload, Burst, decltype(payload)>{payload};
        } else {
            return EventAccess::Coarse<Payload, Burst, Absent>{};
        }
    }

    template <class Path, class Access, class Near, class Middle>
    static EventTable table() {
        return EventAccess::table<Path, Access, Near, Middle>();
    }

    template <class Spec, class Path>
    static void notify(Self<Path> self, const Event<Payload, Burst>& before, Tick /*tick*/) {
        EventAccess::notify<Spec>(self, before);
    }
};

}  // namespace detail
}  // namespace throng
