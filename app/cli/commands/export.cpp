// Writes a stack as a CUDA file for the source's layout. It needs no GPU.
#include "engine/export/export.hpp"

#include "app/cli/commands/commands.hpp"
#include "app/common/input_files.hpp"
#include "app/session/sources/scene.hpp"
#include "core/error.hpp"
#include "engine/runtime/batch.hpp"

namespace tt {

void run_export(const Arguments& arguments) {
  const Path output = arguments.output;
  if (lowercase_extension(output) != ".cu")
    throw UsageError("-o takes a name that ends in .cu, not {}", output.string());
  input_files(arguments).refuse_as_output(output, "-o");
  std::vector<ExportedImage> images;
  long long count = 1;
  const auto add = [&](const std::string& name, const SourceSpec& source) {
    if (source.kind == SourceSpec::Kind::scene) {
      for (const InputDesc& input : Scene::descs(source.size))
        images.push_back({input.name, input.desc, as_number(input.desc.format.sample)});
      return;
    }
    const Picture picture = source.load();
    const ImageDesc& desc = picture.frame.desc;
    if (images.empty()) source.refuse_table(picture);
    if (picture.array) {
      const Batch batch = Batch::of(*picture.array, picture.frame.planes[0].first);
      if (batch.channels() > 4)
        throw Error("an export takes at most 4 channels; for a batch of grey pictures, give --axes nhw");
      if (images.empty()) count = std::min(batch.entries(), 1LL << 20);
    }
    images.push_back(
        {name, desc, picture.array ? picture.array->number : as_number(desc.format.sample), picture.axes == Axes::chw});
  };
  add(std::string(source_name), arguments.sources.at(0));
  for (const auto& [name, given] : first_inputs(arguments)) {
    if (!name.starts_with(file_input(""))) {
      add(name, SourceSpec::parse(given));
    } else {
      images.push_back(ExportedImage::of({name, SourceSpec::parse(given).load().frame}));
    }
  }
  write_file(output, export_stack(arguments.preset.stack, images, static_cast<int>(count), output.stem().string()));
}

}  // namespace tt
