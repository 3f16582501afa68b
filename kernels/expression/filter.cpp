// Resolves an expression's names, works out how many channels each value has, and writes the `Formula`.
#include "kernels/expression/filter.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include "kernels/expression/expression.hpp"
#include "kernels/pass.hpp"

namespace tt {
namespace {

constexpr double free_name_default = 1;

using BuiltIn = std::pair<std::string_view, Opcode>;
constexpr auto built_in_names = std::to_array<BuiltIn>({{"c", Opcode::pixel},
                                                        {"x", Opcode::x},
                                                        {"y", Opcode::y},
                                                        {"width", Opcode::width},
                                                        {"height", Opcode::height},
                                                        {"pi", Opcode::constant}});

/// 0 to 3 for r, g, b and a, and otherwise -1.
int lane_named(std::string_view name) {
  return name.size() == 1 ? static_cast<int>(std::string_view("rgba").find(name)) : -1;
}

bool is_free_name(std::string_view name) {
  return lane_named(name) < 0 && name != "source" && std::ranges::count(built_in_names, name, &BuiltIn::first) == 0;
}

class FormulaWriter {
 public:
  FormulaWriter(const Expression& expression, std::span<const Value> values, PassList& passes, int image,
                std::span<const int> inputs)
      : expression_(expression), values_(values), passes_(passes), own_(passes.desc(image)), inputs_(inputs) {
    for (const Expression::Term& term : expression.terms) term.name.empty() ? add_operation(term) : add_name(term);
    if (shadowed_ != nullptr && channel_ != nullptr) {
      throw UsageError(
          "{0}: '{1}' is an input or a stage, but '{2}' is a channel; write c.{2} for the channel, or give "
          "--input {2}=FILE",
          expression.place_of(channel_->offset), shadowed_->name, channel_->name);
    }
    const Operand result = stack_.at(0);
    const bool like_own =
        result.channels == colour_channels(own_.lanes()) && (result.is_picture || result.channels > 1);
    formula.result = like_own ? own_ : own_.with_channels(result.channels);
    if (!like_own && result.channels != 3) formula.result.colour = plain_data;
  }

  Formula formula;
  std::vector<int> images;

 private:
  struct Operand {
    int channels = 1;         ///< Alpha is not counted.
    bool is_picture = false;  ///< It comes from a whole pixel of the stage's own image.
    bool has_alpha = false;   ///< It is a pixel as it was read.
  };

  void emit(Opcode opcode, Operand result, std::size_t argument = 0) {
    if (formula.length == Formula::most_instructions)
      throw UsageError("an expression has at most {} operations", Formula::most_instructions);
    stack_.resize(stack_.size() - operand_count(opcode));
    formula.program[formula.length++] = {opcode, static_cast<unsigned char>(stack_.size()),
                                         static_cast<unsigned char>(argument)};
    stack_.push_back(result);
  }

  void add_constant(double number) {
    formula.constants[constants_] = static_cast<float>(number);
    emit(Opcode::constant, {}, constants_++);
  }

  /// A grey pixel is spread over all lanes, unless its alpha is about to be read.
  void add_pixel(Opcode opcode, const ImageDesc& desc, const Expression::Term& term, std::size_t slot = 0) {
    const Operand pixel{colour_channels(desc.lanes()), opcode == Opcode::pixel, true};
    emit(opcode, pixel, slot);
    const bool picked = lane_named(term.name) >= 0 && opcode == Opcode::pixel;
    if (desc.gray() && !picked && (&term == &expression_.terms.back() || (&term)[1].opcode != Opcode::channel))
      emit(Opcode::channel, pixel, 0);
  }

  void add_image(const Expression::Term& term, int image) {
    const ImageDesc desc = passes_.desc(image);
    if (!desc.same_size(own_)) {
      throw Error("its images must be the same size, but its input is {}x{} and {} is {}x{}", own_.width, own_.height,
                  term.name, desc.width, desc.height);
    }
    const std::size_t slot = std::ranges::find(given_, image) - given_.begin();
    if (slot == Formula::most_images) throw UsageError("an expression names at most {} images", Formula::most_images);
    if (slot == given_.size()) {
      given_.push_back(image);
      images.push_back(passes_.straight(image));
    }
    add_pixel(Opcode::image, desc, term, slot);
  }

  void add_channel(const Expression::Term& term, int lane) {
    const Operand of = stack_.back();
    const bool exists = lane < of.channels || (lane < 3 ? of.channels == 1 : of.has_alpha);
    if (!exists)
      throw Error("{}: this value has {} channel{}, and no '{}'", expression_.place_of(term.offset), of.channels,
                  of.channels == 1 ? "" : "s", "rgba"[lane]);
    formula.mixes_channels = true;
    emit(Opcode::channel, {}, lane);
  }

  void add_name(const Expression::Term& term) {
    const std::span names(expression_.names);
    const std::size_t place = std::ranges::find(names, term.name) - names.begin();
    const int lane = lane_named(term.name);
    const double number = is_free_name(term.name)
                              ? std::get<double>(values_[1 + std::ranges::count_if(names.first(place), is_free_name)])
                              : free_name_default;
    const auto* const built_in = std::ranges::find(built_in_names, term.name, &BuiltIn::first);
    if (inputs_[place] != FilterInfo::no_image) {
      if (number != free_name_default)
        throw UsageError("{} names an input or a stage, so it takes no number", term.name);
      if (lane >= 0) shadowed_ = &term;
      add_image(term, inputs_[place]);
    } else if (lane >= 0) {
      channel_ = &term;
      add_pixel(Opcode::pixel, own_, term);
      add_channel(term, lane);
    } else if (built_in == built_in_names.end()) {
      add_constant(number);
    } else if (built_in->second == Opcode::constant) {
      add_constant(std::numbers::pi);
    } else {
      built_in->second == Opcode::pixel ? add_pixel(Opcode::pixel, own_, term) : emit(built_in->second, {});
    }
  }

  /// One channel goes with any number of them.
  Operand combined(const Expression::Term& term) const {
    Operand result;
    for (const Operand& operand : std::span(stack_).last(operand_count(term.opcode))) {
      if (operand.channels > 1 && result.channels > 1 && operand.channels != result.channels)
        throw Error("{}: {} channels meet {}", expression_.place_of(term.offset), result.channels, operand.channels);
      result = {std::max(result.channels, operand.channels), result.is_picture || operand.is_picture};
    }
    return result;
  }

  void add_operation(const Expression::Term& term) {
    const Operand result = combined(term);
    if (term.opcode == Opcode::constant) {
      add_constant(term.number);
    } else if (term.opcode == Opcode::channel) {
      add_channel(term, static_cast<int>(term.number));
    } else if (term.opcode == Opcode::luma || term.opcode == Opcode::rgb) {
      if (term.opcode == Opcode::rgb && result.channels > 1)
        throw Error("{}: rgb takes three values of one channel each", expression_.place_of(term.offset));
      formula.mixes_channels = true;
      emit(term.opcode, {term.opcode == Opcode::rgb ? 3 : 1});
    } else {
      emit(term.opcode, result);
    }
  }

  const Expression& expression_;
  std::span<const Value> values_;
  PassList& passes_;
  ImageDesc own_;
  std::span<const int> inputs_;
  std::vector<int> given_;  ///< What `images` were made from.
  std::vector<Operand> stack_;
  std::size_t constants_ = 0;
  const Expression::Term* shadowed_ = nullptr;  ///< A channel's letter that names an image.
  const Expression::Term* channel_ = nullptr;   ///< One that does not.
};

}  // namespace

std::shared_ptr<const FilterInfo> expression_filter(const std::string& text) {
  const auto expression = std::make_shared<const Expression>(text);
  FilterInfo info{.name = "expr",
                  .group = "Combine",
                  .help =
                      "One line of arithmetic over channels, position and named images, such as r - g. Any other "
                      "name in it becomes a parameter.",
                  .expression = expression};
  info.params.push_back(
      {{.key = "value",
        .help = "c is the pixel, and r, g, b and a its channels. x, y, width and height are in pixels. "
                "Inputs and earlier stages go by their names."},
       ParamKind::text,
       std::string("c"),
       Expression::most_letters});
  for (const std::string& name : expression->names) {
    if (!is_free_name(name)) continue;
    info.params.push_back(
        {{.key = name.c_str(), .range = {-1e9, 1e9}, .slider = {0, 2}, .help = "A free name of the expression."},
         ParamKind::real,
         free_name_default});
  }
  info.check = [](std::span<const Value> /*values*/) {};
  info.reach = [expression](std::span<const Value> /*values*/) {
    return expression->mentions("y") || expression->mentions("height") ? whole_reach : 0;
  };
  info.plan = [expression](PassList& passes, std::span<const Value> values, int image, std::span<const int> inputs) {
    const int straight = passes.straight(image);
    const FormulaWriter written(*expression, values, passes, straight, inputs);
    const int result = passes.add(written.formula, straight, written.images);
    return straight != image && passes.desc(result).transparent() ? passes.add(Premultiply{}, result) : result;
  };
  return std::make_shared<const FilterInfo>(std::move(info));
}

}  // namespace tt
