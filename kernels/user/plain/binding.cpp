#include "kernels/user/plain/binding.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>

#include "core/error.hpp"
#include "kernels/sdk/leaves.hpp"
#include "kernels/user/plain/geometry.hpp"
#include "kernels/user/plain/launch_shape.hpp"
#include "kernels/user/plain/usual_names.hpp"

namespace tt::rtc {
namespace {

using MemoryKind = PlainMemory::Kind;

constexpr std::string_view handle_formats = "gray8|gray16|gray32f|gray32i|rg32f|rgba8|rgba16|rgba32f";
constexpr std::array<std::pair<Number, int>, 8> handle_types{{{Number::u8, 1},
                                                              {Number::u16, 1},
                                                              {Number::f32, 1},
                                                              {Number::i32, 1},
                                                              {Number::f32, 2},
                                                              {Number::u8, 4},
                                                              {Number::u16, 4},
                                                              {Number::f32, 4}}};

Number number_of(const texeltap_type& type) {
  using enum Number;
  const auto by_size = [&](std::array<Number, 4> all) {
    return all.at(std::bit_width(static_cast<unsigned>(std::clamp(type.sample_size, 1, 8))) - 1);
  };
  if (type.is_float != 0) return by_size({u8, f16, f32, f64});
  return type.is_signed != 0 ? by_size({i8, i16, i32, i64}) : by_size({u8, u16, u32, u64});
}

bool is_real(Number number) { return number >= Number::f16 && number <= Number::f64; }

template <class Role>
std::string name_in(std::string_view names, Role role) {
  const std::vector<std::string> all = split(names, "|");
  return static_cast<std::size_t>(role) < all.size() ? all[static_cast<std::size_t>(role)] : BuildOptions::open;
}

int place_in(std::string_view names, std::string_view name) {
  const std::vector<std::string> all = split(names, "|");
  return static_cast<int>(std::ranges::find(all, name) - all.begin());
}

class Binder {
 public:
  Binder(const CompiledPlain& compiled, BuildOptions& options) : in_(compiled), options_(options) {}

  PlainKernel run() {
    kernel_.name = in_.kernel.name();
    kernel_.entry = in_.entry.name;
    sort_leaves();
    LaunchShape shape(in_, kernel_, options_);
    shape.choose_block();
    const TrialLaunch trial(in_.entry, kernel_, first_values_);
    settle_pitches(trial);
    choose_memory_roles(trial);
    choose_layouts(trial);
    choose_scalar_roles(trial);
    shape.choose_grid(trial, transposed_);
    return kernel_;
  }

 private:
  /// What is known of a memory beside its `PlainMemory`.
  struct Clues {
    const LeafName* leaf;
    texeltap_type type;
    Uses uses;
  };

  void sort_leaves() {
    for (const ptx::Variable& parameter : in_.entry.parameters) kernel_.blank.parameters.emplace_back(parameter.size);
    const std::map<std::pair<int, int>, Uses> uses = uses_of_parameters(in_.module, in_.entry);
    const ptx::Variable* const table = in_.module.variable("texeltap_leaves");
    std::string bytes = table != nullptr ? table->initial_bytes() : "";
    bytes.resize(in_.leaves.size() * sizeof(texeltap_leaf));
    for (std::size_t i = 0; i < in_.leaves.size(); ++i) {
      const LeafName& leaf = in_.leaves[i];
      texeltap_leaf found{};
      std::memcpy(&found, &bytes[i * sizeof(found)], sizeof(found));
      Destination at{leaf.parameter, leaf.parameter < 0 ? in_.symbols.at(leaf.constant) : "", found.offset};
      if (const ptx::Variable* const constant = in_.module.variable(at.symbol))
        kernel_.blank.constants[at.symbol].resize(constant->size);
      const auto used = uses.find({at.parameter, at.offset});
      add_leaf({&leaf, found.type, used == uses.end() ? Uses{} : used->second}, at);
    }
  }

  void add_leaf(Clues clues, const Destination& at) {
    const LeafName& leaf = *clues.leaf;
    const texeltap_type& type = clues.type;
    std::string key = leaf.name;
    std::ranges::replace(key, '.', '-');
    if (key == "name" || key == "from" || key == "checked" || key == "guard" || key == "entry") key += "-value";
    if (type.form == texeltap_type::texeltap_unknown) {
      if (at.parameter < 0 || kernel_.blank.parameters.at(at.parameter).size() > 1)
        options_.ask(fmt::format(
            "{} has a type that cannot be bound; give the kernel numbers, pointers, or structs of those", leaf.name));
      return;
    }
    if (mentions(leaf.declaration, "cudaTextureObject_t")) clues.uses.handle = MemoryKind::texture;
    if (mentions(leaf.declaration, "cudaSurfaceObject_t")) clues.uses.handle = MemoryKind::surface;
    if (type.form == texeltap_type::texeltap_value && !clues.uses.handle) {
      for (int lane = 0; lane < type.lanes; ++lane) add_scalar(leaf, type, key, at, lane);
      return;
    }
    const MemoryKind kind = type.form == texeltap_type::texeltap_array
                                ? MemoryKind::array
                                : clues.uses.handle.value_or(MemoryKind::pointer);
    const Number number = number_of(type);
    kernel_.memories.push_back({key, at, kind, MemoryRole::open,
                                number == Number::i8 && kind != MemoryKind::array ? Number::u8 : number, type.lanes,
                                type.count * type.lanes});
    clues_.push_back(clues);
  }

  void add_scalar(const LeafName& leaf, const texeltap_type& type, std::string key, Destination at, int lane) {
    std::string name = leaf.name;
    if (type.lanes > 1) {
      key += fmt::format("-{}", "xyzw"[lane]);
      name += "xyzw"[lane];
    }
    at.offset += lane * type.sample_size;
    const ScalarRole role = type.is_bool != 0 ? ScalarRole::slider : role_by_name(name, type.is_float != 0);
    kernel_.scalars.push_back({key, at, number_of(type), role});
    scalar_names_.push_back(name);
    is_bool_.push_back(type.is_bool != 0);
    first_values_.push_back(first_value(leaf, type.lanes > 1 ? lane : -1));
  }

  /// The host code's or, failing that, the default argument, or else 1.
  double first_value(const LeafName& leaf, int lane) const {
    const std::vector<double> copied =
        leaf.parameter < 0 && leaf.member.empty() ? in_.host.numbers_copied_to(leaf.name) : std::vector<double>();
    if (!copied.empty()) return copied[0];
    std::optional<Quantity> value;
    if (leaf.parameter >= 0 && leaf.parameter < std::ssize(in_.host.arguments)) {
      const Tokens argument = in_.host.arguments[leaf.parameter];
      const std::string member = spelling(argument) + '.' + leaf.member;
      const std::vector<Tokens> made =
          argument.size() > 2 && lane >= 0 ? comma_list(inside(argument, 1), false) : std::vector<Tokens>();
      if (lane < 0) value = in_.host.value_of(leaf.member.empty() ? argument : Tokens(tokens_of(member)));
      if (lane >= 0 && lane < std::ssize(made)) value = in_.host.value_of(made[lane]);
    }
    if (!value) value = in_.host.value_of(initialiser_of(leaf.declaration));
    return value && std::abs(value->value) <= 1e9 ? value->value : 1;
  }

  /// The roles that the user has given come first, as the trial launch depends on them.
  void settle_pitches(const TrialLaunch& trial) {
    for (PlainScalar& scalar : kernel_.scalars) {
      usual_roles_.push_back(scalar.role);
      const int given = place_in(scalar_roles, options_.peek(scalar.key + "-is"));
      if (given <= static_cast<int>(ScalarRole::frame)) scalar.role = static_cast<ScalarRole>(given);
    }
    std::vector<std::string> names = scalar_names_;
    for (std::size_t i = 0; i < names.size(); ++i)
      names[i] = kernel_.scalars[i].role != usual_roles_[i] ? "pitch" : names[i];
    match_pitches(kernel_, trial, names);
    for (int i = 0; i < std::ssize(names); ++i) {
      if (usual_roles_[i] != ScalarRole::pitch || is_certainly_pitch(names[i]) ||
          std::ranges::count(kernel_.memories, i, &PlainMemory::pitch) > 0)
        continue;
      usual_roles_[i] = ScalarRole::slider;
      if (options_.peek(kernel_.scalars[i].key + "-is").empty()) kernel_.scalars[i].role = ScalarRole::slider;
    }
  }

  /// As if it were the kernel's only memory.
  MemoryRole role_by_use(const TrialLaunch& trial, std::size_t place) const {
    using enum MemoryRole;
    const PlainMemory& memory = kernel_.memories[place];
    const auto& [leaf, type, uses] = clues_[place];
    if (memory.kind != MemoryKind::pointer && memory.kind != MemoryKind::surface)
      return memory.kind == MemoryKind::array ? numbers : input;
    if (!uses.reads && !uses.stores && !uses.atomic) {  // It may be used in a function that was not inlined.
      if (names_output(leaf->name)) return output;
      return type.is_const != 0 || names_input(leaf->name) ? input : open;
    }
    const std::optional<Footprint> footprint = trial.footprint(place);
    const bool in_place_of_pixels = !footprint || footprint->block_step != ptx::Thread::Index{};
    if (uses.stores && in_place_of_pixels &&
        (!footprint || footprint->thread_step != ptx::Thread::Index{} || kernel_.block[0] == 1))
      return output;
    if (uses.stores || uses.atomic) return scratch;
    const bool looks_like_image =
        footprint || memory.kind == MemoryKind::surface || memory.lanes > 1 || names_input(leaf->name);
    return in_place_of_pixels && looks_like_image ? input : numbers;
  }

  std::vector<MemoryRole> usual_memory_roles(const TrialLaunch& trial) const {
    using enum MemoryRole;
    std::vector<MemoryRole> roles(clues_.size());
    for (std::size_t i = 0; i < roles.size(); ++i) roles[i] = role_by_use(trial, i);
    const auto count = [&](MemoryRole role) { return std::ranges::count(roles, role); };
    // A source that is read at computed places has no footprint.
    for (std::size_t i = 0; i < roles.size() && count(input) == 0; ++i) {
      if (roles[i] == numbers && kernel_.memories[i].kind == MemoryKind::pointer && !trial.footprint(i))
        roles[i] = input;
    }
    const bool several_outputs = count(output) > 1;
    const auto named_outputs = std::ranges::count_if(
        clues_, [](const Clues& clues) { return clues.uses.stores && names_output(clues.leaf->name); });
    const bool has_input = count(input) > 0;
    for (std::size_t i = 0, inputs = 0; i < roles.size(); ++i) {
      if (roles[i] == input && inputs++ > 0) roles[i] = image;
      if (roles[i] == output && several_outputs && (named_outputs != 1 || !names_output(clues_[i].leaf->name)))
        roles[i] = open;
      if (roles[i] == output && !has_input && (clues_[i].uses.reads || roles.size() == 1)) roles[i] = in_place;
      if ((roles[i] == open || roles[i] == scratch) && roles.size() == 1) roles[i] = in_place;
    }
    return roles;
  }

  void choose_memory_roles(const TrialLaunch& trial) {
    const std::vector<MemoryRole> usual = usual_memory_roles(trial);
    for (std::size_t i = 0; i < usual.size(); ++i) {
      PlainMemory& memory = kernel_.memories[i];
      memory.role = usual[i];
      if (memory.kind != MemoryKind::array) {
        const std::string_view choices =
            memory.kind == MemoryKind::pointer ? memory_roles : "input|output|in-place|image";
        const std::string chosen = options_.choose(memory.key + "-is", choices, name_in(memory_roles, usual[i]),
                                                   "What this parameter points to.");
        memory.role = static_cast<MemoryRole>(place_in(memory_roles, chosen));
      }
      if (memory.role == MemoryRole::open)
        options_.ask(fmt::format("it is not clear what {0} is for; give {0}-is={1}", memory.key, memory_roles));
      if (memory.role == MemoryRole::image)
        options_.add({{.key = memory.key.c_str(), .help = "A further image."}, ParamKind::image, std::string()});
      if (memory.role == MemoryRole::numbers) add_numbers(memory, *clues_[i].leaf);
    }
    if (const auto results = std::ranges::count_if(kernel_.memories, &PlainMemory::is_result); results != 1)
      options_.ask(fmt::format("{} of the parameters of {} are its result, where one must be; give NAME-is=output",
                               results == 0 ? "none" : "several", kernel_.name));
  }

  void add_numbers(const PlainMemory& memory, const LeafName& leaf) {
    const bool passed = leaf.parameter >= 0 && leaf.parameter < std::ssize(in_.host.arguments);
    const std::vector<double> numbers =
        in_.host.numbers_copied_to(passed ? spelling(in_.host.arguments[leaf.parameter]) : leaf.name);
    options_.add({{.key = memory.key.c_str(), .help = "Its numbers, with spaces between them."},
                  ParamKind::text,
                  fmt::format("{:.9g}", fmt::join(numbers, " ")),
                  1 << 15});
  }

  /// The type in `tex2D<T>(name, ...)`, or in any such call.
  std::string format_of_handle(const Clues& clues, MemoryKind kind) const {
    std::string type;
    for (const Declaration* const declaration : in_.device.declarations()) {
      const Tokens tokens = declaration->tokens;
      for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
        if (!tokens[i].starts_with(kind == MemoryKind::texture ? "tex2D" : "surf2D") || tokens[i + 1] != "<") continue;
        const std::size_t call = after_closing(tokens, i + 1);
        if (type.empty() || (call < tokens.size() && mentions(inside(tokens, call), clues.leaf->name)))
          type = in_.outline.underlying(inside(tokens, i + 1));
      }
    }
    const int bytes = clues.uses.surface_bytes;
    const bool has_bytes = in_.device.uses("uchar4") || in_.device.uses("make_uchar4");
    if (type.empty() && bytes == 4) type = has_bytes || shifts_bytes() ? "uchar4" : "float";
    if (type.empty() && (bytes == 1 || bytes == 16)) type = bytes == 1 ? "uchar" : "float4";
    const auto size = size_of_builtin(type);
    if (!size) return BuildOptions::open;
    const auto* const found = std::ranges::find_if(handle_types, [&](const auto& entry) {
      return size_of(entry.first) * entry.second == size->first && entry.second == size->second &&
             is_real(entry.first) == type.starts_with("float");
    });
    return name_in(handle_formats, found - handle_types.begin());
  }

  /// Whether its code takes words apart into bytes, or puts them together.
  bool shifts_bytes() const {
    return std::ranges::any_of(in_.device.declarations(), [](const Declaration* declaration) {
      const std::string text = spelling(declaration->tokens);
      return text.find("<<16") != std::string::npos || text.find(">>16") != std::string::npos;
    });
  }

  void choose_handle_format(PlainMemory& memory, const Clues& clues) {
    const std::string format = options_.choose(memory.key + "-format", handle_formats,
                                               format_of_handle(clues, memory.kind), "What the object holds.");
    if (format == BuildOptions::open) {
      options_.ask(fmt::format("it is not clear what {0} holds; give {0}-format={1}", memory.key, handle_formats));
      return;
    }
    std::tie(memory.number, memory.lanes) = handle_types.at(place_in(handle_formats, format));
    memory.channels = memory.lanes;
    if (memory.lanes == 1 && !channels_by_name(clues.leaf->name))
      memory.channels =
          options_.choose(memory.key + "-channels", "1", BuildOptions::open, "1 turns a colour image grey.") == "1"
              ? 1
              : PlainMemory::gray_or_open;
  }

  void choose_pointer_layout(PlainMemory& memory, const Clues& clues, MeasuredLayout usual) {
    const bool is_word = size_of(memory.number) == 4 && !is_real(memory.number) && memory.lanes == 1;
    if (usual.channels == PlainMemory::gray_or_open && channels_by_name(clues.leaf->name) == 1) usual.channels = 1;
    if (usual.channels == PlainMemory::gray_or_open && is_word && shifts_bytes()) usual.channels = 4;
    if (clues.type.sample_size == 0)
      options_.ask(fmt::format(
          "{} points to a type that is not a pixel: give it a vector type, or a struct of r, g and b", memory.key));
    memory.channels = usual.channels;
    if (memory.lanes == 1) {
      const std::string chosen = options_.choose(
          memory.key + "-channels", "input|1|2|3|4", name_in("input|1|2|3|4", usual.channels),
          "How many numbers a pixel has. 1 turns a colour image grey, and 4 packs bytes into an integer of 32 bits.");
      memory.channels = chosen == BuildOptions::open ? PlainMemory::gray_or_open : place_in("input|1|2|3|4", chosen);
    }
    if (is_word && memory.channels == 4 && usual.planar != true && (usual.channels != 4 || shifts_bytes()))
      std::tie(memory.number, memory.lanes) = std::pair(Number::u8, 4);
    if (memory.channels == 1 || memory.channels == PlainMemory::gray_or_open) return;
    const bool by_name = names_blue_first(clues.leaf->name) || names_blue_first(kernel_.name);
    const std::string_view order =
        clues.type.blue_first != 0 || by_name || in_.host.keeps_opencv_order() ? "bgr" : "rgb";
    const std::string_view measured = usual.planar == true ? "planar" : order;
    const std::string chosen =
        options_.choose(memory.key + "-order", memory.lanes == 1 ? "rgb|bgr|planar" : "rgb|bgr",
                        usual.planar ? measured : BuildOptions::open, "How a pixel's channels lie.");
    if (chosen == BuildOptions::open)
      options_.ask(
          fmt::format("it is not clear how the channels of {0} lie; give {0}-order=rgb|bgr|planar", memory.key));
    std::tie(memory.planar, memory.blue_first) = std::pair(chosen == "planar", chosen == "bgr");
  }

  void choose_layouts(const TrialLaunch& trial) {
    std::vector<MeasuredLayout> measured(clues_.size());
    bool by_samples = std::ranges::count(kernel_.scalars, ScalarRole::width, &PlainScalar::role) == 0 &&
                      kernel_.fixed_size[0].second == 0 && std::ranges::count(usual_roles_, ScalarRole::pixels) > 0;
    for (std::size_t i = 0; i < measured.size(); ++i) {
      const PlainMemory& memory = kernel_.memories[i];
      if (!memory.is_image()) continue;
      if (memory.kind == MemoryKind::pointer) measured[i] = measure_layout(kernel_, trial, i);
      by_samples = by_samples && memory.kind == MemoryKind::pointer &&
                   measured[i].channels == PlainMemory::gray_or_open && !channels_by_name(clues_[i].leaf->name) &&
                   !shifts_bytes();
      transposed_ = transposed_ || (memory.is_result() && measured[i].transposed);
    }
    // With a count and no width, a kernel over single numbers takes every sample alike.
    counts_samples_ = by_samples;
    for (std::size_t i = 0; i < measured.size(); ++i) {
      PlainMemory& memory = kernel_.memories[i];
      if (!memory.is_image()) continue;
      if (by_samples) measured[i].channels = PlainMemory::as_input;
      memory.kind == MemoryKind::pointer ? choose_pointer_layout(memory, clues_[i], measured[i])
                                         : choose_handle_format(memory, clues_[i]);
    }
  }

  /// Whether it lies in one struct with the result's pointer, and with no other.
  bool describes_result(const PlainScalar& scalar) const {
    const auto is_beside = [&](const PlainMemory& memory) {
      return scalar.at.parameter >= 0 && memory.at.parameter == scalar.at.parameter;
    };
    return std::ranges::count_if(kernel_.memories, is_beside) == 1 &&
           std::ranges::find_if(kernel_.memories, is_beside)->role == MemoryRole::output;
  }

  void choose_scalar_roles(const TrialLaunch& trial) {
    for (std::size_t i = 0; i < kernel_.scalars.size(); ++i) {
      PlainScalar& scalar = kernel_.scalars[i];
      const bool flat = kernel_.block[1] == 1;
      if (usual_roles_[i] == ScalarRole::pixels && (counts_samples_ || (flat && trial.skips_last_pixel())))
        usual_roles_[i] = ScalarRole::samples;
      if (describes_result(scalar) && (usual_roles_[i] == ScalarRole::width || usual_roles_[i] == ScalarRole::height))
        usual_roles_[i] = usual_roles_[i] == ScalarRole::width ? ScalarRole::result_width : ScalarRole::result_height;
      const std::string role = options_.choose(scalar.key + "-is", scalar_roles, name_in(scalar_roles, usual_roles_[i]),
                                               "What this parameter gets.");
      scalar.role = static_cast<ScalarRole>(place_in(scalar_roles, role));
      if (scalar.role == ScalarRole::slider) add_slider(i);
    }
  }

  void add_slider(std::size_t i) {
    const PlainScalar& scalar = kernel_.scalars[i];
    const bool is_unsigned =
        scalar.number <= Number::u16 || scalar.number == Number::u32 || scalar.number == Number::u64;
    const double most = size_of(scalar.number) <= 2 && !is_real(scalar.number)
                            ? std::exp2(8 * size_of(scalar.number) - (is_unsigned ? 0 : 1)) - 1
                            : 1e9;
    ParamSpec spec{.key = scalar.key.c_str(),
                   .range = {is_unsigned ? 0 : -most, is_bool_[i] ? 1 : most},
                   .help = "A parameter of the kernel."};
    const double value = std::clamp(is_real(scalar.number) ? first_values_[i] : std::trunc(first_values_[i]),
                                    spec.range.low, spec.range.high);
    spec.slider = most <= 255 ? spec.range : usual_slider(value, is_real(scalar.number));
    options_.add({spec, is_real(scalar.number) ? ParamKind::real : ParamKind::integer, value});
  }

  const CompiledPlain& in_;
  BuildOptions& options_;
  PlainKernel kernel_;
  std::vector<Clues> clues_;  ///< For each memory.

  // For each scalar.
  std::vector<std::string> scalar_names_;
  std::vector<double> first_values_;
  std::vector<bool> is_bool_;
  std::vector<ScalarRole> usual_roles_;

  bool transposed_ = false;
  bool counts_samples_ = false;
};

}  // namespace

PlainKernel bind(const CompiledPlain& compiled, BuildOptions& options) { return Binder(compiled, options).run(); }

}  // namespace tt::rtc
