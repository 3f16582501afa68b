#include "app/cli/scoring/data_set.hpp"

#include <list>

#include "app/cli/scoring/frame_reader.hpp"
#include "core/pixels/exact.hpp"
#include "media/kitti_flow.hpp"

namespace tt {
namespace {

/// The inputs that go frame by frame with the source. One that ends early keeps its last frame.
class StreamInputs {
 public:
  StreamInputs(const std::map<std::string, SourceName>& inputs, const FrameReader& source) {
    if (source.is_still()) return;
    for (const auto& [name, given] : inputs) {
      const SourceSpec spec = SourceSpec::parse(given);
      if (!spec.streams() && !spec.as_series()) continue;
      readers_.emplace_back(spec);
      frames_.push_back({name, {}});
    }
  }

  const std::vector<NamedFrame>& next(HeadlessRunner& runner) {
    for (std::size_t i = 0; FrameReader & reader : readers_) {
      if (const auto timed = reader.next(runner)) frames_[i].frame = timed->frame;
      ++i;
    }
    return frames_;
  }

 private:
  std::list<FrameReader> readers_;
  std::vector<NamedFrame> frames_;
};

/// Returns whether they have one frame between them.
bool agree_on_frames(FrameReader& source, FrameReader* reference) {
  const bool layers = reference != nullptr && source.has_layers() && reference->has_layers();
  const auto has_one = [](const FrameReader* side) {
    return side == nullptr || side->is_still() || side->source().endless();
  };
  for (FrameReader* const side : {&source, reference}) {
    if (layers) side->take_layers();
  }
  const bool one = has_one(&source) || has_one(reference);
  for (FrameReader* const side : {&source, reference}) {
    if (one && side != nullptr) side->take_first_only();
  }
  return one;
}

}  // namespace

std::string DataItem::name() const {
  return frame ? fmt::format("{}{}frame {}", file, file.empty() ? "" : ", ", *frame) : file;
}

DataSet::DataSet(const Arguments& arguments, HeadlessRunner& runner) : arguments_(arguments), runner_(runner) {
  pairs_.refuse_unpaired(arguments.reference.name, arguments.sources, arguments.has_folder());
}

void DataSet::for_each(const Visit& visit, const std::function<void(const std::string&)>& on_error) {
  if (lone_) {
    visit(*lone_);
    return;
  }
  unequal_lengths_.clear();
  for (const SourceSpec& source : arguments_.sources) {
    try {
      read_source(source, visit);
    } catch (const UsageError&) {
      throw;
    } catch (const Error& error) {
      if (!on_error || !arguments_.has_folder()) throw;
      const std::string message = error.what();
      on_error(message.find(source.name.text) != std::string::npos ? message : source.name.text + ": " + message);
    }
  }
}

void DataSet::read_source(const SourceSpec& source, const Visit& visit) {
  runner_.pair_inputs_with(source);
  FrameReader own(source);
  std::optional<FrameReader> other;
  if (!arguments_.reference.name.text.empty())
    other.emplace(SourceSpec::parse(pairs_.partner(arguments_.reference.name, source)));
  const bool one_frame = agree_on_frames(own, other ? &*other : nullptr);
  StreamInputs streams(runner_.input_names(), own);
  std::ranges::for_each(runner_.take_notices(), warn_once);

  const long long most = one_frame ? 1 : arguments_.frames.value_or(std::numeric_limits<int>::max());
  for (long long number = 0; number < most; ++number) {
    const std::optional<TimedFrame> timed = own.next(runner_);
    const std::optional<TimedFrame> wanted = timed && other ? other->next(runner_) : std::nullopt;
    if (!timed || (other && !wanted)) break;
    FrameInput frame_input = FrameInput::of(source, timed->frame);
    std::ranges::copy(streams.next(runner_), std::back_inserter(frame_input.frames));
    std::tie(frame_input.time, frame_input.follows) = std::pair(timed->time, number > 0 && own.in_time());
    DataItem item = item_of(frame_input, wanted ? std::optional(wanted->frame) : std::nullopt);
    if (arguments_.has_folder()) item.file = Path(source.name.text).filename().string();
    if (!one_frame) item.frame = number;
    std::tie(item.source_path, item.reference_path) = std::pair(own.name(), other ? other->name() : "");
    if (one_frame && !arguments_.has_folder()) lone_ = item;
    visit(item);
  }
  if (!other || arguments_.frames || source.endless() || other->source().endless()) return;
  if (const std::pair lengths{own.length(runner_), other->length(runner_)}; lengths.first != lengths.second)
    unequal_lengths_.push_back(fmt::format("the lengths differ: {} has {} frames, pages or entries, and {} has {}",
                                           own.name(), lengths.first, other->name(), lengths.second));
}

DataItem DataSet::item_of(const FrameInput& frame_input, std::optional<Frame> reference) {
  runner_.move_to(frame_input);
  DataItem item{.frames = runner_.frames_of(frame_input)};
  if (!reference) return item;
  if (runner_.is_idle()) {
    if (match_kitti_flow(item.frames[0].frame, *reference))
      warn_once("the picture of 16 bits was read as KITTI's flow");
  } else if (may_be_kitti_flow(reference->desc) && runner_.result_desc(frame_input).holds_vectors()) {
    reference = kitti_flow(*reference);
  }
  if (arguments_.colour == ColourPolicy::keep) reference->desc.colour = plain_data;
  item.frames.push_back({std::string(reference_input), *reference});
  return item;
}

}  // namespace tt
