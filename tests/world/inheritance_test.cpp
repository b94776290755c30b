#include "support/staging.hpp"

namespace inheritance_test {

using namespace test_game;

struct Animal : Actor {
    int age = 0;
    Ref<Animal> mate;

    Animal() = default;
    Animal(const Animal&) = default;
    Animal& operator=(const Animal&) = default;
    virtual ~Animal() = default;

    virtual void speak() const { say(*this, "grunt"); }
    void on_spawn() const { say(*this, "an animal"); }
    bool is_shown_to(PlayerId) const { return age < 10; }

    static constexpr auto replication() {
        return describe<Animal>("Animal", field<&Animal::age>("age"), field<&Animal::mate>("mate"),
                                multicast_rpc<&Animal::speak>("speak", reliable),
                                when_spawned<&Animal::on_spawn>, relevant_if<&Animal::is_shown_to>);
    }
};

/// Comes first among a dog's bases, so that the animal is not at the object's start.
struct Pet {
    std::string name;

    Pet() = default;
    Pet(const Pet&) = default;
    Pet& operator=(const Pet&) = default;
    virtual ~Pet() = default;

    static constexpr auto replication() {
        return describe<Pet>("Pet", field<&Pet::name>("name", max_length(8)));
    }
};

struct Dog : Pet, Animal {
    int tricks = 0;

    void speak() const override { say(*this, "woof"); }
    void on_dog() const { say(*this, "a dog"); }
    bool is_shown_as_dog(PlayerId) const { return age < 20; }

    static constexpr auto replication() {
        return describe<Dog>("Dog", inherit<Pet>, inherit<Animal>, field<&Dog::tricks>("tricks"),
                             when_spawned<&Dog::on_dog>, relevant_if<&Dog::is_shown_as_dog>);
    }
};

struct Puppy : Dog {
    static constexpr auto replication() { return describe<Puppy>("Puppy", inherit<Dog>); }
};

struct Inheritance : testing::Test, Stage {
    Inheritance() : Stage({.conditions = lossy}, seeded(), Schema::of<Puppy, Animal, Dog>()) {}

    Client& client = join();
    Ref<Animal> animal = world().spawn<Animal>();
    Ref<Dog> dog = world().spawn<Dog>();
    Ref<Puppy> puppy = world().spawn<Puppy>();
};

TEST_F(Inheritance, ATypeHasTheFieldsAndHooksOfAllItsBases) {
    puppy->name = "Rex";
    puppy->age = 1;
    puppy->tricks = 2;
    settle();
    const Puppy& copy = on<Puppy>(client, puppy);
    EXPECT_EQ(std::tie(copy.name, copy.age, copy.tricks), std::make_tuple("Rex", 1, 2));
    EXPECT_THAT(said(client, puppy), ElementsAre("an animal", "a dog"));
}

TEST_F(Inheritance, ARefToABaseFindsADerivedActorButNotTheOtherWayRound) {
    animal->mate = puppy;
    settle();
    EXPECT_EQ(on<Animal>(client, animal).mate.get(), &on<Puppy>(client, puppy));
    EXPECT_FALSE(client.world().get<Dog>(animal));
    EXPECT_FALSE(client.world().get<Puppy>(dog));
}

TEST_F(Inheritance, EachAndCountFindDerivedActors) {
    settle();
    std::vector<Handle> pets;
    client.world().each<Pet>([&](const Pet&, Handle actor) { pets.push_back(actor); });
    EXPECT_THAT(pets, UnorderedElementsAre(dog.handle(), puppy.handle()));
    EXPECT_EQ(client.world().count<Animal>(), 3U);
    EXPECT_EQ(client.world().count<Puppy>(), 1U);
}

TEST_F(Inheritance, ABasesCallRunsTheOverride) {
    world().each<Animal>([](const Animal& each) { call<&Animal::speak>(each); });
    call<&Animal::speak>(puppy);
    settle();
    EXPECT_THAT(said(client, {}, {"grunt", "woof"}), UnorderedElementsAre("grunt", "woof", "woof", "woof"));
}

TEST_F(Inheritance, ADerivedTypesFilterReplacesItsBases) {
    animal->age = dog->age = 15;
    puppy->age = 25;
    settle();
    EXPECT_EQ(client.world().count<Animal>(), 1U);
    EXPECT_TRUE(holds(client, dog));
}

}  // namespace inheritance_test
