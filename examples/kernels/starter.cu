// A texeltap kernel. Open it with `texeltap photo.jpg -f THIS_FILE.cu`: each save then updates the picture.
struct Sharpen {
  float amount = 1;
  int distance = 2;
  Border border = Border::clamp;

  // Each of these gets a control, and a key on the command line.
  static constexpr void describe(auto& param) {
    param(&Sharpen::amount, {.key = "amount", .range = {-1, 8}, .help = "Below 0, it softens."});
    param(&Sharpen::distance, {.key = "distance", .range = {1, 32}, .help = "To the neighbours, in pixels."});
    param(&Sharpen::border, border_spec);
  }

  // Runs once for each pixel of the result. `image` gives any pixel as floats: r, g, b and a.
  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    const Rgba here = image(x, y);
    const Rgba around =
        image(x - distance, y) + image(x + distance, y) + image(x, y - distance) + image(x, y + distance);
    return here + (here - around * 0.25F) * amount;
  }
};
