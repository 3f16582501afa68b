// A convolution. On a GPU, `image` reads through a texture object, which converts any format to floats.
struct Convolve {
  static constexpr bool averages = true;  // Colours are weighted by alpha, so transparent ones leave no halo.
  Matrix<49> weights{3, 3, {1, 2, 1, 2, 4, 2, 1, 2, 1}};
  Border border = Border::clamp;

  static constexpr void describe(auto& param) {
    param(&Convolve::weights, {.key = "weights", .range = {0, 100}, .help = "They are divided by their sum."});
    param(&Convolve::border, border_spec);
  }

  TT_HD Rgba operator()(const auto& image, int x, int y) const {
    Rgba sum{};
    float total = 0;
    for (int row = 0; row < weights.rows; ++row) {
      for (int column = 0; column < weights.columns; ++column) {
        const float weight = weights.values[row * weights.columns + column];
        sum += image(x + weights.columns / 2 - column, y + weights.rows / 2 - row) * weight;
        total += weight;
      }
    }
    return sum * (1 / greater(total, 1e-6F));
  }
};
