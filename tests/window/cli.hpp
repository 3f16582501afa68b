#pragma once

#include <gmock/gmock.h>

#include "tests/support/files.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/sandbox.hpp"

namespace tt::test {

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

  const TemporaryFolder folder;
  const Frame picture = random_frame({451, 300, {Sample::u8, 3}});
  const Frame weights = random_frame({451, 300, {Sample::f32, 1}}, 2);
};

}  // namespace tt::test
