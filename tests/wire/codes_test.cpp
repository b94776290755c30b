#include "wire/short_residual_coder.hpp"
#include "wire/subset.hpp"
#include "wire/support.hpp"

namespace throng::wire_test::codes {

using detail::BitReader;
using detail::BitWriter;
using detail::ResidualCode;
using detail::Subset;

ResidualCode pick_code() {
    return {static_cast<ResidualCode::Shape>(pick(0, ResidualCode::shape_count - 1)),
            static_cast<std::uint8_t>(pick(0, ResidualCode::max_order))};
}

bool comes_back_at_its_length(ResidualCode code, std::uint32_t value) {
    std::array<std::byte, 16> buffer{};
    BitWriter out{buffer};
    code.write(out, value);
    BitReader in{out.bytes()};
    return code.read(in) == value && in.finished() && out.bit_count() == code.length(value);
}

RC_GTEST_PROP(Residual, LeadsFromThePredictionToTheValueTheShortWay, ()) {
    const unsigned bits = pick32(1, 32);
    const auto mask = static_cast<std::uint32_t>(detail::low_bits(bits));
    const std::uint32_t from = pick32(0, mask);
    const std::uint32_t to = pick32(0, mask);
    const std::uint32_t folded = detail::zigzag(detail::difference(to, from, bits));
    RC_ASSERT(folded <= mask);
    RC_ASSERT(((from + detail::unzigzag(folded)) & mask) == to);
}

TEST(Residual, IsSmallAcrossTheWrap) {
    EXPECT_EQ(detail::difference(0, 1023, 10), 1);
    EXPECT_EQ(detail::difference(1023, 0, 10), -1);
    EXPECT_EQ(detail::zigzag(-1), 1U);
    EXPECT_EQ(detail::zigzag(1), 2U);
}

RC_GTEST_PROP(ResidualCode, ComesBackAndNeverShortensAsValuesGrow, ()) {
    const ResidualCode code = pick_code();
    const auto value = static_cast<std::uint32_t>(pick_of_any_width(32));
    RC_ASSERT(comes_back_at_its_length(code, value));
    RC_ASSERT(code.length(pick32(0, value)) <= code.length(value));
}

TEST(ResidualCode, CarriesTheExtremesInEveryShapeAndOrder) {
    for (unsigned shape = 0; shape < ResidualCode::shape_count; ++shape) {
        for (std::uint8_t order = 0; order <= ResidualCode::max_order; ++order) {
            for (const std::uint32_t value : {0U, 1U, 0x7fffffffU, 0x80000000U, 0xffffffffU}) {
                EXPECT_TRUE(comes_back_at_its_length({static_cast<ResidualCode::Shape>(shape), order}, value))
                    << shape << ' ' << int{order} << ' ' << value;
            }
        }
    }
    EXPECT_EQ((ResidualCode{ResidualCode::Shape::spike, 9}.length(0)), 1U);
}

RC_GTEST_PROP(ResidualCode, TheShortCoderWritesTheSameBitsOrGivesUp, ()) {
    const ResidualCode code = pick_code();
    const auto value = static_cast<std::uint32_t>(pick_of_any_width(32));
    const auto move = static_cast<std::uint32_t>(pick_of_any_width(32));
    const auto gives_the_same = [&](auto coder) {
        const auto [bits, length, too_long] = coder(value, move);
        const ResidualCode usual = code.given(move);
        if (too_long != 0) return (value | move | 1U << usual.order) >= 1U << 12;
        std::array<std::byte, 16> buffer{};
        BitWriter out{buffer};
        usual.write(out, value);
        return length == out.bit_count() && BitReader{out.bytes()}.read(length) == bits;
    };
    if (code.shape == ResidualCode::Shape::swing) {
        RC_ASSERT(gives_the_same(detail::ShortResidualCoder<true>{code}));
    } else {
        RC_ASSERT(gives_the_same(detail::ShortResidualCoder<false>{code}));
    }
}

TEST(ResidualCode, ASwingTakesAnOrderHalfwayToTheWidthOfTheLastMove) {
    const ResidualCode code{ResidualCode::Shape::swing, 4};
    EXPECT_EQ(code.given(0).length(0), 1U);
    EXPECT_EQ(code.given(2).length(0), 1U + 3);
    EXPECT_EQ(code.given(200).length(0), 1U + 6);
    EXPECT_EQ((ResidualCode{ResidualCode::Shape::swing, 31}.given(~0U).order), ResidualCode::max_order);
}

RC_GTEST_PROP(ResidualCode, RunsOutOfAnyBytes, ()) {
    const ResidualCode code = pick_code();
    const std::vector<std::byte> bytes = pick_bytes(16);
    BitReader in{bytes};
    for (std::size_t i = 0; i <= 8 * bytes.size(); ++i) code.read(in);
    RC_ASSERT(in.failed());
}

RC_GTEST_PROP(Subset, ComesBackAtAnyDensity, ()) {
    const std::uint32_t universe = pick32(0, Subset::max_universe);
    const std::uint32_t eighths = pick32(0, 8);
    const std::uint64_t seed = pick(0, ~std::uint64_t{0});
    Subset subset{};
    std::vector<bool> wanted;
    for (std::uint64_t position = 0; position < universe; ++position) {
        wanted.push_back(seed * (position + 1) * (position + 1) >> 61 < eighths);
        subset.add_if(wanted.back(), static_cast<std::uint32_t>(position));
    }
    std::array<std::byte, 128> buffer{};
    BitWriter out{buffer};
    detail::write_subset(out, subset, universe);
    RC_ASSERT(out.bit_count() <= (eighths % 8 == 0 ? 2 : 20 + universe * 3 / 2));

    BitReader in{out.bytes()};
    const auto members = detail::read_subset(in, universe);
    RC_ASSERT(std::equal(wanted.begin(), wanted.end(), members.begin()));
    RC_ASSERT(in.finished());
}

RC_GTEST_PROP(Subset, TouchesNothingOutsideItsUniverse, ()) {
    const std::uint32_t universe = pick32(0, Subset::max_universe - 1);
    const std::vector<std::byte> bytes = pick_bytes(24);
    BitReader in{bytes};
    const auto members = detail::read_subset(in, universe);
    const bool inverted = BitReader{bytes}.read_bool();
    RC_ASSERT(
        std::all_of(members.begin() + universe, members.end(), [&](bool is) { return is == inverted; }));
}

TEST(Subset, RefusesAMemberOutsideItsUniverse) {
    Subset subset{};
    subset.add_if(true, 14);
    std::array<std::byte, 16> buffer{};
    BitWriter out{buffer};
    detail::write_subset(out, subset, 15);
    BitReader in{out.bytes()};
    detail::read_subset(in, 14);
    EXPECT_TRUE(in.failed());
}

/// A plain lane, up to two items that each hold an optional byte, and a small lane.
const std::vector<Lane> nested{{.max = 5},
                               {.max = 2, .item_lanes = 2},
                               {.max = 1, .item_lanes = 1},
                               {.max = 255},
                               {.max = 1, .item_lanes = 1},
                               {.max = 255},
                               {.max = 1000, .kind = Lane::Kind::small}};

TEST(Row, LeavesOutAbsentItems) {
    std::array<std::byte, 16> buffer{};
    BitWriter out{buffer};
    detail::write_row(out, nested, Words{5, 1, 0, 77, 1, 88, 0});
    EXPECT_EQ(out.bit_count(), 3U + 2 + 1 + 3);
    EXPECT_EQ(detail::nominal_row_bits(nested), 3U + 2 + 9 + 9 + 10);

    BitReader in{out.bytes()};
    Words row(nested.size(), 9);
    detail::read_row(in, nested, row);
    EXPECT_EQ(row, (Words{5, 1, 0, 0, 0, 0, 0}));
}

RC_GTEST_PROP(Row, ComesBackWithinItsBound, ()) {
    std::vector<Lane> lanes(pick(0, 12));
    Words row;
    for (Lane& lane : lanes) {
        lane = {.max = static_cast<std::uint32_t>(pick_of_any_width(32)),
                .kind = static_cast<Lane::Kind>(pick(0, 2))};
        row.push_back(pick(0, 1) == 0 ? lane.max : pick32(0, lane.max));
    }
    std::vector<std::byte> buffer(detail::max_row_bytes(lanes.size()));
    BitWriter out{buffer};
    detail::write_row(out, lanes, row);
    BitReader in{out.bytes()};
    Words read(row.size());
    detail::read_row(in, lanes, read);
    RC_ASSERT(read == row);
    RC_ASSERT(in.finished());
}

RC_GTEST_PROP(Row, FromAnyBytesStaysWithinItsLanes, ()) {
    const std::vector<std::byte> bytes = pick_bytes(8);
    BitReader in{bytes};
    Words row(nested.size());
    detail::read_row(in, nested, row);
    for (std::size_t i = 0; i < row.size(); ++i) RC_ASSERT(row[i] <= nested[i].max);
}

TEST(Row, RefusesOrClampsAValueAboveItsLane) {
    const std::array bytes{std::byte{6}};
    BitReader in{bytes};
    EXPECT_EQ(detail::read_value(in, nested[0]), 0U);
    EXPECT_TRUE(in.failed());

    Words row{6, 0, 0, 0, 0, 0, 1001};
    EXPECT_TRUE(detail::clamp_row(nested, row));
    EXPECT_EQ(row, (Words{5, 0, 0, 0, 0, 0, 1000}));
    EXPECT_FALSE(detail::clamp_row(nested, row));
}

}  // namespace throng::wire_test::codes
