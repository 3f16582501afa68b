#include <algorithm>
#include <utility>

#include "engine/compiler/steps.hpp"

namespace tt {
namespace {

using Place = GraphImage::Place;

constexpr long long slot_alignment = 256;

ScratchSlot slot_for(const GraphImage& image, int entries) {
  const long long bytes =
      image.layout.textured() ? image.desc.byte_size() : scratch_view(image.desc).strides.entry * entries;
  return {image.desc, image.layout, bytes};
}

/// A texture object is for one size and format. Plain memory holds anything.
bool can_hold(const ScratchSlot& slot, const GraphImage& image) {
  return !image.layout.textured() || (slot.desc.stored_like(image.desc) && slot.layout == image.layout);
}

}  // namespace

void place_scratch(Program& program) {
  std::vector<GraphImage>& images = program.images;
  for (int number = 0; const Launch& launch : program.launches) {
    for (const int image : launch.pass.reads()) images[image].last_use = number;
    images[launch.pass.output].last_use = number++;
  }

  std::vector<int> busy_until;
  std::vector<bool> placed(images.size());
  for (int number = 0; const Launch& launch : program.launches) {
    GraphImage& output = images[launch.pass.output];
    if (output.place == Place::scratch && !placed[launch.pass.output]) {
      // A pointwise launch that is its input's last reader works in place.
      const GraphImage& input = images[launch.pass.inputs[0]];
      const bool in_place = launch.pass.pointwise() && input.place == Place::scratch && input.last_use == number &&
                            input.desc.stored_like(output.desc) && input.layout == output.layout &&
                            (input.layout.textured() || input.desc.format == output.desc.format);
      const ScratchSlot wanted = slot_for(output, program.entries);
      std::size_t slot = in_place ? input.index : 0;
      while (!in_place && slot < busy_until.size() &&
             (busy_until[slot] >= number || !can_hold(program.slots[slot], output)))
        ++slot;
      if (slot == busy_until.size()) program.slots.push_back(wanted);
      program.slots[slot].bytes = std::max(program.slots[slot].bytes, wanted.bytes);
      busy_until.resize(program.slots.size());
      busy_until[slot] = output.last_use;
      output.index = static_cast<int>(slot);
      placed[launch.pass.output] = true;
    }
    ++number;
  }

  for (long long offset = 0; ScratchSlot & slot : program.slots) {
    if (slot.layout.textured()) continue;
    slot.bytes = (slot.bytes + slot_alignment - 1) / slot_alignment * slot_alignment;
    slot.offset = std::exchange(offset, offset + slot.bytes);
  }
  for (std::size_t image = 0; image < images.size(); ++image) {
    if (images[image].place == Place::scratch && !placed[image]) images[image].place = Place::unused;
  }
}

}  // namespace tt
