#include "app/web/stream/tiles.hpp"

#include <algorithm>
#include <cstring>

namespace tt::web {
namespace {

/// Each JPEG file starts with 600 bytes of tables, so a scatter of blocks goes as one.
constexpr std::size_t most_lossy_blocks = 8;

Region bounds_of(const std::vector<Region>& blocks) {
  Pixel first{blocks[0].x, blocks[0].y};
  Pixel last = first;
  for (const Region& block : blocks) {
    first = {std::min(first.x, block.x), std::min(first.y, block.y)};
    last = {std::max(last.x, block.x + block.width - 1), std::max(last.y, block.y + block.height - 1)};
  }
  return Region::between(first, last);
}

}  // namespace

Tiles::Tiles(Size size)
    : size_(size),
      columns_(divide_up(size.width, side)),
      rows_(divide_up(size.height, side)),
      tiles_(static_cast<std::size_t>(columns_) * rows_) {}

void Tiles::note_changes(const ImageView& before, const ImageView& after) {
  for (int y = 0; y < size_.height; ++y) {
    for (int x = 0; x < size_.width; x += side) {
      State& state = tiles_[y / side * columns_ + x / side].state;
      const std::size_t bytes = sizeof(std::uint32_t) * std::min(side, size_.width - x);
      if (state != State::stale &&
          std::memcmp(before.row<std::uint32_t>(y) + x, after.row<std::uint32_t>(y) + x, bytes) != 0)
        state = State::stale;
    }
  }
}

int Tiles::stale() const { return static_cast<int>(std::ranges::count(tiles_, State::stale, &Tile::state)); }
bool Tiles::exact() const { return std::ranges::count(tiles_, State::exact, &Tile::state) == std::ssize(tiles_); }

std::optional<double> Tiles::next_rest() const {
  std::optional<double> next;
  for (const Tile& tile : tiles_) {
    const double rest = tile.sent_at + seconds_until_rest;
    if (tile.state == State::lossy) next = std::min(next.value_or(rest), rest);
  }
  return next;
}

std::vector<Region> Tiles::take_stale_as_exact() {
  return mark(blocks_of([](const Tile& tile) { return tile.state == State::stale; }), {State::exact});
}

std::vector<Region> Tiles::take_stale_as_lossy(double now) {
  std::vector<Region> blocks = blocks_of([](const Tile& tile) { return tile.state == State::stale; });
  if (blocks.size() > most_lossy_blocks) blocks = {bounds_of(blocks)};
  return mark(blocks, {State::lossy, now});
}

std::vector<Region> Tiles::take_rested(double now, int most) {
  const auto rested = [&](const Tile& tile) {
    return tile.state == State::lossy && tile.sent_at + seconds_until_rest <= now && most-- > 0;
  };
  return mark(blocks_of(rested), {State::exact});
}

std::vector<Region> Tiles::blocks_of(const std::function<bool(const Tile&)>& wanted) const {
  std::vector<Region> blocks;
  for (int row = 0; row < rows_; ++row) {
    for (int column = 0; column < columns_; ++column) {
      const int first = column;
      while (column < columns_ && wanted(tiles_[row * columns_ + column])) ++column;
      if (column == first) continue;
      const auto above = std::ranges::find_if(blocks, [&](const Region& block) {
        return block.x == first && block.width == column - first && block.y + block.height == row;
      });
      if (above != blocks.end()) {
        ++above->height;
      } else {
        blocks.push_back({first, row, column - first, 1});
      }
    }
  }
  return blocks;
}

std::vector<Region> Tiles::mark(std::vector<Region> blocks, Tile as) {
  for (Region& block : blocks) {
    for (int row = block.y; row < block.y + block.height; ++row)
      std::fill_n(tiles_.begin() + (row * columns_ + block.x), block.width, as);
    block = Region{block.x * side, block.y * side, block.width * side, block.height * side}.inside(
        {size_.width, size_.height});
  }
  return blocks;
}

}  // namespace tt::web
