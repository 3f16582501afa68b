#include "app/session/output/saver.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>

#include "app/session/document/document_json.hpp"
#include "core/error.hpp"
#include "library/preset_file.hpp"
#include "media/image_writer.hpp"

namespace tt {
namespace {

Encoded encode_picture(const SaveJob& job) {
  const PresetInPicture preset(job.document.preset, job.path.parent_path());
  const FileType type = file_type_for(job.path);
  Encoded encoded = encode_image(
      job.frame_for(type), type,
      {.depth = job.frame.desc.format.sample, .preset = preset.text(), .colour = job.colour, .metadata = job.metadata});
  try {
    preset.remember(encoded.bytes);
  } catch (const Error& error) {
    encoded.warnings.push_back(fmt::format("Its stack will have to ask where its files are: {}", error.what()));
  }
  return encoded;
}

Encoded encode_job(const SaveJob& job) {
  if (job.content == SaveJob::Content::picture) return encode_picture(job);
  if (job.content == SaveJob::Content::preset) return {to_json(job.document.preset, job.path.parent_path())};
  if (job.content == SaveJob::Content::cuda)
    return {export_stack(job.document.preset.stack, job.exported, 1, job.path.stem().string())};
  Encoded encoded{workspace_text(job.document, real_path(job.path).parent_path())};
  if (job.document.snapshot.owner) encoded.warnings.emplace_back("The snapshot is not in it: save that as a picture.");
  if (std::ranges::count(job.document.sources, SourceSpec::Kind::received, &Source::kind) > 0)
    encoded.warnings.emplace_back("What programs have shown is in it by name, and appears when they show it again.");
  return encoded;
}

/// Gives the name that it took, and the message about it.
std::pair<Path, std::string> write(const SaveJob& job) {
  const Encoded encoded = encode_job(job);
  if (job.replaces) write_file(job.path, encoded.bytes);
  const Path path = job.replaces ? job.path : write_new_file(job.path, encoded.bytes);
  return {path, saved_message(path, encoded.warnings)};
}

}  // namespace

Path dated_name(std::string_view extension) {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  return std::filesystem::absolute(fmt::format("texeltap-{:%Y%m%d-%H%M%S}{}", local, extension));
}

std::string saved_message(const Path& path, const std::vector<std::string>& warnings) {
  std::string message = fmt::format("Saved {}", path.string());
  for (const std::string& warning : warnings) message += '\n' + warning;
  return message;
}

Saver::Job Saver::begin(const Document& document, SaveJob::Content content) {
  Job job = std::make_shared<SaveJob>(SaveJob{document, content});
  std::erase_if(unnamed_, [](const auto& other) { return other.expired(); });
  unnamed_.push_back(job);
  return job;
}

void Saver::name(const Job& job, const Path& path, bool replaces) {
  job->path = path;
  job->replaces = replaces;
  std::erase_if(unnamed_, [&](const auto& other) { return other.lock() == job; });
  named_.push_back(job);
}

void Saver::read(const Job& job, const GlTexture& texture) {
  PixelBuffer buffer(texture.desc());
  buffer.copy_from(texture);
  readbacks_.push_back({std::move(buffer), std::nullopt, job});
}

void Saver::read_framebuffer(const Job& job, Size size, Region part) {
  PixelBuffer buffer({size.width, size.height, {Sample::u8, 3}});
  buffer.copy_from_framebuffer();
  part = part.inside(buffer.desc());
  readbacks_.push_back({std::move(buffer), part, job});
}

void Saver::cancel(const Job& job) {
  job->failure = std::make_exception_ptr(Error("nothing was saved, as the save had been cancelled"));
  named_.remove(job);
}

bool Saver::awaits_name() const {
  return std::ranges::any_of(unnamed_, [](const auto& job) { return !job.expired(); });
}

bool Saver::wants_update() const { return !readbacks_.empty() || next_to_write() != named_.end(); }

std::list<Saver::Job>::const_iterator Saver::next_to_write() const {
  std::set<Path> busy = writing_;
  return std::ranges::find_if(named_, [&](const Job& job) { return busy.insert(job->path).second && job->ready(); });
}

void Saver::update() {
  while (!readbacks_.empty() && readbacks_.front().buffer.ready()) {
    const Readback readback = std::move(readbacks_.front());
    readbacks_.pop_front();
    try {
      Frame frame = readback.buffer.read();
      if (const auto part = readback.window_part) {  // A window's first row is its bottom one.
        const int bottom = frame.desc.height - part->y - part->height;
        frame = Frame::over(frame.view().part(part->x, bottom, part->width, part->height), frame.owner).flipped_y();
      }
      readback.job->frame = frame;
    } catch (const std::exception&) {
      readback.job->failure = std::current_exception();
    }
  }
  for (auto next = next_to_write(); next != named_.end(); next = next_to_write()) {
    const std::exception_ptr failure = (*next)->failure;
    if (!failure) start_writing(*next);
    named_.erase(next);
    if (failure) std::rethrow_exception(failure);
  }
}

void Saver::start_writing(const Job& job) {
  writing_.insert(job->path);
  tasks_.start([this, job](const std::stop_token& /*stop*/) {
    std::pair<Path, std::string> written;
    std::exception_ptr failure;
    try {
      written = write(*job);
    } catch (const std::exception& error) {
      failure = std::make_exception_ptr(SaveFailed("{}", message_of(error)));
    }
    return [this, path = job->path, offered = job->offered, written, failure] {
      writing_.erase(path);
      if (failure) std::rethrow_exception(failure);
      outlets_.tell(written.second);
      if (offered) outlets_.offer(written.first);
    };
  });
}

}  // namespace tt
