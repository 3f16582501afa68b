#include "tests/session/fixture.hpp"

namespace tt::test {
namespace {

class ContactSheets : public SessionTest {
 protected:
  /// Tile `n` goes from `n` at its left to `2n + 1` at its right.
  static Tensor ramps(int tiles, int height = 6) {
    Tensor tensor = Tensor::floats({tiles, height, 6}, [height](int place) {
      const int tile = place / (6 * height);
      return static_cast<float>(tile) + static_cast<float>((tile + 1) * (place % 6)) / 5;
    });
    tensor.layout.order = Axes::chw;
    return tensor;
  }

  void show(const Tensor& tensor, const std::string& name = "a") {
    open({"show:" + name});
    send(name, tensor);
    settle([&] { return status_of(0).tiles != nullptr; });
  }

  unsigned colour_in_tile(int tile, int x) {
    const Pixel corner = required(layout_of(0).grid).corner(tile);
    return colour_at(0, {corner.x + x + 0.5, corner.y + 3.5});
  }
};
TT_IN_BOTH_MODES(ContactSheets);

TEST_P(ContactSheets, ManyChannelsOpenAsAGridWithASharedOrASeparateRange) {
  show(ramps(8));
  EXPECT_EQ(required(status_of(0).sheet).count, 8);
  for (int tile = 0; tile < 8; ++tile) EXPECT_EQ(colour_in_tile(tile, 0), grey(17 * tile)) << tile;
  execute(edit::SetDisplay{{.tile_ranges = true}});
  for (int tile = 0; tile < 8; ++tile) {
    for (const int x : {0, 1, 5}) EXPECT_EQ(colour_in_tile(tile, x), grey(51 * x)) << tile;
  }
}

TEST_P(ContactSheets, TilesThatHoldNanOrAreConstantAreKnown) {
  Tensor tensor = Tensor::floats({5, 70, 90}, [](int place) {
    const int tile = place / (70 * 90);
    if (place == 2 * 70 * 90 - 1) return NAN;
    return tile == 3 ? 7 : static_cast<float>(place % 11 - tile);
  });
  show(tensor);
  const std::vector<TileRange>& tiles = *status_of(0).tiles;
  for (int tile = 0; tile < 5; ++tile) {
    EXPECT_EQ(tiles[tile + 1].not_finite != 0, tile == 1) << tile;
    EXPECT_EQ(tiles[tile + 1].varies == 0, tile == 3) << tile;
    EXPECT_EQ(tiles[tile + 1].low, tile == 3 ? 7 : -tile);
  }
  EXPECT_EQ(std::pair(tiles[0].low, tiles[0].high), std::pair(-4.0F, 10.0F));
}

TEST_P(ContactSheets, OneTileCanBeOpenedAndLeft) {
  show(ramps(8));
  execute(edit::SetReadOption{"index", "5"});
  EXPECT_FALSE(status_of(0).sheet);
  EXPECT_EQ(value_at(0, {0, 0}).r, 5);
  execute(edit::SetSheet{true});
  EXPECT_EQ(value_at(0, required(status_of(0).sheet).corner(7)).r, 7);
}

TEST_P(ContactSheets, MoreTilesThanFitComeInPages) {
  show(ramps(5000));
  EXPECT_EQ(required(status_of(0).sheet).count, 4096);
  EXPECT_EQ(value_at(0, required(status_of(0).sheet).corner(4095)).r, 4095);
  execute(edit::SetReadOption{"index", "4096"});
  execute(edit::SetSheet{true});
  const SheetLayout last = required(status_of(0).sheet);
  EXPECT_EQ(std::pair(last.first, last.count), std::pair(4096LL, 904));
  EXPECT_EQ(value_at(0, last.corner(903)).r, 4999);
}

TEST_P(ContactSheets, AnyLayoutAndNumberGivesItsOwnPixels) {
  // Two batch axes, with the channels first or last.
  for (const Number number : {Number::u8, Number::u16, Number::i32, Number::f16, Number::f32, Number::f64}) {
    for (const std::vector<long long>& shape : {std::vector{2LL, 3LL, 3LL, 9LL, 7LL}, {2, 3, 9, 7, 3}}) {
      const bool planar = shape[2] == 3;
      Tensor tensor;
      with_number_type(number, [&]<class T>(T) {
        std::vector<T> values(6 * 3 * 63);
        for (int place = 0; T & value : values) {
          if constexpr (std::is_arithmetic_v<T>) value = static_cast<T>(place % 251);
          if constexpr (std::is_same_v<T, Half>) value = from_float<Half>(static_cast<float>(place % 251));
          ++place;
        }
        tensor = Tensor::of(number, shape, values);
      });
      // A new session may be sent the last picture again, so each has a name of its own.
      show(tensor, fmt::format("{}-{}", name_of(number), planar));
      const Pixel corner = required(status_of(0).sheet).corner(4);
      const int place = 4 * 189 + (planar ? 2 * 63 + 8 * 7 + 5 : (8 * 7 + 5) * 3 + 2);
      EXPECT_NEAR(value_at(0, {corner.x + 5, corner.y + 8}).b * label_unit(stored_as(number)), place % 251, 1e-2)
          << static_cast<int>(number) << planar;
    }
  }
}

TEST_P(ContactSheets, AnArrayFileOpensAsOneToo) {
  write_file(folder / "a.npy", npy_file("<f4", "(8, 6, 6)", ramps(8).bytes));
  open({folder / "a.npy"});
  EXPECT_EQ(colour_in_tile(7, 5), grey(255));
  EXPECT_EQ(colour_in_tile(3, 0), grey(51));
}

TEST(SheetGrid, PrefersFullRowsAndFindsEachTileAgain) {
  const SheetGrid grid = SheetGrid::filling(SheetLayout::of({64, 48}, 64, 0, 16384), {640, 400});
  EXPECT_EQ(grid.columns, 8);
  for (int tile = 0; tile < 64; ++tile) {
    const Pixel corner = grid.corner(tile);
    EXPECT_EQ(grid.tile_at({corner.x + 63, corner.y + 47}), std::pair(tile, Pixel{63, 47}));
    EXPECT_FALSE(grid.tile_at({corner.x + 64, corner.y}));
  }
}

}  // namespace
}  // namespace tt::test
