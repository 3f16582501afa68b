#include "kernels/pass.hpp"

#include "core/format_table.hpp"

namespace tt {

int PassList::append(Pass pass, const ImageDesc& result, double reads) {
  check_size(result.width, result.height);
  pass.output = add_image(result);
  pass.cost = reads * static_cast<double>(result.pixels());
  passes.push_back(std::move(pass));
  return passes.back().output;
}

}  // namespace tt
