#pragma once

#include <throng/world/detail/access.hpp>
#include <throng/world/detail/described.hpp>
#include <throng/world/detail/tables.hpp>

namespace throng::detail {

template <class Path>
PartTable part_table() {
    using Part = typename Path::Part;
    PartTable part{type_key<Part>, [](void* object) -> void* { return &part_of<Path>(object); }};
    if constexpr (std::derived_from<Part, Actor> && !requires { Path::is_base; }) {
        part.bind = [](void* object, World& world, Handle handle, [[maybe_unused]] std::uint32_t position) {
            ActorAccess::bind(part_of<Path>(object), world, handle);
            if constexpr (std::derived_from<Part, Component>)
                ActorAccess::set_part(part_of<Path>(object), position);
        };
    }
    return part;
}

/// Adds a part, and all that its description lists.
template <class Path>
void lower_part(TypeTable& type) {
    using Part = typename Path::Part;
    static_assert(Described<Part>,
                  "this type has no description: give it static constexpr auto replication()");
    static_assert(std::same_as<typename decltype(description_of<Part>)::Type, Part>,
                  "this type's replication() describes another type: write describe<ThisType>(...)");
    add(type, part_table<Path>());
    description_of<Part>.members.for_each([&]<class Member>(const Member& member) {
        if constexpr (std::same_as<Member, ActorOptions>) {
            add(type, member);
        } else {
            member.template lower<Path>(type);
        }
    });
}

template <class Outer, class Base>
struct BasePath {
    using Root = typename Outer::Root;
    using Part = Base;
    static constexpr bool is_base = true;
    static Part& of(Root& actor) { return Outer::of(actor); }
};

template <class Base>
struct BaseSpec {
    using Inner = Base;

    template <class Path>
    void lower(TypeTable& type) const {
        static_assert(
            std::derived_from<typename Path::Part, Base> && !std::same_as<typename Path::Part, Base>,
            "inherit<> takes a public base of the type that is being described");
        lower_part<BasePath<Path, Base>>(type);
    }
};

template <class Outer, auto Member>
struct MemberPath {
    using Root = typename Outer::Root;
    using Part = typename MemberAccess<Member>::Value;
    static Part& of(Root& actor) { return Outer::of(actor).*Member; }
};

/// Puts the component's name before those of its members, and marks its calls as its own.
void finish_component(TypeTable& type, std::string_view name, TableSizes before);

template <auto Member>
struct ComponentSpec {
    using Inner = typename MemberAccess<Member>::Value;

    std::string_view name;

    template <class Path>
    void lower(TypeTable& type) const {
        const TableSizes before = sizes_of(type);
        lower_part<MemberPath<Path, Member>>(type);
        finish_component(type, name, before);
    }
};

}  // namespace throng::detail
