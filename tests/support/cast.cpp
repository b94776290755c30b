#include "support/cast.hpp"

#include <algorithm>

namespace test_game {
namespace {

void on_spawn(const Figure& self) {
    say(self, "spawn", {self.health});
}
void on_destroy(const Figure& self) {
    say(self, "destroy");
}
void on_owner(const Figure& self) {
    say(self, self.world().owner(self.handle()) ? "owned" : "disowned");
}
void on_role(const Figure& self, Role before) {
    const std::array<std::string, 5> names{"none", "dumb", "simulated", "autonomous", "authority"};
    say(self, "role was " + names.at(static_cast<std::size_t>(before)));
}
void on_health(const Figure& self, int before) {
    say(self, "health was", {before});
}
void on_target(const Figure& self) {
    say(self, self.target ? "target came" : "target is null");
}
void on_plan(const Figure& self, int before) {
    say(self, "plan was", {before});
}
void on_aim(const Figure& self, int before) {
    say(self, "aim was", {before});
}
void on_echo(const Figure& self, int before, Tick tick) {
    say(self, "echo was", {before, static_cast<std::int64_t>(tick)});
}

void on_items(const Figure& self) {
    say(self, "list changed");
}
void on_item_added(const Figure& self, std::size_t index) {
    say(self, "item added", {static_cast<std::int64_t>(index), self.items.at(index)});
}
void on_item_changed(const Figure& self, std::size_t index, int before) {
    say(self, "item changed", {static_cast<std::int64_t>(index), before, self.items.at(index)});
}
void on_item_removed(const Figure& self, std::size_t index, int last) {
    say(self, "item removed", {static_cast<std::int64_t>(index), last});
}
void on_key_added(const Figure& self, int key) {
    say(self, "key added", {key, self.counts.at(key)});
}
void on_key_changed(const Figure& self, int key, int before) {
    say(self, "key changed", {key, before, self.counts.at(key)});
}
void on_key_removed(const Figure& self, int key, int last) {
    say(self, "key removed", {key, last});
}

void step(Figure& self, Step) {
    ++self.steps;
}
void simulated_step(Figure& self, Step) {
    ++self.simulated_steps;
}
void input_step(Figure& self, const Move&, Step) {
    ++self.inputs;
}

bool check_aim(const Figure& self, int& proposed) {
    const int wish = std::exchange(proposed, std::min(proposed, 90));
    say(self, "check", {wish});
    return wish >= 0;
}
Point orient(const Figure& self, Point offset) {
    return self.turned ? Point{-offset[1], offset[0], offset[2]} : offset;
}
bool is_shown_to(const Figure& self, PlayerId player) {
    return std::ranges::count(self.hidden_from, player) == 0;
}
bool is_in_sight(const Figure& self, Point eye) {
    return eye[0] < self.wall;
}

template <bool Far, auto Member, class... Options>
constexpr auto far_field(std::string_view name, Options... options) {
    if constexpr (Far) {
        return field<Member>(name, background, options...);
    } else {
        return field<Member>(name, options...);
    }
}

template <class T, bool Tiered, class... Members>
constexpr auto describe_figure(std::string_view name, Members... members) {
    constexpr std::string_view prefix = "Tiered";
    return describe<T>(
        name.substr(Tiered ? 0 : prefix.size()), inherit<Figure>,
        field<&Figure::position>("position", quantize(-512, 512, 0.25), location),
        far_field<Tiered, &Figure::health>("health", notify<&on_health>), field<&Figure::stance>("stance"),
        far_field<Tiered, &Figure::target>("target", notify<&on_target>), each_tick<&step>,
        each_tick<&simulated_step>(simulated), when_spawned<&on_spawn>, when_destroyed<&on_destroy>,
        when_owner_changes<&on_owner>, when_role_changes<&on_role>, members...);
}

template <class T, bool Tiered, class... Members>
constexpr auto describe_person(std::string_view name, Members... members) {
    return describe_figure<T, Tiered>(
        name, ActorOptions{.replicate_links = true}, field<&Figure::ammo>("ammo", owner_only),
        field<&Figure::recoil>("recoil", autonomous_only),
        far_field<Tiered, &Figure::colour>("colour", initial_only),
        far_field<Tiered, &Figure::heading>("heading", only_while<&Figure::guided>), members...);
}

template <class T, bool Tiered, bool FarLists>
constexpr auto describe_container(std::string_view name) {
    constexpr auto bound = max_items(Figure::most_items);
    return describe_figure<T, Tiered>(
        name,
        far_field<FarLists, &Figure::items>("items", bound, notify<&on_items>, on_added<&on_item_added>,
                                            on_changed<&on_item_changed>, on_removed<&on_item_removed>),
        far_field<FarLists, &Figure::counts>("counts", bound, on_added<&on_key_added>,
                                             on_changed<&on_key_changed>, on_removed<&on_key_removed>),
        field<&Figure::loot>("loot", bound, owner_only),
        far_field<FarLists, &Figure::orders>("orders", bound, team_only<&Figure::team>));
}

template <bool Tiered>
struct Plain : Figure {
    static constexpr auto replication() { return describe_figure<Plain, Tiered>("TieredPlain"); }
};

template <bool Tiered>
struct Pawn : Figure {
    static constexpr auto replication() {
        return describe_person<Pawn, Tiered>(
            "TieredPawn", far_field<Tiered, &Figure::aim>("aim", owner_writes<&check_aim>, notify<&on_aim>),
            far_field<Tiered, &Figure::emote>("emote", range(0, 200), owner_writes<>, per_second(5)),
            field<&Figure::memo>("memo", owner_writes<>, owner_only),
            far_field<Tiered, &Figure::echo>("echo", notify_always<&on_echo>),
            far_field<Tiered, &Figure::turned>("turned"), orients_attached<&orient>, each_tick<&input_step>);
    }
};

template <bool Tiered>
struct Spy : Figure {
    static constexpr auto replication() {
        return describe_person<Spy, Tiered>(
            "TieredSpy", far_field<Tiered, &Figure::pose>("pose", skip_owner),
            far_field<Tiered, &Figure::trail>("trail", simulated_only),
            far_field<Tiered, &Figure::plan>("plan", team_only<&Figure::team>, notify<&on_plan>),
            far_field<Tiered, &Figure::secret>("secret", only_for<&Figure::confidants>),
            far_field<Tiered, &Figure::signal>("signal", team_only<&Figure::team>, skip_owner,
                                               only_while<&Figure::guided>));
    }
};

template <bool Tiered>
struct Bag : Figure {
    static constexpr auto replication() { return describe_container<Bag, Tiered, Tiered>("TieredBag"); }
};

template <bool Tiered>
struct Pouch : Figure {
    static constexpr auto replication() { return describe_container<Pouch, Tiered, false>("TieredPouch"); }
};

template <bool Tiered>
struct Shy : Figure {
    static constexpr auto replication() {
        return describe_figure<Shy, Tiered>("TieredShy", relevant_if<&is_shown_to>);
    }
};

template <bool Tiered>
struct Lurker : Figure {
    static constexpr auto replication() {
        return describe_figure<Lurker, Tiered>("TieredLurker", line_of_sight<&is_in_sight>);
    }
};

template <class... Types>
struct Cast {
    static Schema schema() { return Schema::of<Types...>(); }

    template <class Visit>
    static void each(Visit visit) {
        (visit(std::type_identity<Types>{}), ...);
    }

    template <class Visit>
    static void with(Kind kind, bool tiered, Visit visit) {
        int place = 2 * static_cast<int>(kind) + (tiered ? 1 : 0);
        each([&](auto type) {
            if (place-- == 0) visit(type);
        });
    }
};

/// In the order of `Kind`.
using AllTypes =
    Cast<Plain<false>, Plain<true>, Pawn<false>, Pawn<true>, Spy<false>, Spy<true>, Bag<false>, Bag<true>,
         Pouch<false>, Pouch<true>, Shy<false>, Shy<true>, Lurker<false>, Lurker<true>>;

}  // namespace

int Figure::request(int number) const {
    say(*this, "request", {number});
    return number;
}

void Figure::introduce(Ref<Figure> other) const {
    other ? say(*this, "met", {other->health}) : say(*this, "met nobody");
}

const Schema& cast_schema() {
    static const Schema schema = AllTypes::schema();
    return schema;
}

Ref<Figure> spawn_figure(World& world, Kind kind, bool tiered, const Figure& initial,
                         const SpawnOptions& options) {
    Ref<Figure> actor;
    AllTypes::with(kind, tiered,
                   [&]<class T>(std::type_identity<T>) { actor = world.spawn(T{initial}, options); });
    return actor;
}

void place_figure(Level& level, std::string name, Kind kind, bool tiered, const Figure& initial) {
    AllTypes::with(kind, tiered,
                   [&]<class T>(std::type_identity<T>) { level.place(std::move(name), T{initial}); });
}

template <class T>
class Wardrobe::Shelf final : public AnyShelf, public Storage<T> {
public:
    StorageKey insert(T&& actor, Handle) override {
        objects_.push_back(std::make_unique<T>(std::move(actor)));
        return objects_.size() - 1;
    }
    T& at(StorageKey key) override {
        detail::check(objects_.at(key) != nullptr, "the library asked for an object that it had erased");
        return *objects_[key];
    }
    void erase(StorageKey key) override {
        at(key);
        objects_[key].reset();
    }

    void rearrange() override {
        for (std::unique_ptr<T>& object : objects_) {
            if (object) object = std::make_unique<T>(std::move(*object));
        }
    }
    std::size_t size() const override {
        return objects_.size() - std::count(objects_.begin(), objects_.end(), nullptr);
    }

private:
    std::vector<std::unique_ptr<T>> objects_;
};

Wardrobe::Wardrobe(World& world) {
    AllTypes::each([&]<class T>(std::type_identity<T>) {
        auto shelf = std::make_unique<Shelf<T>>();
        world.store_in<T>(*shelf);
        shelves_.push_back(std::move(shelf));
    });
}

void Wardrobe::rearrange() {
    for (const auto& shelf : shelves_) shelf->rearrange();
}

std::size_t Wardrobe::size() const {
    std::size_t sum = 0;
    for (const auto& shelf : shelves_) sum += shelf->size();
    return sum;
}

}  // namespace test_game
