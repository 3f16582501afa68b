// The libraries, for the Python package, which knows the kinds of array. It uses only the public interface.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <bit>

#include "texeltap/show.hpp"
#include "texeltap/texeltap.hpp"

namespace {

namespace nb = nanobind;

struct Tensor {
  const void* data;
  std::size_t ndim;
  nb::dlpack::dtype dtype;
  const std::int64_t* shape;
  const std::int64_t* strides;
  std::size_t byte_offset;
  struct {
    int device_type;
  } device;
};

/// All of an array but its address. Exchanging a tensor through DLPack costs more than the rest of a call.
struct Layout {
  std::vector<std::int64_t> shape;
  std::vector<std::int64_t> strides;
  std::uint8_t code;
  std::uint8_t bits;
  std::vector<std::string> orders;
};

/// A layout and an address in CUDA memory, or an array and the orders to read it in.
using Placed = std::pair<const Layout*, std::uintptr_t>;
using Exported = std::pair<nb::ndarray<nb::ro>, std::vector<std::string>>;
using Array = std::variant<Placed, Exported>;
using Inputs = std::map<std::string, Array>;

texeltap::Image image_of(const Tensor& tensor, const std::vector<std::string>& orders) {
  texeltap::Image image(tensor);
  for (const std::string& order : orders) image = image.as(order);
  return image;
}

texeltap::Image image_of(const Array& given) {
  if (const auto* const placed = std::get_if<Placed>(&given)) {
    const auto& [shape, strides, code, bits, orders] = *placed->first;
    return image_of({std::bit_cast<const void*>(placed->second),
                     shape.size(),
                     {code, bits, 1},
                     shape.data(),
                     strides.data(),
                     0,
                     {nb::device::cuda::value}},
                    orders);
  }
  const auto& [array, orders] = std::get<Exported>(given);
  return image_of(
      {array.data(), array.ndim(), array.dtype(), array.shape_ptr(), array.stride_ptr(), 0, {array.device_type()}},
      orders);
}

texeltap::Options options_of(const Inputs& inputs, int alpha, std::uintptr_t stream = 0) {
  texeltap::Options options{.stream = std::bit_cast<texeltap::Stream>(stream),
                            .alpha = static_cast<texeltap::Alpha>(alpha)};
  for (const auto& [name, array] : inputs) options.inputs.emplace_back(name, image_of(array));
  return options;
}

using Range = std::optional<std::array<double, 2>>;

void show(std::string_view name, const Array& array, std::uintptr_t stream, std::optional<long long> step,
          const Range& range) {
  texeltap::show(name, image_of(array), {std::bit_cast<texeltap::Stream>(stream), step, range});
}

void show_all(std::string_view name, const std::vector<Array>& arrays, std::uintptr_t stream,
              std::optional<long long> step, const Range& range) {
  std::vector<texeltap::Image> images;
  std::ranges::transform(arrays, std::back_inserter(images), [](const Array& array) { return image_of(array); });
  texeltap::show_all(name, images, {std::bit_cast<texeltap::Stream>(stream), step, range});
}

template <void (*Send)(std::string_view, const texeltap::Image&, const texeltap::OverlayOptions&)>
void overlay(std::string_view on, const Array& array, std::uintptr_t stream, std::optional<long long> step,
             const std::string& name, const std::vector<std::string>& labels, const Range& range) {
  const nb::gil_scoped_release released;
  Send(on, image_of(array), {std::bit_cast<texeltap::Stream>(stream), step, name, labels, range});
}

/// Python's signal handlers run while it waits, and what one raises, such as `KeyboardInterrupt`, ends the wait.
void pause_program() {
  {
    const nb::gil_scoped_release released;
    texeltap::pause([] {
      const nb::gil_scoped_acquire held;
      return PyErr_CheckSignals() != 0;
    });
  }
  if (PyErr_Occurred() != nullptr) throw nb::python_error();
}

auto describe(const texeltap::Processor& processor, const texeltap::Stack& stack, const Array& in, const Inputs& inputs,
              int alpha) {
  const texeltap::Shape shape = processor.describe(stack, image_of(in), options_of(inputs, alpha));
  return std::tuple(shape.height, shape.width, shape.channels, shape.layout);
}

// The stack is taken by value, while the GIL is held, as another thread may set its values meanwhile.
template <void (texeltap::Processor::*Method)(const texeltap::Stack&, const texeltap::Image&, const texeltap::Image&,
                                              const texeltap::Options&)>
// NOLINTNEXTLINE(performance-unnecessary-value-param)
void call(texeltap::Processor& processor, texeltap::Stack stack, const Array& in, const Array& out,
          const Inputs& inputs, int alpha, std::uintptr_t stream) {
  const nb::gil_scoped_release released;
  (processor.*Method)(stack, image_of(in), image_of(out), options_of(inputs, alpha, stream));
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param, readability-identifier-naming): nanobind's macro.
NB_MODULE(_native, module) {
  using texeltap::Processor, texeltap::Stack;
  module.def("show", show, nb::call_guard<nb::gil_scoped_release>(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(),
             nb::arg().none());
  module.def("show_all", show_all, nb::call_guard<nb::gil_scoped_release>(), nb::arg(), nb::arg(), nb::arg(),
             nb::arg().none(), nb::arg().none());
  for (const auto& [name, function] : {std::pair{"mask", &overlay<texeltap::mask>},
                                       {"heatmap", &overlay<texeltap::heatmap>},
                                       {"flow", &overlay<texeltap::flow>},
                                       {"boxes", &overlay<texeltap::boxes>},
                                       {"points", &overlay<texeltap::points>},
                                       {"lines", &overlay<texeltap::lines>}})
    module.def(name, +function, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg(),
               nb::arg().none());
  module.def("slider", texeltap::slider);
  module.def("whole_slider", texeltap::whole_slider);
  module.def("checkbox", texeltap::checkbox);
  module.def("choice", texeltap::choice);
  module.def("pause", pause_program);
  module.def("flush", texeltap::flush, nb::call_guard<nb::gil_scoped_release>());
  nb::class_<Layout>(module, "Layout")
      .def(nb::init<std::vector<std::int64_t>, std::vector<std::int64_t>, std::uint8_t, std::uint8_t,
                    std::vector<std::string>>());
  nb::class_<Stack>(module, "Stack")
      .def(nb::init<const std::vector<std::string>&>())
      .def_static("load", &Stack::load)
      .def_static("from_json", &Stack::from_json)
      .def("to_json", &Stack::to_json)
      .def("save", &Stack::save)
      .def("stages", &Stack::stages)
      .def("get",
           [](const Stack& stack, std::string_view name) {
             const texeltap::Parameter parameter = stack.get(name);
             if (parameter.low >= parameter.high) return nb::cast(parameter.text);
             return parameter.whole ? nb::cast(static_cast<long long>(parameter.number)) : nb::cast(parameter.number);
           })
      .def("uses_input", &Stack::uses_input)
      .def("remembers", &Stack::remembers)
      .def("set", nb::overload_cast<std::string_view, std::string_view>(&Stack::set));
  nb::class_<Processor>(module, "Processor")
      .def(nb::init())
      .def("describe", describe)
      .def("set_time", &Processor::set_time)
      .def("prepare", call<&Processor::prepare>)
      .def("run", call<&Processor::run>);
  nb::set_leak_warnings(false);  // A thread's processor may outlive the module.
}
