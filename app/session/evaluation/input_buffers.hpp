#pragma once

#include <algorithm>
#include <map>

#include "engine/runtime/gl_processor.hpp"

namespace tt {

/// GL pixel buffers for the named inputs. These inputs are never drawn, so they stay in the buffers they were uploaded
/// to.
class InputBuffers {
 public:
  /// Uploads the frames that have changed, frees the buffers of names not in `frames`, and appends every frame to
  /// `inputs`.
  void append(std::span<const NamedFrame> frames, std::vector<GlInput>& inputs) {
    std::erase_if(uploaded_,
                  [&](const auto& entry) { return std::ranges::count(frames, entry.first, &NamedFrame::name) == 0; });
    for (const auto& [name, frame, dynamic] : frames) {
      Uploaded& input = uploaded_[name];
      if (input.content != frame.content) fit(input.buffer, frame.desc).write(frame);
      input.content = frame.content;
      inputs.push_back({name, input.buffer.get(), frame.content});
    }
  }

 private:
  struct Uploaded {
    ContentId content = dynamic_content;
    std::unique_ptr<PixelBuffer> buffer;
  };
  std::map<std::string, Uploaded> uploaded_;
};

}  // namespace tt
