#pragma once

#include <throng/world/detail/access.hpp>
#include <throng/world/detail/field_options.hpp>

namespace throng::detail {

template <class T>
concept MapLike = requires(T& map, const typename T::key_type& key) {
    { map[key] } -> std::same_as<typename T::mapped_type&>;
    map.erase(key);
};

template <class T>
concept ListLike = !std::same_as<T, std::string> && requires(T & list, typename T::value_type item) {
    list.insert(list.begin() + 1, item);
    list.erase(list.begin());
};

/// A vector of bytes is a list only if it says so.
template <class Value, class... Options>
inline constexpr bool is_collection = MapLike<Value> ||
                                      (ListLike<Value> &&
                                       (count_option<Option::max_items, Options...> != 0 ||
                                        !(Blob<Value> || requires { &Codec<Value>::lanes; })));

template <class Container, class C>
struct ListCoding {
    using Item = typename Container::value_type;
    C value;

    void encode(const Item& item, LaneWriter& out) const { value.encode(item, out); }

    void edit(Edit edit, std::size_t index, LaneReader& in, Container& list) const {
        const auto position = list.begin() + static_cast<std::ptrdiff_t>(index);
        if (edit == Edit::remove) return void(list.erase(position));
        // Through a local, since an item of a std::vector<bool> has no address.
        Item item = edit == Edit::add ? Item{} : Item(std::move(*position));
        value.decode(in, item);
        edit == Edit::add ? void(list.insert(position, std::move(item))) : void(*position = std::move(item));
    }

    std::size_t read_name(std::size_t index, LaneReader& /*in*/) const { return index; }
};

template <class Container, class C, class KeyCodec>
struct MapCoding {
    using Item = typename Container::mapped_type;
    using Key = typename Container::key_type;
    C value;
    KeyCodec key;

    void encode(const typename Container::value_type& entry, LaneWriter& out) const {
        key.encode(entry.first, out);
        value.encode(entry.second, out);
    }

    void edit(Edit edit, std::size_t index, LaneReader& in, Container& map) const {
        const Key name = read_name(index, in);
        edit == Edit::remove ? void(map.erase(name)) : value.decode(in, map[name]);
    }

    Key read_name(std::size_t /*index*/, LaneReader& in) const {
        Key name{};
        key.decode(in, name);
        return name;
    }
};

template <class Path, class Access, class Options, class Coding>
struct CollectionThunks {
    static const Coding& of(const void* coding) { return *static_cast<const Coding*>(coding); }
    static auto& items(void* object) { return Access::get(part_of<Path>(object)); }

    static void key_lanes(const void* coding, LaneList& list) { of(coding).key.lanes(list); }
    static void value_lanes(const void* coding, LaneList& list) { of(coding).value.lanes(list); }
    static std::size_t size(const void*, void* object) { return items(object).size(); }
    static void clear(const void*, void* object) { items(object).clear(); }

    static bool encode(const void* coding, void* object, std::size_t count, LaneWriter& out) {
        const Coding local = of(coding);
        for (auto item = items(object).cbegin(); count-- > 0; ++item) local.encode(*item, out);
        return out.adjusted();
    }

    static void edit(const void* coding, Edit edit, std::size_t index, LaneReader& in, void* object) {
        of(coding).edit(edit, index, in, items(object));
    }

    static void tell(const void* coding, Edit edit, std::size_t index, LaneValues lanes, World& world,
                     Handle handle) {
        const Self<Path> self{world, handle};
        LaneReader in{lanes, &world};
        const auto name = of(coding).read_name(index, in);
        typename Coding::Item item{};
        if (edit == Edit::add) return run<Option::on_added>(self, name);
        of(coding).value.decode(in, item);
        edit == Edit::change ? run<Option::on_changed>(self, name, item)
                             : run<Option::on_removed>(self, name, item);
    }

    static void notify(const void*, LaneValues /*before*/, World& world, Handle handle) {
        invoke_on<Options::Notify::function>(Self<Path>{world, handle});
    }

    template <Option Which, class... Arguments>
    static void run([[maybe_unused]] Self<Path> self, [[maybe_unused]] const Arguments&... arguments) {
        if constexpr (Options::template has<Which>)
            invoke_on<Options::template Given<Which>::function>(self, arguments...);
    }
};

template <class Way, class Options, class Coding>
struct CollectionSpec : Options {
    using Access = Way;

    static_assert(Options::template has<Option::max_items>,
                  "a list or a map needs a bound: add max_items(n)");
    static_assert(!Options::template has<Option::location, Option::interpolated, Option::initial_only,
                                         Option::owner_writes, Option::notify_count, Option::notify_always>,
                  "a list or a map takes neither location, interpolated, initial_only, owner_writes, "
                  "notify_count nor notify_always");
    static_assert(!Options::template has<Option::predicted>,
                  "a list or a map cannot be predicted: use an array");

    std::string_view name;
    std::uint32_t max_items;
    Coding coding;

    template <class Path>
    void lower(TypeTable& type) const {
        using Thunks = CollectionThunks<Path, Access, Options, Coding>;
        FieldTable field = Options::template table<Path>(name);
        for (std::size_t tier = 0; tier <= static_cast<std::size_t>(Options::farthest); ++tier)
            field.tiers[tier].codec = &coding;
        field.collection = {max_items,       nullptr,        &Thunks::value_lanes, &Thunks::size,
                            &Thunks::encode, &Thunks::clear, &Thunks::edit};
        if constexpr (MapLike<typename Access::Value>) field.collection.key_lanes = &Thunks::key_lanes;
        if constexpr (Options::template has<Option::on_added, Option::on_changed, Option::on_removed>)
            field.collection.tell = &Thunks::tell;
        if constexpr (Options::notifies) field.notify = &Thunks::notify;
        add(type, field);
    }
};

template <class Container, class... Options>
constexpr auto make_coding(Options... options) {
    const auto format = pick<Option::format>(exact, options...);
    if constexpr (MapLike<Container>) {
        auto value = make_codec<typename Container::mapped_type>(format);
        auto key =
            make_codec<typename Container::key_type>(pick<Option::keys>(keys(exact), options...).format);
        return MapCoding<Container, decltype(value), decltype(key)>{value, key};
    } else {
        static_assert(count_option<Option::keys, Options...> == 0, "keys() is for a map: remove it");
        auto value = make_codec<typename Container::value_type>(format);
        return ListCoding<Container, decltype(value)>{value};
    }
}

template <class Access, class... Options>
constexpr auto make_collection(std::string_view name, Options... options) {
    static_assert(std::same_as<decltype(pick<Option::midground>(midground, options...).format), Absent> &&
                      std::same_as<decltype(pick<Option::background>(background, options...).format), Absent>,
                  "a list or a map has one format in all tiers: write midground or background without one");
    auto coding = make_coding<typename Access::Value>(options...);
    return CollectionSpec<Access, FieldOptions<Options...>, decltype(coding)>{
        {}, name, pick<Option::max_items>(MaxItems{}, options...).count, coding};
}

}  // namespace throng::detail
