// A sender and a receiver in one process. tests/python has them in two.
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <random>

#include "interop/share/receiver.hpp"
#include "interop/share/sender.hpp"
#include "tests/gpu/memory.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/sandbox.hpp"

namespace tt::test {
namespace {

class Sharing : public InEitherMemory {
 protected:
  Sharing() { setenv("XDG_RUNTIME_DIR", folder.path().c_str(), 1); }

  void listen(bool on_gpu) {
    receiver.reset();
    const auto take = [this](std::vector<share::Arrival> together) {
      const std::lock_guard lock(mutex);
      std::ranges::move(together, std::back_inserter(arrivals));
    };
    const auto warn = [this](const std::string& text) {
      const std::lock_guard lock(mutex);
      warnings += text;
    };
    receiver.emplace(on_gpu, share::Receiver::Outlets{take, warn});
    ASSERT_TRUE(share::connect_to_viewer(share::meeting_folder())) << "it must listen at once";
  }

  void send(unsigned char* first, const share::Layout& layout) {
    sender.send("a", {first, nullptr, layout}, share::device_holding(first), nullptr);
  }

  share::Arrival last() {
    sender.flush(std::chrono::steady_clock::now() + std::chrono::seconds(30));
    const std::lock_guard lock(mutex);
    return arrivals.at(arrivals.size() - 1);
  }

  static std::string bytes_of(const share::Arrival& arrival) {
    return get(arrival.memory.get(), arrival.picture.bytes, arrival.picture.on_device);
  }

  bool reports(const std::string& words) {
    return eventually([&] {
      const std::lock_guard lock(mutex);
      return warnings.find(words) != std::string::npos;
    });
  }

  const TemporaryFolder folder;
  std::mutex mutex;
  std::vector<share::Arrival> arrivals;
  std::string warnings;
  std::optional<share::Receiver> receiver;
  share::Sender sender{"false"};
};

INSTANTIATE_TEST_SUITE_P(In, Sharing, testing::Bool(), memory_name);

TEST_P(Sharing, AnySliceArrivesWithItsPixelsAndWithoutItsSurroundings) {
  listen(GetParam());
  std::string bytes = random_bytes(2 * 60 * 70 * 80);
  unsigned char* const memory = put(bytes);
  std::mt19937 random(1);
  for (int turn = 0; turn < 60; ++turn) {
    ArrayLayout layout{Number::u16};
    long long first = 0;
    for (const auto& [size, stride] : {ArrayAxis{60, 2 * 70 * 80}, {70, 2 * 80}, {80, 2}}) {
      const long long step = std::array{1, 1, 1, -1, 2, -9, 0}.at(random() % 7);
      layout.axes.push_back(
          {1 + static_cast<long long>(random() % (random() % 2 == 0 ? 4 : size / std::max(std::abs(step), 1LL))),
           step * stride});
      first += step < 0 ? (size - 1) * stride : 0;
    }
    std::ranges::shuffle(layout.axes, random);
    send(memory + first, layout);
    const share::Arrival arrival = last();
    ASSERT_EQ(arrival.picture.on_device, GetParam());
    std::string arrived = bytes_of(arrival);
    const auto frame = [&](const ArrayLayout& of, std::string& in, long long at) {
      return unpacked(of.frame(reinterpret_cast<unsigned char*>(&in[at]), layout.pictures().count() - 1));
    };
    ASSERT_EQ(max_difference(frame(std::get<ArrayLayout>(arrival.picture.layout), arrived, arrival.picture.first),
                             frame(layout, bytes, first)),
              0)
        << turn;
  }
  send(memory, ArrayLayout{Number::u16, {{60, 2 * 70 * 80}, {10, 2}}});
  EXPECT_EQ(last().picture.bytes, 1200);
}

TEST(Packing, ACropOfALargeBatchLeavesTheWideGapsBehind) {
  const ArrayLayout crop{Number::f32, {{32, 3 << 22}, {3, 1 << 22}, {64, 1 << 12}, {64, 4}}};
  EXPECT_LE(share::packing_of(crop).bytes(), 32 * 3 * 64 << 12);
}

TEST_P(Sharing, TheNewestWinsAndANewViewerGetsItToo) {
  listen(GetParam());
  const RawLayout layout = RawLayout::parse("100x100:gray8");
  std::vector<unsigned char*> pictures(200);
  for (char value = 0; unsigned char*& picture : pictures) picture = put(std::string(10000, value++));
  for (unsigned char* const picture : pictures) send(picture, layout);
  EXPECT_EQ(bytes_of(last()), std::string(10000, static_cast<char>(199)));
  receiver.reset();
  for (const share::Arrival& arrival : arrivals)
    EXPECT_EQ(bytes_of(arrival), std::string(10000, bytes_of(arrival)[0])) << "torn";

  const std::size_t before = arrivals.size();
  listen(false);
  ASSERT_TRUE(eventually([&] {
    const std::lock_guard lock(mutex);
    return arrivals.size() > before;
  }));
  EXPECT_TRUE(last().new_name && !last().picture.on_device);
  EXPECT_EQ(bytes_of(last()), std::string(10000, static_cast<char>(199)));
}

// The sender's own thread looks for a viewer only now and then.
TEST_P(Sharing, FlushAndPauseFindAViewerThatHasJustStarted) {
  const auto end_viewer = [&] {
    receiver.reset();
    sender.pause({});  // It returns once the sender has noticed.
  };
  const RawLayout layout = RawLayout::parse("2x1:gray8");
  listen(GetParam());
  for (const char* const pixels : {"ab", "cd", "ef"}) {
    send(put("--"), layout);
    last();
    end_viewer();
    send(put(pixels), layout);
    listen(GetParam());
    EXPECT_EQ(bytes_of(last()), pixels);

    end_viewer();
    listen(GetParam());
    bool waited = false;
    sender.pause([&] { return waited = true; });
    EXPECT_TRUE(waited);
  }
}

TEST_P(Sharing, ABadMessageIsRefusedByNameAndOthersGoOn) {
  listen(GetParam());
  const share::Descriptor file(memfd_create("short", 0));
  ASSERT_EQ(ftruncate(file.get(), 10), 0);
  const share::PictureMessage good{"b", RawLayout::parse("10x10:gray8"), 0, 100, 1, 100};
  const auto offer = [&](const share::PictureMessage& picture) {
    share::Descriptor socket = share::connect_to_viewer(share::meeting_folder());
    share::try_send(socket, picture, file.get());
    return socket;
  };
  offer(good);
  EXPECT_TRUE(reports("does not hold its 100 bytes"));
  offer({"b", good.layout, 1, 100, 1, 100});
  EXPECT_TRUE(reports("do not lie within its 100 bytes"));
  const share::Descriptor open = offer({"b", good.layout, 0, 100, 1, 100, true});
  EXPECT_TRUE(!GetParam() || reports("comes through host memory"));
  std::string newer = share::to_bytes(good);
  newer[4] = 3;
  EXPECT_REFUSED(share::parse_message(newer), Error, "version 3");
  EXPECT_REFUSED(share::parse_message(share::to_bytes(good) + "x"), Error, "bytes, not");
  send(put("x"), RawLayout::parse("1x1:gray8"));
  EXPECT_EQ(bytes_of(last()), "x");
}

TEST_P(Sharing, ASlowViewerSkipsWholeSteps) {
  listen(GetParam());
  unsigned char* const memory = put(std::string(100, 'x'));
  const auto send_step = [&](long long step) {
    for (const char* name : {"a", "b"})
      sender.send(name, {memory, nullptr, RawLayout::parse("10x10:gray8"), {}, {.step = step}},
                  share::device_holding(memory), nullptr);
    sender.send("m", {memory, nullptr, RawLayout::parse("10x10:gray8"), {}, {Role::mask, "a"}},
                share::device_holding(memory), nullptr);
  };
  for (long long step = 0; step < 5000; ++step) send_step(step);
  send_step(3);
  const auto has_last = [&] {
    const std::lock_guard lock(mutex);
    return std::ranges::count(arrivals, 1, [](const share::Arrival& arrival) { return arrival.picture.purpose.run; }) ==
           3;
  };
  ASSERT_TRUE(eventually(has_last));
  receiver.reset();
  std::map<std::pair<std::uint64_t, std::optional<long long>>, int> names_by_step;
  for (const share::Arrival& arrival : arrivals)
    ++names_by_step[{arrival.picture.purpose.run, arrival.picture.purpose.step}];
  EXPECT_LT(names_by_step.size(), 5000);
  // A thread that is held up in mid-step looks like a quiet program, whose step goes out as far as it has come.
  const auto whole = std::ranges::count(names_by_step, 3, [](const auto& entry) { return entry.second; });
  EXPECT_GE(2 * whole, std::ssize(names_by_step));
  EXPECT_EQ(arrivals.back().picture.purpose.step, 3);
}

TEST(MeetingFolder, IsClosedToOthersOrRefused) {
  const TemporaryFolder folder;
  setenv("XDG_RUNTIME_DIR", folder.path().c_str(), 1);
  const Path made = share::meeting_folder();
  EXPECT_EQ(std::filesystem::status(made).permissions(), std::filesystem::perms::owner_all);
  chmod(made.c_str(), 0750);
  EXPECT_REFUSED(share::meeting_folder(), Error, "nobody else can open");
  std::filesystem::remove(made);
  std::filesystem::create_directory_symlink(folder.path(), made);
  EXPECT_REFUSED(share::meeting_folder(), Error, "nobody else can open");
}

TEST(SharingOnGpu, SendsAnArray) {
  TT_NEED_CUDA()
  const Frame picture = random_frame({37, 21, {Sample::u16, 2}});
  const cuda::Array array = cuda::allocate_array(picture.desc);
  const ImageView view = picture.view();
  ASSERT_EQ(cudaMemcpy2DToArray(array.get(), 0, 0, view.data, view.pitch, view.pitch, 21, cudaMemcpyHostToDevice),
            cudaSuccess);
  share::Slot slot;
  slot.fill({nullptr, array.get(), share::layout_of_array(array.get())}, 0, nullptr);
  ASSERT_TRUE(eventually([&] { return slot.filled(); }));
  const auto [sent, descriptor] = slot.lend("a", {});
  std::string bytes = read_file(fmt::format("/proc/self/fd/{}", descriptor));
  EXPECT_EQ(max_difference(
                unpacked(std::get<ArrayLayout>(sent.layout).frame(reinterpret_cast<unsigned char*>(bytes.data()), 0)),
                picture),
            0);
}

}  // namespace
}  // namespace tt::test
