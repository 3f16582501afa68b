#include "interop/share/socket.hpp"

#include <fcntl.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "core/error.hpp"

namespace tt::share {
namespace {

sockaddr_un address_in(const Path& folder) {
  const std::string path = (folder / "viewer.socket").string();
  sockaddr_un address{.sun_family = AF_UNIX};
  if (path.size() >= sizeof(address.sun_path)) throw Error("{} is too long a path for a socket", path);
  path.copy(address.sun_path, path.size());
  return address;
}

Descriptor new_socket() { return Descriptor(socket(AF_UNIX, SOCK_SEQPACKET | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)); }

ucred peer_of(const Descriptor& socket) {
  ucred peer{.uid = static_cast<uid_t>(-1)};
  socklen_t size = sizeof(peer);
  getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size);
  return peer;
}

Descriptor if_own_user(Descriptor socket) {
  return peer_of(socket).uid == geteuid() ? std::move(socket) : Descriptor();
}

/// A message's bytes, with room for one descriptor.
struct Envelope {
  explicit Envelope(std::string content) : bytes(std::move(content)) {}

  std::string bytes;
  iovec part{bytes.data(), bytes.size()};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr header{
      .msg_iov = &part, .msg_iovlen = 1, .msg_control = control.data(), .msg_controllen = CMSG_LEN(sizeof(int))};
};

bool must_wait() { return errno == EAGAIN || errno == EINTR || errno == ETOOMANYREFS; }

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

WakeUpEvent::WakeUpEvent() : event_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {}
void WakeUpEvent::ring() const { eventfd_write(event_.get(), 1); }

void WakeUpEvent::silence() const {
  eventfd_t count = 0;
  eventfd_read(event_.get(), &count);
}

Path meeting_folder() {
  const char* const runtime = std::getenv("XDG_RUNTIME_DIR");
  Path folder = runtime != nullptr && runtime[0] == '/' ? Path(runtime) / "texeltap-show"
                                                        : Path(fmt::format("/tmp/texeltap-show-{}", geteuid()));
  struct stat status{};
  if ((mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) || lstat(folder.c_str(), &status) != 0)
    throw Error("cannot make {}: {}", folder.string(), std::strerror(errno));
  if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid() || (status.st_mode & (S_IRWXG | S_IRWXO)) != 0)
    throw Error("{} must be a folder of yours that nobody else can open", folder.string());
  return folder;
}

Descriptor try_lock(const Path& file) {
  Descriptor lock(open(file.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (!lock) throw Error("cannot open {}: {}", file.string(), std::strerror(errno));
  return flock(lock.get(), LOCK_EX | LOCK_NB) == 0 ? std::move(lock) : Descriptor();
}

Descriptor connect_to_viewer(const Path& folder) {
  const sockaddr_un address = address_in(folder);
  Descriptor socket = new_socket();
  if (!socket || connect(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof(address)) != 0)
    return Descriptor();
  return if_own_user(std::move(socket));
}

Descriptor accept_sender(const Descriptor& listener) {
  Descriptor socket(accept4(listener.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
  return socket ? if_own_user(std::move(socket)) : Descriptor();
}

pid_t process_of(const Descriptor& socket) { return peer_of(socket).pid; }

Descriptor listen_in(const Path& folder) {
  const sockaddr_un address = address_in(folder);
  unlink(address.sun_path);
  Descriptor socket = new_socket();
  if (!socket || bind(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof(address)) != 0 ||
      listen(socket.get(), SOMAXCONN) != 0)
    throw Error("cannot listen at {}: {}", address.sun_path, std::strerror(errno));
  return socket;
}

bool try_send(const Descriptor& socket, const Message& message, int attached) {
  Envelope envelope(to_bytes(message));
  auto* const rights = reinterpret_cast<cmsghdr*>(envelope.control.data());
  *rights = {.cmsg_len = CMSG_LEN(sizeof(int)), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
  std::memcpy(CMSG_DATA(rights), &attached, sizeof(int));
  if (attached < 0) envelope.header.msg_controllen = 0;
  if (sendmsg(socket.get(), &envelope.header, MSG_NOSIGNAL) >= 0) return true;
  if (must_wait()) return false;
  throw HungUp{};
}

std::optional<Delivery> try_receive(const Descriptor& socket) {
  // A packet's size is asked for first, so that the usual small ones need no large buffer.
  const auto peek = [&] { return recv(socket.get(), nullptr, 0, MSG_PEEK | MSG_TRUNC); };
  ssize_t size = peek();
  if (size < 0 && errno == ECONNRESET) size = peek();  // That is reported ahead of what the other end had sent.
  if (size < 0 && must_wait()) return std::nullopt;
  Envelope envelope(std::string(std::clamp<ssize_t>(size, 0, max_message_size + 1), '\0'));
  const auto receive = [&] { return recvmsg(socket.get(), &envelope.header, MSG_CMSG_CLOEXEC); };
  size = receive();
  if (size < 0 && errno == ECONNRESET) size = receive();
  int number = -1;
  const cmsghdr* const rights = size >= 0 ? CMSG_FIRSTHDR(&envelope.header) : nullptr;
  if (rights != nullptr && rights->cmsg_type == SCM_RIGHTS && rights->cmsg_len == CMSG_LEN(sizeof(int)))
    std::memcpy(&number, CMSG_DATA(rights), sizeof(int));
  Descriptor attached(number);
  if (size <= 0) throw HungUp{};
  return Delivery{parse_message(std::string_view(envelope.bytes).substr(0, size)), std::move(attached)};
}

}  // namespace tt::share
