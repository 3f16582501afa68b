// The source of a generated kernel only names types: kernels/cuda/generated.cuh has the templates that they go into. It
// holds nothing but the launch's structure, and so is its own key.
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "engine/compiler/steps.hpp"
#include "kernels/bound_launch.hpp"

namespace tt {
namespace {

constexpr std::array lanes_names{"gray", "gray_alpha", "pair", "rgb", "rgba", "four"};
constexpr std::array border_names{"clamp", "mirror", "wrap", "zero"};
constexpr std::size_t value_alignment = 16;

constexpr const char* source_template = R"(#include "{}"
#include "kernels/cuda/generated.cuh"

using namespace tt;
using namespace tt::cuda;

extern "C" {{
{}}}
)";

constexpr const char* kernel_template = R"({types}using In = {in};
using Out = {out};
using Algorithm = {algorithm};

__global__ void __launch_bounds__(Algorithm::threads, min_blocks_of<Algorithm, Out>())
    {entry_point}(const __grid_constant__ Algorithm algorithm, const __grid_constant__ Operands<{operands}> operands,
        const __grid_constant__ Values<{values}> values, const Dispatch dispatch) {{
  const Context context{{operands.at, values.bytes, dispatch.first_entry + static_cast<int>(blockIdx.z)}};
  run_algorithm(algorithm, In(context), Out(context), dispatch);
}}
)";

std::string type_of(Number number) {
  return with_number_type(number, []<class T>(T) { return name_of(typeid(T)); });
}

std::string memory_of(const Operand& image) {
  const Layout& layout = image.layout;
  const Format format = image.desc.format;
  if (layout.textured())
    return fmt::format("Textured<{}, {}>", type_of(as_number(format.sample)), format.stored_channels());
  constexpr std::array templates{"", "Interleaved", "Planar", "Strided"};
  return fmt::format("{}<{}, {}, {}, {}>", templates.at(static_cast<int>(layout.kind)), type_of(layout.number),
                     layout.padded ? 4 : format.channels, layout.bgr, layout.alignment);
}

/// An expression's program is a part of its type.
std::string type_of(const Operation& filter) {
  const auto* const formula = filter.as<Formula>();
  if (formula == nullptr) return filter.type_name();
  std::vector<unsigned> words(formula->length);
  std::memcpy(words.data(), formula->program, words.size() * sizeof(Instruction));
  return fmt::format("CompiledFormula<{:#x}>", fmt::join(words, ", "));
}

bool is_gray(Lanes lanes) { return lanes <= Lanes::gray_alpha; }

class Generator {
 public:
  Generator(Launch& launch, const LaunchList& list)
      : launch_(launch), pass_(launch.pass), result_(launch.generated), list_(list) {}

  void run() {
    const std::string parameters = parameters_type();
    const std::string in = fmt::format("Source<{}, {}, {}, {}>", image_type(pass_.inputs[0]), code_for(pass_.border),
                                       premultiplies(), parameters);
    std::string algorithm = launch_.kernel;
    for (const ChainLink& link : launch_.chain) {
      const std::size_t offset = add_value(link.values, {link.parts, true});
      algorithm.insert(algorithm.size() - 1, fmt::format(", Link<{}, {}{}>", link.stencil, offset,
                                                         step_types(link.steps, Lanes::gray, true)));
    }
    const std::string steps = step_types(pass_.steps, pass_.first_lanes);
    const std::string out =
        fmt::format("Sink<{}, {}{}>", loaded_type(add_operand(pass_.output)), code_for(pass_.first_lanes), steps);

    const std::string name = kernel_name(launch_);
    result_.entry_point = "texeltap_" + name.substr(0, name.find_first_of("<:"));
    result_.values.resize(std::max(result_.values.size(), value_alignment));
    result_.definition =
        fmt::format(fmt::runtime(kernel_template), fmt::arg("types", types_), fmt::arg("in", in), fmt::arg("out", out),
                    fmt::arg("algorithm", algorithm), fmt::arg("entry_point", result_.entry_point),
                    fmt::arg("operands", result_.operands.size()), fmt::arg("values", result_.values.size()));
    result_.source = fmt::format(fmt::runtime(source_template), result_.header, result_.definition);
  }

 private:
  bool premultiplies() const { return reader_for(pass_, {list_.desc(pass_.inputs[0])}).premultiply; }

  std::size_t add_operand(int image) {
    result_.operands.push_back(image);
    return result_.operands.size() - 1;
  }

  /// Returns its offset.
  std::size_t add_value(const Operation& operation, Launch::Generated::ValueSource source) {
    result_.value_sources.push_back(std::move(source));
    std::vector<unsigned char>& values = result_.values;
    const std::size_t offset = values.size();
    std::ranges::copy(operation.bytes(), std::back_inserter(values));
    values.resize((values.size() + value_alignment - 1) / value_alignment * value_alignment);
    return offset;
  }

  std::string loaded_type(std::size_t operand) const {
    const Operand& image = list_.images[result_.operands[operand]];
    return fmt::format("Loaded<{}, {}, {}, {}>", operand, memory_of(image), image.layout.nested,
                       code_for(image.desc.lanes()));
  }

  std::string parameters_type() {
    std::vector<std::string> types;
    unsigned kinds = 0;
    for (std::size_t slot = 0; slot + 1 < pass_.inputs.size(); ++slot) {
      Operand image = list_.images[pass_.inputs[slot + 1]];
      if (image.layout.textured()) image.desc.format = {Sample::f32, 4};  // A fetch is the same for every format.
      const std::string type = fmt::format(", Loaded<0, {}, {}, Lanes::four>", memory_of(image), image.layout.nested);
      if (std::ranges::count(types, type) == 0) types.push_back(type);
      kinds |= (std::ranges::find(types, type) - types.begin()) << 4 * slot;
      add_operand(pass_.inputs[slot + 1]);
    }
    return fmt::format("ImageParameters<{}{}>", kinds, fmt::join(types, ""));
  }

  /// Defines the image's type if that is new, and returns its name.
  std::string image_type(int image) {
    if (const auto known = names_.find(image); known != names_.end()) return known->second;
    std::string type;
    if (const Pass* const maker = pass_.maker_of(image)) {
      const std::string input = image_type(maker->inputs[0]);
      type = fmt::format("Computed<{}, {}{}>", input, code_for(list_.desc(image).lanes()),
                         step_types(maker->steps, maker->first_lanes));
    } else {
      type = loaded_type(add_operand(image));
    }
    const std::string name = fmt::format("Image{}", names_.size());
    types_ += fmt::format("using {} = {};\n", name, type);
    return names_[image] = name;
  }

  /// Each after a comma. `lanes` are those before the first. Between stencils, steps see `one_channel` at a time.
  std::string step_types(const std::vector<Step>& steps, Lanes lanes, bool one_channel = false) {
    std::string types;
    for (const Step& step : steps) {
      const Lanes after = one_channel ? Lanes::gray : step.lanes;
      bool keeps_gray = step.filter.channelwise && is_gray(lanes) && is_gray(after);
      lanes = after;
      std::string images;
      for (const int image : step.inputs) {
        images += ", " + image_type(image);
        keeps_gray = keeps_gray && is_gray(list_.desc(image).lanes());
      }
      types += fmt::format(
          ",\n    Fused<{}, {}, {}, {}, {}{}>", type_of(step.filter), step.filter.structure,
          add_value(step.filter, {step.merged.empty() ? std::vector{step.filter.part} : step.merged, false}),
          code_for(after), keeps_gray, images);
    }
    return types;
  }

  const Launch& launch_;
  const Pass& pass_;
  Launch::Generated& result_;
  const LaunchList& list_;
  std::map<int, std::string> names_;
  std::string types_;
};

}  // namespace

std::string code_for(Lanes lanes) { return fmt::format("Lanes::{}", lanes_names.at(static_cast<int>(lanes))); }
std::string code_for(Border border) { return fmt::format("Border::{}", border_names.at(static_cast<int>(border))); }

void generate_source(Launch& launch, const LaunchList& list) { Generator(launch, list).run(); }

}  // namespace tt
