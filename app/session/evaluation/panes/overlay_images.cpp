#include "app/session/evaluation/panes/overlay_images.hpp"

#include "core/error.hpp"

namespace tt {

void OverlayImages::show(const OverlayOrder& request) try {
  request_ = request;
  if (std::exchange(uploaded_, {request.content, request.settings.role}) ==
      std::pair(request.content, request.settings.role))
    return;
  error_.clear();
  values_ = colours_ = {};
  if (request.heat) heat_.show(*request.heat);
  if (request.image.owner) values_ = texture_.upload(request.image);
  if (request.shapes) values_ = texture_.upload(request.shapes->coordinates);
  if (request.shapes && !request.shapes->labels.empty()) colours_ = colours_texture_.upload(request.shapes->colours);
  if (request.shapes && values_.step * colours_.step > 1) throw OutOfMemory("OpenGL has no room for it");
} catch (const Error& error) {
  values_ = {};
  error_ = error.what();
}

void OverlayImages::start(MappedWork& work) {
  heat_.start(work);
  if (values_.texture == nullptr) return;
  work.fill(texture_.texture(), [this](const std::exception& error) {
    values_ = {};
    error_ = message_of(error);
  });
}

bool OverlayImages::read_values(const WantedPixels& wanted, const ImageDesc& picture) {
  const Shown own = request_.shapes ? Shown{} : image();
  WantedPixels under;
  if (own.texture != nullptr) {
    if (wanted.pointed) under.pointed = same_place(*wanted.pointed, picture, own.desc);
    for (const Pixel pixel : wanted.all) under.all.push_back(same_place(pixel, picture, own.desc));
  }
  std::optional<PixelValues> values = reader_.update(own, request_.content, under);
  if (values) read_ = std::move(*values);
  return values.has_value();
}

std::optional<OverlayContent> OverlayImages::content(Size extent) const {
  if (image().texture == nullptr || (request_.shapes && request_.shapes->count == 0)) return std::nullopt;
  const Overlay& settings = request_.settings;
  OverlayContent content{.role = settings.role,
                         .content = request_.content,
                         .values = image().texture,
                         .extra = request_.heat ? heat_.ranges_texture() : colours_.texture,
                         .extent = extent,
                         .count = request_.shapes ? request_.shapes->count : 0,
                         .plain_colour = request_.shapes ? request_.shapes->plain_colour : 0,
                         .range = request_.range,
                         .draws_zero = request_.names && draws_label_zero(*request_.names),
                         .outline = settings.outline,
                         .opacity = settings.opacity,
                         .scale = settings.scale / image().step};
  if (content.range) {
    for (double& end : *content.range) end /= label_unit(image().desc.format.sample);
  }
  return content;
}

OverlayStatus OverlayImages::status() const {
  OverlayStatus status{request_.settings, request_.error, request_.stamp};
  if (status.error.empty()) status.error = request_.heat ? heat_.error() : error_;
  if (image().texture == nullptr) return status;
  status.shapes = request_.shapes;
  if (!status.shapes) status.image = image().desc;
  status.names = request_.names;
  status.values = read_;
  status.range = request_.range;
  if (const auto& ranges = heat_.ranges(); request_.heat && !status.range && ranges) {
    const double unit = label_unit(image().desc.format.sample);
    status.range = {unit * ranges->at(0).low, unit * ranges->at(0).high};
  }
  return status;
}

}  // namespace tt
