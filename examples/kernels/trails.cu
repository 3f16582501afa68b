// Bright things leave trails that drift and fade: a gather that asks for the time and for its own last output.
struct Trails {
  float keep = 0.9F;
  Time time;
  Input before;

  static constexpr void describe(auto& param) {
    param(&Trails::keep, {.key = "keep", .range = {0, 1}, .help = "How much of a trail is left after a frame."});
    param(&Trails::time);
    param(&Trails::before, Past::output);
  }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    if (!before.given()) return image(x, y);
    const Rgba trail = image[before].between(x + 2 * sinf(time.seconds), y + 2 * cosf(time.seconds)) * keep;
    return each(image(x, y), trail, [](float now, float old) { return fmaxf(now, old); });
  }
};
