// NumPy's .npz: a ZIP archive of .npy files, which are inflated only as far as they are read.
#include <zip.h>

#include "core/platform/late_library.hpp"
#include "media/codecs/arrays/arrays.hpp"
#include "media/codecs/codecs.hpp"

namespace tt {
namespace {

const LateLibrary& libzip() {
  static const LateLibrary library(".npz", TEXELTAP_LIBZIP);
  return library;
}

/// An archive that libzip reads through our bytes. One member is open at a time.
class Archive {
 public:
  explicit Archive(const ByteSource& file) : file_(file) {
    zip_source_t* const source = TT_LATE(libzip, zip_source_function_create)(serve, this, nullptr);
    zip_t* const opened = TT_LATE(libzip, zip_open_from_source)(source, ZIP_RDONLY, nullptr);
    if (opened == nullptr) {
      TT_LATE(libzip, zip_source_free)(source);
      throw Error("damaged .npz: its directory is missing or broken");
    }
    zip_ = owned(opened, TT_LATE(libzip, zip_discard));
  }

  long long count() const { return TT_LATE(libzip, zip_get_num_entries)(zip_.get(), 0); }

  zip_stat_t stat(long long number) const {
    zip_stat_t facts{};
    if (TT_LATE(libzip, zip_stat_index)(zip_.get(), number, 0, &facts) != 0 ||
        static_cast<double>(facts.size) > best_deflate_ratio * static_cast<double>(file_.size()))
      fail();
    return facts;
  }

  void read(long long number, long long offset, std::span<char> to) {
    const bool stored = stat(number).comp_method == ZIP_CM_STORE;
    if (!member_ || number != member_number_ || (offset < member_place_ && !stored)) {
      zip_file_t* const opened = TT_LATE(libzip, zip_fopen_index)(zip_.get(), number, 0);
      if (opened == nullptr) throw Error("{}", TT_LATE(libzip, zip_strerror)(zip_.get()));
      member_ = owned(opened, TT_LATE(libzip, zip_fclose));
      member_number_ = number;
      member_place_ = 0;
    }
    if (stored) member_place_ = offset;
    if (stored && TT_LATE(libzip, zip_fseek)(member_.get(), offset, SEEK_SET) != 0) fail();
    for (std::string skipped; member_place_ < offset; read_on(skipped))
      skipped.resize(std::min(offset - member_place_, 1LL << 20));
    read_on(to);
    // At the end, libzip compares the checksum.
    if (char beyond = 0; !stored && std::cmp_equal(member_place_, stat(number).size) &&
                         TT_LATE(libzip, zip_fread)(member_.get(), &beyond, 1) != 0)
      fail();
  }

 private:
  [[noreturn]] static void fail() { throw Error("damaged .npz: an array is cut short or corrupt"); }

  void read_on(std::span<char> to) {
    if (TT_LATE(libzip, zip_fread)(member_.get(), to.data(), to.size()) != std::ssize(to)) {
      member_.reset();
      fail();
    }
    member_place_ += std::ssize(to);
  }

  static zip_int64_t serve(void* archive, void* data, zip_uint64_t size, zip_source_cmd_t command) try {
    Archive& self = *static_cast<Archive*>(archive);
    switch (command) {
      case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
      case ZIP_SOURCE_TELL: return self.place_;
      case ZIP_SOURCE_READ: {
        const auto given = static_cast<zip_int64_t>(self.file_.read(self.place_, {static_cast<char*>(data), size}));
        self.place_ += given;
        return given;
      }
      case ZIP_SOURCE_SEEK:
        self.place_ =
            TT_LATE(libzip, zip_source_seek_compute_offset)(self.place_, self.file_.size(), data, size, nullptr);
        return std::min(self.place_, 0LL);
      case ZIP_SOURCE_STAT:
        *static_cast<zip_stat_t*>(data) = {.valid = ZIP_STAT_SIZE,
                                           .size = static_cast<zip_uint64_t>(self.file_.size())};
        return sizeof(zip_stat_t);
      case ZIP_SOURCE_ERROR:
        std::ranges::copy(std::array{ZIP_ER_READ, 0}, static_cast<int*>(data));
        return 2 * sizeof(int);
      default: return 0;
    }
  } catch (const Error&) {
    return -1;
  }

  const ByteSource& file_;
  long long place_ = 0;
  std::shared_ptr<zip_t> zip_;
  std::shared_ptr<zip_file_t> member_;
  long long member_number_ = 0;
  long long member_place_ = 0;
};

class Member final : public ByteSource {
 public:
  Member(const std::shared_ptr<Archive>& archive, long long number)
      : ByteSource(static_cast<long long>(archive->stat(number).size)), archive_(archive), number_(number) {}

 private:
  void fill(long long offset, std::span<char> to) const override { archive_->read(number_, offset, to); }

  std::shared_ptr<Archive> archive_;
  long long number_;
};

}  // namespace

bool looks_like_npz(std::string_view bytes) {
  if (!bytes.starts_with("PK\3\4") || bytes.size() < 30) return false;
  return bytes.substr(30, static_cast<unsigned char>(bytes[26])).ends_with(".npy");
}

PartDecoder open_npz(Reading& reading) {
  const auto archive = std::make_shared<Archive>(reading.file);
  ArrayList list(reading);
  for (long long number = 0; number < archive->count(); ++number) {
    list.add(Path(archive->stat(number).name).replace_extension().string(), [&] {
      const auto member = std::make_shared<Member>(archive, number);
      StoredArray array = read_npy_header(reading, *member);
      array.bytes = member;
      return array;
    });
  }
  return list.finish();
}

}  // namespace tt
