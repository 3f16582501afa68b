// The images and parameter values of an exported filter stack, computed for one call by the filters' own recipes.
// Images are numbered in order of creation. Failures are thrown as a `cudaError_t`.
#pragma once

#include <any>
#include <cstdint>
#include <initializer_list>
#include <type_traits>
#include <vector>

#include "core/pixels/view.hpp"
#include "kernels/filters/channels/alpha.hpp"
#include "kernels/planned_part.hpp"

namespace tt::exported {

inline void require(bool condition, cudaError_t otherwise = cudaErrorInvalidValue) {
  if (!condition) throw otherwise;
}

/// A parameter's value as a list of numbers: a scalar, the index of a choice or an image, the characters of a string,
/// or a matrix's row count, column count and elements.
struct Setting {
  template <class... Numbers>
  Setting(Numbers... given) : numbers{static_cast<double>(given)...} {}

  std::vector<double> numbers;
};

/// The memory layout of a caller's image.
struct Packing {
  int sample_bytes;
  bool planar;
};

template <class Part>
Part from_words(std::initializer_list<std::uint32_t> words) {
  Part part;
  memcpy(static_cast<void*>(&part), words.begin(), sizeof(part));
  return part;
}

class Plan {
 public:
  explicit Plan(int entries) : entries(entries) { require(entries > 0); }

  int entries;

  ImageDesc desc(int image) const { return views_.at(image).desc; }

  /// The part that produced `image`. Throws if, at this image size, the recipe chose other parts than were exported.
  template <class Part>
  const Part& part(int image) const {
    const Part* const found = std::any_cast<Part>(&parts_.at(image));
    require(found != nullptr, cudaErrorNotSupported);
    return *found;
  }

  void input(const auto& image, Format format, Alpha alpha, Packing packing) {
    add_image(ImageDesc{image.width, image.height, format, alpha});
    bind(image, packing);
  }

  /// Adds an image that is stored in a device variable of the exported file. All items of the batch share it.
  void table(const auto& symbol, const ImageDesc& desc) {
    tables_.push_back({add_image(desc), &symbol});
    views_.back().pitch = desc.row_size();
  }

  /// Binds the most recently added image to the caller's memory.
  void bind(const auto& image, Packing packing) {
    ImageView& view = views_.back();
    const long long channels = view.desc.format.channels;
    const long long column = packing.sample_bytes * (packing.planar ? 1 : channels);
    view.data = static_cast<unsigned char*>(image.data);
    view.pitch = image.pitch != 0 ? image.pitch : column * view.desc.width;
    const long long plane = view.pitch * view.desc.height;
    view.strides = {column, packing.planar ? plane : packing.sample_bytes, packing.planar ? plane * channels : plane};
  }

  /// Adds an image with the width of image `width_of` and the height of image `height_of`. The `part` that produces it,
  /// if any, must not depend on those sizes.
  void derive(int width_of, int height_of, Format format, Alpha alpha, std::any part = {}) {
    add_image(ImageDesc{desc(width_of).width, desc(height_of).height, format, alpha}, std::move(part));
  }

  /// Plans one stage. The filter reads `image`, and the last image that it produces must have the number `last`.
  template <class Filter>
  void stage(int image, int last, auto... values) {
    std::vector<Setting> settings;
    (settings.emplace_back(values), ...);
    Filter filter;
    std::vector<int> inputs;
    auto next = settings.begin();
    const auto set = [&](auto member, const ParamSpec& spec) {
      const std::vector<double>& numbers = next++->numbers;
      if constexpr (std::is_same_v<decltype(filter.*member), Input&>) {
        const int given = static_cast<int>(numbers[0]);
        filter.*member = {static_cast<int>(inputs.size()), given < 0 ? ImageDesc{} : desc(given)};
        inputs.push_back(given < 0 ? image : given);
        require(!Pointwise<Filter> || desc(inputs.back()).same_size(desc(image)));
      } else {
        assign(filter.*member, numbers, spec.range);
      }
    };
    Filter::describe(set);
    if constexpr (requires { filter.value_error(); }) require(filter.value_error() == nullptr);
    if constexpr (requires { filter.input_error(desc(image)); }) require(filter.input_error(desc(image)) == nullptr);
    if constexpr (requires { filter.plan(*this, image, inputs); }) {
      filter.plan(*this, image, inputs);
    } else if constexpr (Recipe<Filter>) {
      filter.plan(*this, image);
    } else {
      add(filter, image);
    }
    require(static_cast<int>(views_.size()) == last + 1, cudaErrorNotSupported);
  }

  // The `PassList` interface that recipes call. Each part's inputs were fixed when the stack was exported, and no stage
  // reads a previous frame.
  template <class Part>
  int add(Part part, int image, const auto&... /*inputs*/) {
    const ImageDesc result = plan_part(part, desc(image)).result;
    return add_image(result, part);
  }

  template <class Part>
  int add(Part part, int image, Input Part::* const& member, const int& other) {
    part.*member = {0, desc(other)};
    return add(part, image);
  }

  int straight(int image) { return desc(image).alpha == Alpha::premultiplied ? add(Unpremultiply{}, image) : image; }
  int previous_state(int image) const { return image; }
  void save_state(int /*image*/) const {}

 protected:
  /// Its device address is looked up only at launch, so that measuring needs no GPU.
  struct Table {
    int image;
    const void* symbol;
  };

  std::vector<Table> tables_;
  std::vector<ImageView> views_;

 private:
  int add_image(const ImageDesc& desc, std::any part = {}) {
    constexpr int longest_side = 32768;
    require(lesser(desc.width, desc.height) > 0 && greater(desc.width, desc.height) <= longest_side);
    views_.push_back({desc});
    parts_.push_back(std::move(part));
    return static_cast<int>(views_.size()) - 1;
  }

  template <class Member>
  static void assign(Member& member, const std::vector<double>& numbers, Range range) {
    if constexpr (requires { member.letters; }) {
      member = {};
      for (std::size_t i = 0; i < numbers.size(); ++i) member.letters[i] = static_cast<char>(numbers[i]);
    } else if constexpr (requires { member.columns; }) {
      member = {static_cast<int>(numbers[0]), static_cast<int>(numbers[1]), {}};
      for (int i = 0; i < member.rows * member.columns; ++i) member.values[i] = static_cast<float>(numbers[2 + i]);
    } else if constexpr (std::is_same_v<Member, float>) {
      member = static_cast<float>(numbers[0]);
      require(member >= static_cast<float>(range.low) && member <= static_cast<float>(range.high));
    } else {
      member = static_cast<Member>(static_cast<int>(numbers[0]));
    }
  }

  std::vector<std::any> parts_;
};

}  // namespace tt::exported
