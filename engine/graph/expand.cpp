#include "engine/graph/expand.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "kernels/expression/expression.hpp"
#include "kernels/user/program.hpp"

namespace tt {
namespace {

/// Images are keyed by what they hold, not by name, so that renaming a stage keeps the cache.
ContentId key_of(const Stage& stage, std::span<const int> reads, std::span<const ContentId> keys) {
  std::string text = stage.filter->program ? fmt::format("#{}", stage.filter->program->id) : stage.filter->name;
  for (std::size_t i = 0; i < stage.values.size(); ++i) {
    if (!stage.filter->params[i].gives_image()) text += ',' + to_text(stage.values[i]);
  }
  for (const int image : reads) {
    if (image != FilterInfo::no_image && keys[image] == dynamic_content) return dynamic_content;
    text += fmt::format("|{}", image == FilterInfo::no_image ? 0 : keys[image]);
  }
  return std::hash<std::string>{}(text) | ContentId{1} << 63;  // Clear of the counted ids of frames.
}

int image_named(const std::string& name, std::string_view key, const ImageNames& known, const Stack& stack) {
  if (const auto found = known.find(name); found != known.end()) return found->second;
  if (name.empty())
    throw UsageError(
        "the parameter '{0}' needs an image: give --input w=FILE and {0}=w, or name an earlier stage or source", key);
  if (stack.find(name) >= 0) throw UsageError("{}={} names a stage that does not come before this one", key, name);
  std::vector<std::string> names;
  for (const auto& entry : known) {
    if (entry.first.find(':') == std::string::npos) names.push_back(entry.first);
  }
  throw UsageError("{}={} names no input or earlier stage; {}", key, name, suggest(name, names));
}

/// The image that a name in an expression stands for, if any does.
int image_in_expression(const std::string& name, const ImageNames& known, const Stack& stack) {
  if (const auto exact = known.find(name); exact != known.end()) return exact->second;
  for (const auto& [image, number] : known) {
    if (name_in_expression(image) == name) return number;
  }
  for (const Stage& stage : stack.stages) {
    if (name_in_expression(stage.name) == name)
      throw UsageError("'{}' names a stage that does not come before this one", name);
  }
  return FilterInfo::no_image;
}

/// The stage's own input, then its image parameters.
std::vector<int> images_read(const Stage& stage, int previous, const ImageNames& known, const Stack& stack) {
  std::vector reads{stage.from.empty() ? previous : image_named(stage.from, "from", known, stack)};
  for (std::size_t i = 0; i < stage.values.size() && !stage.bypassed; ++i) {
    const ParamInfo& param = stage.filter->params[i];
    if (!param.gives_image()) continue;
    const auto& name = std::get<std::string>(stage.values[i]);
    if (name.empty() && param.spec.optional) {
      reads.push_back(FilterInfo::no_image);
    } else if (name.empty() && param.kind == ParamKind::file) {
      throw UsageError("{} needs a path", param.spec.key);
    } else {
      reads.push_back(
          image_named(param.kind == ParamKind::file ? file_input(name) : name, param.spec.key, known, stack));
    }
  }
  if (stage.filter->expression && !stage.bypassed) {
    for (const std::string& name : stage.filter->expression->names)
      reads.push_back(image_in_expression(name, known, stack));
  }
  return reads;
}

int add_passes(Expansion& expansion, const Stage& stage, int number, std::span<const int> reads,
               const ImageNames& known) {
  PassList& list = expansion.list;
  for (int slot = 0; slot < PassList::state_slots; ++slot) {
    const auto past = known.find(past_input(stage.name, slot));
    list.past.at(slot) = past == known.end() ? -1 : past->second;
  }
  list.saved_states.fill(-1);
  const std::size_t first = list.passes.size();
  const int result = stage.filter->plan(list, stage.values, reads[0], reads.subspan(1));
  for (Pass& pass : std::span(list.passes).subspan(first)) pass.stage = number;
  expansion.keys.resize(list.images.size(), dynamic_content);
  const Sample usual = stage.result_scale() == ResultScale::unit ? expansion.samples[reads[0]] : Sample::f32;
  expansion.samples.resize(list.images.size(), stage.filter->result_sample.value_or(usual));
  for (int slot = 0; slot < PassList::state_slots; ++slot) {
    if (const int image = list.saved_states.at(slot); image >= 0)
      expansion.saved_states.emplace_back(past_input(stage.name, slot), image);
  }
  const bool moves = std::ranges::max(list.saved_states) >= 0 || stage.filter->reads_time;
  if (!moves && result != reads[0]) expansion.keys[result] = key_of(stage, reads, expansion.keys);
  return result;
}

}  // namespace

int Expansion::image_of(const std::string& name) const {
  const auto found = names.find(name);
  if (found == names.end()) throw Error("there is no input or stage named '{}'", name);
  return found->second;
}

Expansion expand(const Stack& stack, std::span<const InputDesc> inputs, int edited_stage, int entries) {
  Expansion expansion{.list = {.entries = entries}};
  ImageNames& known = expansion.names;
  for (const InputDesc& input : inputs) {
    known[input.name] = expansion.list.add_image(input.desc);
    expansion.keys.push_back(input.content);
    expansion.samples.push_back(inputs[0].desc.format.sample);
  }
  for (int number = 0; const Stage& stage : stack.stages) {
    try {
      if (known.contains(stage.name)) throw UsageError("an input has this name too");
      const std::vector reads = images_read(stage, expansion.last_image, known, stack);
      if (number == edited_stage)
        std::ranges::remove_copy(reads, std::back_inserter(expansion.edited_inputs), FilterInfo::no_image);
      expansion.last_image = stage.bypassed ? reads[0] : add_passes(expansion, stage, number, reads, known);
      known[stage.name] = expansion.last_image;
      ++number;
    } catch (const UsageError& error) {
      throw UsageError("{}: {}", stage.name, error.what());
    } catch (const Error& error) {
      throw Error("{}: {}", stage.name, error.what());
    }
  }
  return expansion;
}

}  // namespace tt
