#include "app/session/evaluation/overlay_images.hpp"

#include "core/error.hpp"

namespace tt {

void OverlayImages::show(const OverlayOrder& order) try {
  order_ = order;
  if (std::exchange(uploaded_, {order.content, order.settings.role}) == std::pair(order.content, order.settings.role))
    return;
  error_.clear();
  values_ = colours_ = {};
  if (order.heat) heat_.show(*order.heat);
  if (order.image.owner) values_ = texture_.upload(order.image);
  if (order.shapes) values_ = texture_.upload(order.shapes->coordinates);
  if (order.shapes && !order.shapes->labels.empty()) colours_ = colours_texture_.upload(order.shapes->colours);
  if (order.shapes && values_.step * colours_.step > 1) throw OutOfMemory("OpenGL has no room for it");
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
  const Shown own = order_.shapes ? Shown{} : image();
  WantedPixels under;
  if (own.texture != nullptr) {
    if (wanted.pointed) under.pointed = same_place(*wanted.pointed, picture, own.desc);
    for (const Pixel pixel : wanted.all) under.all.push_back(same_place(pixel, picture, own.desc));
  }
  std::optional<PixelValues> values = reader_.update(own, order_.content, under);
  if (values) read_ = std::move(*values);
  return values.has_value();
}

std::optional<OverlayContent> OverlayImages::content(Size extent) const {
  if (image().texture == nullptr || (order_.shapes && order_.shapes->count == 0)) return std::nullopt;
  const Overlay& settings = order_.settings;
  OverlayContent content{.role = settings.role,
                         .content = order_.content,
                         .values = image().texture,
                         .extra = order_.heat ? heat_.ranges_texture() : colours_.texture,
                         .extent = extent,
                         .count = order_.shapes ? order_.shapes->count : 0,
                         .plain_colour = order_.shapes ? order_.shapes->plain_colour : 0,
                         .range = order_.range,
                         .draws_zero = order_.names && draws_label_zero(*order_.names),
                         .outline = settings.outline,
                         .opacity = settings.opacity,
                         .scale = settings.scale / image().step};
  if (content.range) {
    for (double& end : *content.range) end /= label_unit(image().desc.format.sample);
  }
  return content;
}

OverlayStatus OverlayImages::status() const {
  OverlayStatus status{order_.settings, order_.error, order_.stamp};
  if (status.error.empty()) status.error = order_.heat ? heat_.error() : error_;
  if (image().texture == nullptr) return status;
  status.shapes = order_.shapes;
  if (!status.shapes) status.image = image().desc;
  status.names = order_.names;
  status.values = read_;
  status.range = order_.range;
  if (const auto& ranges = heat_.ranges(); order_.heat && !status.range && ranges) {
    const double unit = label_unit(image().desc.format.sample);
    status.range = {unit * ranges->at(0).low, unit * ranges->at(0).high};
  }
  return status;
}

}  // namespace tt
