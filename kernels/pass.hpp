// Passes as plain data, over numbered images.
#pragma once

#include <array>
#include <span>
#include <type_traits>
#include <vector>

#include "core/colour_space.hpp"
#include "kernels/catalogue.hpp"
#include "kernels/operation.hpp"
#include "kernels/planned_part.hpp"
#include "kernels/sdk/step.hpp"

namespace tt {

/// A pointwise filter that runs on a pass's pixels before they are stored.
struct Step {
  Operation filter;
  std::vector<int> inputs;  ///< The images for its image parameters.
  Lanes lanes;              ///< Of its result.
  std::vector<int> merged;  ///< The parts that it stands for, if there are several.
};

/// A gather or a plain read, then any number of pointwise steps, then the store.
struct Pass {
  Operation operation;  ///< One of `GatherTypes`, a measure or a `UserCall`. Empty in a pointwise pass.
  Border border = Border::clamp;
  bool premultiply = false;
  bool takes_steps = true;
  std::vector<int> inputs;          ///< The pass's own input, then the gather's image parameters.
  Lanes first_lanes = Lanes::four;  ///< Of the pixels before the steps.
  std::vector<Step> steps;
  std::vector<Pass> inlined;  ///< Earlier passes whose results this one computes as it reads them.
  int output = 0;
  int stage = -1;                 ///< The stage that its time is put down to.
  std::vector<int> fused_stages;  ///< The others that have work in it.
  double cost = 0;                ///< About how many pixels it reads.
  const char* purpose = nullptr;  ///< What it is for, if it is no part of the stack.

  bool pointwise() const { return !operation; }

  /// The one part of a recipe that it stands for, before it is fused with others.
  const Operation& only_part() const { return operation ? operation : steps.at(0).filter; }

  /// The operation, if it has this type.
  template <class Value>
  const Value* as() const {
    return operation.as<Value>();
  }

  /// The inlined pass that makes `image`, or null if that is read from memory.
  const Pass* maker_of(int image) const;

  /// The images in memory that it reads, directly or through inlined passes, each once.
  std::vector<int> reads() const;

  /// The first part of this pass, which stores its pixels in `image` before any step.
  Pass writing(int image) const;

  /// The last part, which goes on from `image`.
  Pass reading(int image) const;
};

/// What recipes append to. Each call makes a new image, in f32 unless the pass only picks values, and returns its
/// number.
class PassList {
 public:
  std::vector<ImageDesc> images;
  std::vector<Pass> passes;
  int entries = 1;  ///< Of the batch.

  /// What a built-in filter was itself given, between the conversions around it, and the images that it made.
  struct FilterCall {
    int image;
    std::vector<int> inputs;
    int first;
    int end;
  };
  std::vector<FilterCall> calls;

  // For the stage that is being planned.
  static constexpr int memories = 3;
  std::array<int, memories> past{};        ///< What it remembered of the previous frame, or -1.
  std::array<int, memories> remembered{};  ///< What it remembers of this one.

  /// That of the previous frame, or `image` itself if there is none of its size and channels.
  int recall(int image) const {
    const bool fits = past[0] >= 0 && desc(past[0]).same_size(desc(image)) &&
                      desc(past[0]).format.channels == desc(image).format.channels;
    return fits ? past[0] : image;
  }

  /// Keeps a copy, for `recall` to give at the next frame.
  void remember(int image, int memory = 0) { remembered.at(memory) = copy(image, desc(image).format.sample); }

  ImageDesc desc(int image) const { return images.at(image); }

  int add_image(const ImageDesc& desc) {
    images.push_back(desc);
    return static_cast<int>(images.size()) - 1;
  }

  /// A pass that only converts to `sample`.
  int copy(int image, Sample sample) {
    return append({.inputs = {image}, .first_lanes = desc(image).lanes()}, desc(image).with_sample(sample), 1);
  }

  /// The same image with straight alpha, for a recipe that goes on with colours after averaging.
  int straight(int image) { return desc(image).alpha == Alpha::premultiplied ? add(Unpremultiply{}, image) : image; }

  /// The image in another encoding, or itself if either is data or no value would change.
  int converted(int image, Colour to);

  /// For a part with one `Input`, which is set to `other`.
  template <class Part>
  int add(Part part, int own, Input Part::* member, int other) {
    part.*member = {0, desc(other)};
    return add(part, own, std::span(&other, 1));
  }

  /// `inputs` are the images for the part's `Input` members, by slot.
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

  /// Any pass. It reads about `reads` pixels for each of `result`.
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
