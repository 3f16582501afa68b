#include "kernels/pass.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>

#include "core/handle.hpp"
#include "core/pixels/format_table.hpp"

namespace tt {
namespace {

/// `whole` is the pass that holds all the inlined ones.
void collect_reads(const Pass& whole, const Pass& part, std::vector<int>& found) {
  const auto take = [&](int image) {
    if (const Pass* const maker = whole.maker_of(image)) {
      collect_reads(whole, *maker, found);
    } else if (std::ranges::count(found, image) == 0) {
      found.push_back(image);
    }
  };
  std::ranges::for_each(part.inputs, take);
  for (const Step& step : part.steps) std::ranges::for_each(step.inputs, take);
}

}  // namespace

std::string name_of(const std::type_info& type) {
  const Handle<void*, std::free> name(abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr));
  if (!name) throw std::bad_alloc();
  return static_cast<const char*>(name.get());
}

const Pass* Pass::maker_of(int image) const {
  const auto found = std::ranges::find(inlined, image, &Pass::output);
  return found == inlined.end() ? nullptr : &*found;
}

std::vector<int> Pass::reads() const {
  std::vector<int> found;
  collect_reads(*this, *this, found);
  return found;
}

Pass Pass::writing(int image) const {
  Pass first = *this;
  first.steps.clear();
  first.output = image;
  return first;
}

Pass Pass::reading(int image) const {
  Pass last = *this;
  last.inputs = {image};
  last.premultiply = false;
  return last;
}

int PassList::converted(int image, Colour to) {
  const ImageDesc own = desc(image);
  if (own.lanes() == Lanes::pair || !needs_conversion(own.colour, suited_to(to, own.gray()))) return image;
  image = add(ConvertColor{.implied = true, .result = suited_to(to, own.gray())}, straight(image));
  return own.alpha == Alpha::premultiplied ? add(Premultiply{}, image) : image;
}

int PassList::append(Pass pass, const ImageDesc& result, double reads) {
  check_size(result.width, result.height);
  pass.output = pass.operation.part = add_image(result);
  for (Step& step : pass.steps) step.filter.part = pass.output;
  pass.cost = reads * static_cast<double>(result.pixels());
  passes.push_back(std::move(pass));
  return passes.back().output;
}

}  // namespace tt
