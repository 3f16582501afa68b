#include <nlohmann/json.hpp>

#include "tests/cli/cli.hpp"

namespace tt::test {
namespace {

using testing::ElementsAre, testing::HasSubstr, testing::StartsWith;

class Explain : public Cli {
 protected:
  /// As on a machine with no GPU.
  nlohmann::json explained(Words words) const {
    words.insert(words.begin(), {"explain", "--json"});
    const Finished finished = run(words, {"CUDA_VISIBLE_DEVICES="});
    EXPECT_EQ(finished.status, 0) << finished.err;
    return nlohmann::json::parse(finished.out);
  }

  void save_zeros(const std::string& name, const std::string& type, const std::string& shape, std::size_t bytes) const {
    const std::string header = fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({}), }}", type, shape);
    write_file(folder / name, fmt::format("\x93NUMPY\x01{0}v{0}{1:117}\n", '\0', header) + std::string(bytes, '\0'));
  }
};

TEST_F(Explain, ListsEachLaunchWithItsStages) {
  const auto json = explained(
      {"in.png", "--input", "w=w.npy", "-f", "exposure", "-f", "gaussian", "-f", "bilateral", "-f", "multiply:with=w"});
  ASSERT_EQ(json["launches"].size(), 2);
  EXPECT_THAT(json["launches"][0]["kernel"], StartsWith("TensorBlur"));
  EXPECT_THAT(Words(json["launches"][0]["stages"]), ElementsAre("exposure", "gaussian"));
  EXPECT_THAT(Words(json["launches"][1]["stages"]), ElementsAre("bilateral", "multiply"));
  EXPECT_EQ(json["scratch_bytes"], 451 * 300 * 16);
  EXPECT_THAT(run({"explain", "scene:", "--preset", "hdr-bloom", "--code"}).out, HasSubstr("__global__"));
}

TEST_F(Explain, TakesAnArrayInItsOwnLayoutWithItsBatch) {
  save_zeros("batch.npy", "<f2", "8, 3, 32, 40", 8 * 3 * 32 * 40 * 2);
  const auto blur = explained({"batch.npy", "-f", "gaussian", "--code"});
  ASSERT_EQ(blur["launches"].size(), 1);
  EXPECT_THAT(blur["launches"][0]["kernel"], StartsWith("Strip<1, true"));
  EXPECT_THAT(blur["launches"][0]["code"], HasSubstr("Half"));
  EXPECT_EQ(blur["scratch_bytes"], 0);

  const auto colour = explained({"batch.npy", "-f", "hue-saturation", "--code"});
  EXPECT_EQ(colour["launches"][0]["grid"][2], 8);
  EXPECT_THAT(colour["launches"][0]["code"], HasSubstr("Planar<tt::Half, 3"));
  EXPECT_EQ(explained({"batch.npy", "-f", "frame-difference"})["runs"], 8);
}

TEST_F(Explain, AKernelsParametersComeWithTheirMeaningAndChoices) {
  EXPECT_THAT(succeed("explain sample: -f " + case_file("kernels/half_size.cu")).out,
              testing::HasSubstr("guard=on  (on, off)\n      Tests every access"));
}

TEST_F(Explain, AKernelFileIsCheckedAgainstTheRealPicture) {
  const std::string for_grey = case_file("kernels/binomial_tile.cu");
  EXPECT_EQ(run({"explain", "w.npy", "-f", for_grey}).status, 0);
  EXPECT_THAT(run({"explain", "in.png", "-f", for_grey}).err, HasSubstr("its image has 3 channels"));
  EXPECT_EQ(run({"explain", "in.png", "-f", case_file("kernels/half_size.cu")}).status, 0);
}

TEST_F(Explain, NamesWhatIsWrong) {
  save_zeros("wide.npy", "|u1", "20, 20, 8", 20 * 20 * 8);
  for (const auto& [words, message] : {std::pair{Words{"explain"}, "takes one SOURCE"},
                                       {{"explain", "wide.npy", "-f", "grayscale"}, "has 8 channels"}}) {
    const Finished finished = run(words);
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr(message));
  }
}

}  // namespace
}  // namespace tt::test
