// A colour tweak: a pointwise filter takes a colour and gives one. Alpha passes through.
struct Warm {
  float amount = 0.2F;

  static constexpr void describe(auto& param) {
    param(&Warm::amount, {.key = "amount", .range = {-1, 1}, .help = "Below 0, it cools."});
  }

  TT_HD Rgba operator()(Rgba c) const { return {c.r * (1 + amount), c.g, c.b * (1 - amount), c.a}; }
};
