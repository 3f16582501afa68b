// Arrays as files hold them: alone in .npy, and by name in .npz and .safetensors.
#pragma once

#include "media/codecs/reading.hpp"

namespace tt {

struct StoredArray {
  std::string name;
  std::shared_ptr<const ByteSource> bytes;  ///< Null if they are the file's own.
  long long start = 0;
  ArrayLayout layout;  ///< Its strides are set by `fit`.
  bool big_endian = false;
  bool complex = false;  ///< Each element is two numbers.

  /// Throws an `Error` unless it is an image within the limits, and `available` bytes hold it.
  void fit(const Reading& reading, const std::vector<long long>& shape, bool fortran_order, long long available);
};

StoredArray read_npy_header(const Reading& reading, const ByteSource& bytes);

/// Lists the arrays of a file that holds several, each through `read`. One that is no image is only named in a note.
class ArrayList {
 public:
  explicit ArrayList(Reading& reading) : reading_(reading) {}

  void add(const std::string& name, const std::function<StoredArray()>& read);
  PartDecoder finish();

 private:
  Reading& reading_;
  std::vector<StoredArray> arrays_;
  std::string first_error_;
  long long left_out_ = 0;
};

/// Each picture of each array is a part.
PartDecoder open_arrays(Reading& reading, std::vector<StoredArray> arrays);

}  // namespace tt
