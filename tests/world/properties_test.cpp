#include "support/staging.hpp"

namespace properties_test {

using namespace test_game;

/// Keeps in millimetres what it sends in metres.
class Lift : public Actor {
public:
    static constexpr std::string_view located_name = "LocatedLift";

    float height() const { return static_cast<float>(millimetres_) / 1000; }
    void set_height(float metres) {
        millimetres_ = static_cast<int>(metres * 1000);
        ++writes;
    }
    const std::string& sign() const { return sign_; }
    void set_sign(const std::string& text) { sign_ = text; }
    int button() const { return button_; }
    void press(int floor) { button_ = floor; }

    void on_height(float before) const { say(*this, "from " + sign_, {static_cast<int>(before)}); }

    static constexpr auto replication() {
        return describe<Lift>("Lift",
                              property<&Lift::height, &Lift::set_height>(
                                  "height", quantize(0, 100, 0.5), background, notify<&Lift::on_height>),
                              property<&Lift::sign, &Lift::set_sign>("sign", max_length(8), background),
                              property<&Lift::button, &Lift::press>("button", background, owner_writes<>));
    }

    int writes = 0;

private:
    int millimetres_ = 0;
    std::string sign_;
    int button_ = 0;
};

struct Properties : StageTest {
    Properties() : StageTest(schema_with_located<Lift>()) {
        lift->set_height(3.1F);
        settle();
    }

    Ref<Lift> lift = spawn_own<Lift>({}, alices());
    Lift& copy() { return on<Lift>(bob, lift); }
};

INSTANTIATE_TEST_SUITE_P(, Properties, every_setting(), testing::PrintToStringParamName());

TEST_P(Properties, GoFromTheGetterToTheSetterAndNotifyOnceAllAreSet) {
    EXPECT_EQ(copy().height(), 3);
    lift->set_height(7.4F);
    lift->set_sign("lobby");
    settle();
    EXPECT_EQ(copy().height(), 7.5F);
    EXPECT_THAT(said(bob), ElementsAre("from lobby 3"));
}

TEST_P(Properties, TheSetterDoesNotRunForAnotherFieldsChange) {
    const int writes = copy().writes;
    lift->set_sign("roof");
    settle();
    EXPECT_EQ(copy().sign(), "roof");
    EXPECT_EQ(copy().writes, writes);
    EXPECT_EQ(lift->writes, 1);
}

TEST_P(Properties, MayBeWrittenByTheOwner) {
    on<Lift>(alice, lift).press(4);
    settle();
    EXPECT_EQ(lift->button(), 4);
    EXPECT_EQ(copy().button(), 4);
}

}  // namespace properties_test
