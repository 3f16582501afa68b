#include "kernels/user/user_plan.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/pixels/format_table.hpp"
#include "kernels/pass.hpp"

namespace tt {
namespace {

using Kind = rtc::Field::Kind;
using Shape = rtc::Header::Shape;

constexpr int most_launches = 100'000;

void put_value(std::vector<unsigned char>& filter, const rtc::Field& field, const ParamInfo& param,
               const Value& value) {
  if (field.kind == Kind::real) UserCall::put(filter, field, static_cast<float>(std::get<double>(value)));
  if (field.kind == Kind::integer) UserCall::put(filter, field, static_cast<int>(std::get<double>(value)));
  if (field.kind == Kind::choice) {
    const std::vector<std::string> choices = param.choices();
    UserCall::put(filter, field, std::ranges::find(choices, std::get<std::string>(value)) - choices.begin());
  }
  if (field.kind < Kind::matrix) return;
  const auto& rows = std::get<NumberRows>(value);
  std::array<float, 4> lanes{};
  if (field.kind != Kind::matrix) std::ranges::copy(rows.at(0), lanes.begin());
  if (field.kind == Kind::mouse) UserCall::put(filter, field, Mouse{lanes[0], lanes[1], lanes[2] != 0});
  if (field.kind == Kind::vector || field.kind == Kind::colour) UserCall::put(filter, field, lanes);
  if (field.kind != Kind::matrix) return;
  Matrix<1024> matrix{static_cast<int>(rows.size()), static_cast<int>(rows.at(0).size()), {}};
  float* next = matrix.values;
  for (const auto& row : rows) next = std::ranges::copy(row, next).out;
  UserCall::put(filter, field, matrix);
}

/// `like` gives its size.
ImageDesc result_of(const KernelProgram& program, const ImageDesc& input, const ImageDesc& like) {
  const rtc::Header& header = program.header;
  const auto side = [&](int declared, int length) {
    return declared > 0 ? declared : static_cast<int>(std::clamp(std::round(length * header.scale), 1.0, 1e9));
  };
  ImageDesc result =
      input.with_size(side(header.width, like.width), side(header.height, like.height)).with_sample(Sample::f32);
  int channels = header.channels > 0 ? header.channels : input.format.channels;
  if (const rtc::Field* const out = program.field(Kind::out)) {
    result.format.sample = out->format.sample;
    if (!out->format.stored_like(result.with_channels(channels).format))
      channels = header.channels > 0 ? header.channels : out->format.channels;
  }
  if (channels != input.format.channels)
    result = result.with_channels(channels, channels == 4 && input.transparent() ? input.alpha : Alpha::none);
  // A zero border, or the kernel itself, may make it transparent.
  if (result.alpha == Alpha::opaque && header.shape != Shape::pointwise) result.alpha = Alpha::straight;
  return result;
}

void check_fit(const rtc::Field& field, const std::string& name, const ImageDesc& image) {
  if (field.view != ViewKind::none && field.format.channels < image.format.channels)
    throw Error("its view of {} has {} channel{}, and that image is {}", name, field.format.channels,
                field.format.channels > 1 ? "s" : "", name_of(image));
}

/// Gathers a pass's inputs and its filter's bytes.
struct CallBuilder {
  const KernelProgram& program;
  const PassList& passes;
  UserCall call;
  std::vector<int> inputs;
  ImageDesc like = passes.desc(inputs[0]);

  /// What is not there is never to be read, so the stage's input stands in.
  void add_image(const rtc::Field& field, const std::string& name, int image) {
    const bool given = image != FilterInfo::no_image;
    const ImageDesc desc = given ? passes.desc(image) : ImageDesc{};
    if (given) check_fit(field, name, desc);
    if (given && program.header.shape == Shape::pointwise && !desc.same_size(passes.desc(inputs[0])))
      throw Error("its images must be the same size, but {} is {} and its input {}", name, name_of(desc),
                  name_of(passes.desc(inputs[0])));
    if (given && name == program.header.size_of) like = desc;
    if (field.view == ViewKind::none)
      UserCall::put(call.filter, field, Input{static_cast<int>(inputs.size()) - 1, desc});
    inputs.push_back(given ? image : inputs[0]);
    call.given.push_back(given);
    call.names.push_back(name);
  }
};

bool within(long long value, int least, int most) { return value >= least && value <= most; }

void check_block(const BlockSpec& block) {
  if (!within(block.width, 1, 1024) || !within(1LL * block.width * block.height, 1, 1024))
    throw Error("a block has 1 to 1024 threads");
  if (!within(block.pixels_across, 1, max_side) || !within(block.pixels_down, 1, max_side) || block.shared_bytes < 0)
    throw Error("a block's pixels_across and pixels_down are at least 1, and its shared_bytes at least 0");
}

void check_passes(const KernelProgram& program) {
  for (const rtc::Header::Pass& pass : std::span(program.header.passes, program.header.pass_count)) {
    if (pass.block.width != 0) check_block(pass.block);
    const std::string_view key = pass.times_from;
    const auto gives_times = [&](const rtc::Field& field) { return field.kind == Kind::integer && field.key == key; };
    if (!key.empty() && std::ranges::none_of(program.fields, gives_times))
      throw Error("times_from names '{}', which is not an int parameter", key);
    if (!within(pass.blocks, 0, 1 << 24)) throw Error("a pass has at most 2^24 blocks");
  }
}

std::vector<int> launches_of(const rtc::Header& header, std::span<const ParamInfo> params,
                             std::span<const Value> values) {
  std::vector<int> launches;
  for (const rtc::Header::Pass& pass : std::span(header.passes, header.pass_count)) {
    const auto param = std::ranges::find(params, std::string_view(pass.times_from),
                                         [](const ParamInfo& one) { return std::string_view(one.spec.key); });
    launches.push_back(param == params.end() ? pass.times
                                             : static_cast<int>(std::get<double>(values[param - params.begin()])));
    if (!within(launches.back(), 0, most_launches))
      throw UsageError("a pass runs 0 to {} times, not {}", most_launches, launches.back());
  }
  return launches;
}

}  // namespace

void check_declarations(const KernelProgram& program) {
  const rtc::Header& header = program.header;
  check_block(header.block);
  check_passes(program);
  if (!within(header.channels, 0, 4) || !within(header.width, 0, max_side) || !within(header.height, 0, max_side) ||
      !(header.scale > 0))
    throw Error("a result has 1 to 4 channels, a scale above 0, and sides of at most {}", max_side);
  const std::string_view size_of = header.size_of;
  const auto gives_size = [&](const rtc::Field& field) { return field.kind == Kind::image && field.key == size_of; };
  if (!size_of.empty() && std::ranges::none_of(program.fields, gives_size))
    throw Error("size_of names '{}', which is not an image parameter", size_of);
  if (header.shape == Shape::pointwise &&
      (!size_of.empty() || header.scale != 1 || header.width > 0 || header.height > 0))
    throw Error("a pointwise filter keeps its input's size; make it a gather");
  if (header.averages && header.shape != Shape::gather) throw Error("only a gather can say that it averages");
  const rtc::Field* const out = program.field(Kind::out);
  if (out != nullptr && header.channels > 0 &&
      !out->format.stored_like({out->format.sample, static_cast<unsigned char>(header.channels)}))
    throw Error("out has {} channels, and the result {}", out->format.channels, header.channels);
}

int plan_user_pass(const std::shared_ptr<const KernelProgram>& program, std::span<const ParamInfo> params,
                   PassList& passes, std::span<const Value> values, int image, std::span<const int> inputs) {
  program->refuse_without_gpu();
  const bool was_premultiplied = passes.desc(image).alpha == Alpha::premultiplied;
  if (!program->header.averages) image = passes.straight(image);
  const ImageDesc input = passes.desc(image);

  CallBuilder builder{*program,
                      passes,
                      {program, program->defaults, {true}, {"its input"}, launches_of(program->header, params, values)},
                      {image}};
  Border border = Border::clamp;
  std::size_t param = 0;
  std::size_t named = 0;
  for (const rtc::Field& field : program->fields) {
    if (field.kind < Kind::image) put_value(builder.call.filter, field, params[param], values[param]);
    if (field.kind <= Kind::image) ++param;
    if (field.kind == Kind::image) builder.add_image(field, field.key, inputs[named++]);
    if (field.kind == Kind::past_input) builder.add_image(field, "its previous input", passes.past[0]);
    if (field.kind == Kind::past_output) builder.add_image(field, "its previous output", passes.past[1]);
    if (field.kind == Kind::in) check_fit(field, "its input", input);
    if (field.kind == Kind::border) border = static_cast<Border>(builder.call.filter.at(field.offset) % 4);
  }

  ImageDesc result = result_of(*program, input, builder.like);
  const bool premultiply = program->header.averages && result.transparent();
  if (premultiply) result.alpha = Alpha::premultiplied;
  const ImageDesc kept = desc_for_bytes(OwnMemories(*program, result).kept_size);
  if (program->keeps_memory()) {
    builder.call.kept = std::make_shared<std::shared_ptr<Image>>();
    if (const int past = passes.past[2]; past >= 0 && passes.desc(past) == kept) builder.inputs.push_back(past);
  }
  int made = passes.append({.operation = Operation(builder.call),
                            .border = border,
                            .premultiply = premultiply,
                            .takes_steps = false,
                            .inputs = builder.inputs,
                            .first_lanes = result.lanes()},
                           result, UserCall::reads_for_each_pixel);
  if (program->keeps_memory()) {
    const UserCall saving{.program = program, .kept = builder.call.kept, .saves = true};
    passes.saved_states[2] =
        passes.append({.operation = Operation(saving), .takes_steps = false, .inputs = {made}}, kept, 1);
  }
  if (program->field(Kind::past_input) != nullptr) passes.save_state(image, 0);
  if (program->field(Kind::past_output) != nullptr) passes.save_state(made, 1);
  if (was_premultiplied && result.alpha == Alpha::straight) made = passes.add(Premultiply{}, made);
  return was_premultiplied ? made : passes.straight(made);
}

}  // namespace tt
