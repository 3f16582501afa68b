// Passes as plain data, over numbered images.
#pragma once

#include <array>
#include <span>
#include <type_traits>
#include <vector>

#include "core/pixels/colour_space.hpp"
#include "kernels/catalogue.hpp"
#include "kernels/operation.hpp"
#include "kernels/planned_part.hpp"
#include "kernels/sdk/step.hpp"

namespace tt {

/// A pointwise filter that runs on a pass's pixels before they are stored.
struct Step {
  Operation filter;
  std::vector<int> inputs;  ///< The images for its image parameters.
  Lanes lanes;              ///< The channel layout of the step's result.
  std::vector<int> merged;  ///< The parts (`Operation::part`) that were merged into this step, if there are several.
};

/// A gather or a plain read, then any number of pointwise steps, then the store.
struct Pass {
  Operation operation;  ///< One of `GatherTypes`, a measure or a `UserCall`. Empty in a pointwise pass.
  Border border = Border::clamp;
  bool premultiply = false;
  bool takes_steps = true;
  std::vector<int> inputs;          ///< The pass's own input, then the gather's image parameters.
  Lanes first_lanes = Lanes::four;  ///< The channel layout of the pixels before the steps run.
  std::vector<Step> steps;
  std::vector<Pass> inlined;  ///< Earlier passes whose results this pass computes on the fly as it reads them.
  int output = 0;
  int stage = -1;                 ///< The stage that this pass's time is attributed to.
  std::vector<int> fused_stages;  ///< The other stages whose work is fused into this pass.
  double cost = 0;                ///< The approximate number of pixels that the pass reads.
  const char* purpose = nullptr;  ///< What the pass is for, if it is not part of the filter stack.

  bool pointwise() const { return !operation; }

  /// The pass's single operation. This is meaningful only before the pass is fused with others.
  const Operation& only_part() const { return operation ? operation : steps.at(0).filter; }

  /// Returns the operation's value, or null if its type is not `Value`.
  template <class Value>
  const Value* as() const {
    return operation.as<Value>();
  }

  /// The inlined pass that produces `image`, or null if `image` is read from memory.
  const Pass* maker_of(int image) const;

  /// The images that the pass reads from memory, directly or through inlined passes, without duplicates.
  std::vector<int> reads() const;

  /// The first half of this pass when it is split in two: it stores the pixels in `image` before any step runs.
  Pass writing(int image) const;

  /// The second half of this pass when it is split in two: it continues from the pixels in `image`.
  Pass reading(int image) const;
};

/// The list of passes that recipes append to. Each added pass makes a new image, in f32 unless the pass only selects
/// input values (`picks`), and the call returns that image's number.
class PassList {
 public:
  std::vector<ImageDesc> images;
  std::vector<Pass> passes;
  int entries = 1;  ///< The batch size.

  /// One use of a built-in filter: the images that it received after any implicit conversions, and the range of image
  /// numbers [`first`, `end`) that it produced.
  struct FilterCall {
    int image;
    std::vector<int> inputs;
    int first;
    int end;
  };
  std::vector<FilterCall> calls;

  // Temporal state of the stage that is being planned.
  static constexpr int state_slots = 3;
  std::array<int, state_slots> past{};          ///< The images that the stage saved in the previous frame, or -1.
  std::array<int, state_slots> saved_states{};  ///< The images that the stage saves in this frame.

  /// The image saved in the previous frame, or `image` itself if none was saved with the same size and channels.
  int previous_state(int image) const {
    const bool fits = past[0] >= 0 && desc(past[0]).same_size(desc(image)) &&
                      desc(past[0]).format.channels == desc(image).format.channels;
    return fits ? past[0] : image;
  }

  /// Saves a copy of `image`, which `previous_state` returns in the next frame.
  void save_state(int image, int slot = 0) { saved_states.at(slot) = copy(image, desc(image).format.sample); }

  ImageDesc desc(int image) const { return images.at(image); }

  int add_image(const ImageDesc& desc) {
    images.push_back(desc);
    return static_cast<int>(images.size()) - 1;
  }

  /// Appends a pass that only converts the image to the type `sample`.
  int copy(int image, Sample sample) {
    return append({.inputs = {image}, .first_lanes = desc(image).lanes()}, desc(image).with_sample(sample), 1);
  }

  /// Converts the image to straight alpha, for a recipe that goes on to work with colours after averaging.
  int straight(int image) { return desc(image).alpha == Alpha::premultiplied ? add(Unpremultiply{}, image) : image; }

  /// Converts the image to the colour encoding `to`. Returns `image` itself if either encoding is non-colour data or no
  /// value would change.
  int converted(int image, Colour to);

  /// Adds a part that reads the image `own` and has one `Input` member, which is bound to the image `other`.
  template <class Part>
  int add(Part part, int own, Input Part::* member, int other) {
    part.*member = {0, desc(other)};
    return add(part, own, std::span(&other, 1));
  }

  /// Adds a part that reads `image`. `inputs` are the images for the part's `Input` members, indexed by slot.
  template <class Part>
  int add(Part part, int image, std::span<const int> inputs = {}) {
    static_assert(std::is_trivially_copyable_v<Part>);
    PlannedPart planned = plan_part(part, desc(image));
    if constexpr (requires { Part::result_colour(Colour{}); })
      planned.result.colour = Part::result_colour(planned.result.colour);
    planned.result.colour = suited_to(planned.result.colour, planned.result.gray());
    if constexpr (Pointwise<Part>) {
      return add_step(part, image, inputs, planned.result);
    } else {
      return add_gather(part, image, inputs, planned);
    }
  }

  /// Appends an arbitrary pass. `reads` is about how many pixels it reads per pixel of `result`.
  int append(Pass pass, const ImageDesc& result, double reads);

 private:
  template <class Part, class... Types>
  static constexpr void check_listed(List<Types...> /*types*/) {
    static_assert((is_same<Part, Types> || ...), "add this filter to the catalogue, or to its recipe's Passes");
  }

  template <class Part>
  int add_step(const Part& part, int image, std::span<const int> inputs, const ImageDesc& result) {
    check_listed<Part>(StepTypes{});
    static_assert(sizeof(Part) <= sizeof(EncodedStep::filter) && alignof(Part) <= alignof(EncodedStep));
    const Step step{Operation(part), {inputs.begin(), inputs.end()}, result.lanes()};
    return append({.inputs = {image}, .first_lanes = desc(image).lanes(), .steps = {step}}, result, 1);
  }

  template <class Part>
  int add_gather(const Part& part, int image, std::span<const int> inputs, const PlannedPart& planned) {
    check_listed<Part>(GatherTypes{});
    const auto& [result, border, premultiply] = planned;
    Pass pass{.operation = Operation(part), .border = border, .premultiply = premultiply, .inputs = {image}};
    pass.inputs.insert(pass.inputs.end(), inputs.begin(), inputs.end());
    pass.first_lanes = result.lanes();
    float reads = 1;
    if constexpr (requires { part.cost(); }) reads = part.cost();
    if constexpr (WholeImage<Part>)
      reads *= static_cast<float>(desc(image).pixels()) / static_cast<float>(result.pixels());
    return append(std::move(pass), result, reads);
  }
};

}  // namespace tt
