// Arrays in files: a single array in .npy, or named arrays in .npz and .safetensors.
#pragma once

#include "media/codecs/reading.hpp"

namespace tt {

struct StoredArray {
  std::string name;
  /// The array's data source. Null if the data is read directly from the file.
  std::shared_ptr<const ByteSource> bytes;
  long long start = 0;
  ArrayLayout layout;  ///< `fit` sets the strides.
  bool big_endian = false;
  bool complex = false;  ///< Each element is two numbers.

  /// Sets the layout from a shape. Throws an `Error` unless the array is an image within the size limits, and fits in
  /// `available` bytes.
  void fit(const Reading& reading, const std::vector<long long>& shape, bool fortran_order, long long available);
};

StoredArray read_npy_header(const Reading& reading, const ByteSource& bytes);

/// Collects the arrays of a file that holds several. `add` calls `read` for each. An array that is not an image is
/// skipped, and named in a note.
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

/// Returns a decoder in which each image of each array is one part.
PartDecoder open_arrays(Reading& reading, std::vector<StoredArray> arrays);

}  // namespace tt
