#include "engine/graph/plan_measures.hpp"

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "kernels/measures/differences.hpp"
#include "kernels/measures/ssim.hpp"

namespace tt {
namespace {

using Kind = Readout::Kind;

Pass reading_both(const PassList& list, int own, int other, const char* purpose) {
  return {.premultiply = list.desc(own).alpha == Alpha::premultiplied || list.desc(other).alpha == Alpha::premultiplied,
          .inputs = {own, other},
          .purpose = purpose};
}

/// FLIP's intermediate images take 84 bytes a pixel.
constexpr long long most_pixels_for_flip = 1 << 25;

bool is_standard_range(const ImageDesc& desc) {
  return !desc.colour.is_data() && !desc.colour.hdr() && !(desc.colour.linear() && is_float(desc.format.sample));
}

class MeasurePlanner {
 public:
  explicit MeasurePlanner(PassList& list) : list_(list) {}

  void describe(int image, Sample stored, const Measures& measures) {
    const ImageDesc desc = list_.desc(image);
    const Region region = measures.region.value_or(Region::all_of(desc)).inside(desc);
    if (region.pixels() == 0) return;
    const bool needs_range = measures.histogram && is_float(desc.format.sample);
    std::vector inputs{image};
    if (measures.statistics || needs_range) {
      const int reduction = add(Kind::statistics, ValueReduction{region}, {.inputs = {image}, .purpose = "statistics"});
      if (needs_range) inputs.push_back(reduction);
    }
    if (!measures.histogram) return;
    add(Kind::histogram, CountValues{region, measures.logarithmic, !is_float(stored), needs_range},
        {.inputs = inputs, .purpose = "histogram"});
  }

  /// Returns what stands in the way, if anything.
  std::string compare(int own, int other, const Measures& measures) {
    const ImageDesc a = list_.desc(own);
    other = list_.converted(other, a.colour);
    const ImageDesc b = list_.desc(other);
    if (!a.same_size(b)) return fmt::format("the sizes differ: {}x{} and {}x{}", a.width, a.height, b.width, b.height);
    const unsigned lanes = compared_lanes(a.lanes(), b.lanes());
    const bool vectors = a.holds_vectors() && b.holds_vectors();
    Pass both = reading_both(list_, own, other, "differences");
    add(Kind::differences, DifferenceReduction{Region::all_of(a), lanes, vectors}, both);
    readouts.back().levels = is_float(a.format.sample) || is_float(b.format.sample) ? 0 : 65535;

    constexpr int radius = SsimMoments::radius;
    constexpr int window = 2 * radius + 1;
    const Region valid{radius, radius, a.width - 2 * radius, a.height - 2 * radius};
    const ImageDesc holder{a.width, a.height, {Sample::f32, 4}};
    SsimMoments moments;
    std::copy_n(SymmetricBlur::gaussian(SsimMoments::sigma, radius + 0.5F, Border::clamp).taps, radius + 1,
                moments.taps);
    both.purpose = "SSIM";
    for (int lane = 0; lane < 4 && measures.ssim && valid.width > 0 && valid.height > 0; ++lane) {
      if ((lanes >> lane & 1) == 0) continue;
      moments.lane = lane;
      moments.vertical = false;
      both.operation = Operation(moments);
      const int rows = list_.append(both, holder, 2 * window);
      moments.vertical = true;
      const int whole =
          list_.append({.operation = Operation(moments), .inputs = {rows}, .purpose = both.purpose}, holder, window);
      add(Kind::ssim, SsimReduction{valid}, {.inputs = {whole}, .purpose = both.purpose});
    }
    const bool suits_flip = is_standard_range(a) && is_standard_range(b) && a.pixels() <= most_pixels_for_flip;
    if (measures.flip == Measures::Flip::on || (measures.flip == Measures::Flip::where_it_suits && suits_flip))
      add_flip(own, other);
    return {};
  }

  /// The pass runs as soon as its image is there, so that not all the stages' images are held at once.
  void search(int image, const std::string& name) {
    if (!is_float(list_.desc(image).format.sample) || !searched_.insert(image).second) return;
    add(Kind::search, ValueReduction{Region::all_of(list_.desc(image))}, {.inputs = {image}, .purpose = "NaN search"});
    readouts.back().name = name;
    auto& passes = list_.passes;
    const auto maker = std::ranges::find(passes, image, &Pass::output);
    std::rotate(maker == passes.end() ? passes.begin() : maker + 1, passes.end() - 1, passes.end());
  }

  std::vector<Readout> readouts;

 private:
  void add_flip(int own, int other) {
    const std::size_t first = list_.passes.size();
    const auto as_srgb = [&](int image) { return list_.straight(list_.converted(image, Colour{})); };
    own = as_srgb(own);
    const int map = FlipError{}.plan(list_, own, std::array{as_srgb(other)});
    add(Kind::flip, ValueReduction{Region::all_of(list_.desc(map))}, {.inputs = {map}});
    for (Pass& pass : std::span(list_.passes).subspan(first)) pass.purpose = "FLIP";
  }

  template <class Measure>
  int add(Kind kind, const Measure& measure, Pass pass) {
    constexpr ImageDesc holder = holder_of<typename Measure::Sum>;
    const ImageDesc measured = list_.desc(pass.inputs[0]);
    pass.operation = Operation(measure);
    const int sum = list_.append(std::move(pass), holder, static_cast<double>(measure.region.pixels()) / holder.width);
    readouts.push_back({.kind = kind, .image = sum, .measured = measured, .region = measure.region});
    return sum;
  }

  PassList& list_;
  std::set<int> searched_;
};

}  // namespace

std::optional<int> plan_difference(PassList& list, int own, int other) {
  const ImageDesc a = list.desc(own);
  other = list.converted(other, a.colour);
  const ImageDesc b = list.desc(other);
  if (!a.same_size(b)) return std::nullopt;
  Pass pass = reading_both(list, own, other, "the difference to show");
  pass.operation = Operation(DifferenceImage{});
  const bool bytes = a.format.sample == Sample::u8 && b.format.sample == Sample::u8 && !pass.premultiply;
  return list.append(std::move(pass), {a.width, a.height, {bytes ? Sample::u8 : Sample::f32, 4}}, 2);
}

PlannedMeasures plan_measures(Expansion& expansion, const Stack& stack, int result, const Measures& measures) {
  MeasurePlanner planner(expansion.list);
  const int stored = measures.subject.empty() ? result : expansion.image_of(measures.subject);
  const int unrounded = measures.subject.empty() ? expansion.last_image : stored;
  Measurements measurements{.measures = measures, .subject = expansion.list.desc(stored)};
  planner.describe(unrounded, measures.subject.empty() ? measurements.subject.format.sample : expansion.samples[stored],
                   measures);
  if (!measures.other.empty())
    measurements.comparison_error = planner.compare(stored, expansion.image_of(measures.other), measures);
  if (measures.every_stage) {
    planner.search(0, std::string(source_name));
    for (const Stage& stage : stack.stages) planner.search(expansion.image_of(stage.name), stage.name);
    if (expansion.list.desc(result).format.sample == Sample::f16) planner.search(result, "");  // Rounding may overflow.
  }
  return {std::move(measurements), std::move(planner.readouts)};
}

}  // namespace tt
