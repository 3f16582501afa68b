#pragma once

#include <gmock/gmock.h>

#include "core/param.hpp"
#include "tests/support/files.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/videos.hpp"

namespace tt::test {

/// Returns the path of a file in tests/cases, which reproduce problems that people report in other tools.
inline std::string case_file(const std::string& name) { return Path(TEXELTAP_SOURCE_DIR) / "tests/cases" / name; }

/// Runs the real program with no display, in a folder that holds in.png and w.npy.
class Cli : public testing::Test {
 protected:
  Cli() {
    save_image(folder / "in.png", picture);
    save_image(folder / "w.npy", weights);
  }

  Finished run(Words words, Words environment = {}) const {
    words.insert(words.begin(), texeltap_program());
    environment.insert(environment.end(), {"DISPLAY=", "WAYLAND_DISPLAY="});
    return Process(words, folder.path(), environment).wait();
  }

  Frame applied(Words words, const std::string& out) const {
    words.insert(words.begin(), {"apply", "-o", out});
    const Finished finished = run(words);
    EXPECT_EQ(finished.status, 0) << finished.err;
    return load_image(folder / out);
  }

  /// Runs Python code, and returns its output. The code can use NumPy as `np`, Pillow's `Image`, `tifffile`, and
  /// `pixels(FILE)`.
  std::string python(const std::string& code) const {
    const Finished finished = Process({"/usr/bin/python3", "-c",
                                       "import numpy as np, tifffile\nfrom PIL import Image\ndef pixels(name): return "
                                       "np.array(Image.open(name)).astype(int)\n" +
                                           code},
                                      folder.path())
                                  .wait();
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.out;
  }

  /// Runs a command whose words are split by spaces, and expects it to succeed.
  Finished succeed(const std::string& command) const {
    Finished finished = run(split(command, " "));
    EXPECT_EQ(finished.status, 0) << command << ": " << finished.err;
    return finished;
  }

  /// Runs another program, and returns its output. The command is split at spaces.
  std::string tool(const std::string& command) const { return output_of(folder, command); }

  /// The numbers that a Python program prints.
  std::vector<double> numbers(const std::string& code) const {
    std::vector<double> all;
    for (const std::string& word : split(python(code), " \n[](),")) all.push_back(std::stod(word));
    return all;
  }

  /// Copies case files into the folder.
  void take(const Words& names) const {
    for (const std::string& name : names) std::filesystem::copy_file(case_file(name), folder / name);
  }

  const TemporaryFolder folder;
  const Frame picture = random_frame({451, 300, {Sample::u8, 3}});
  const Frame weights = random_frame({451, 300, {Sample::f32, 1}}, 2);
};

}  // namespace tt::test
