#pragma once

#include <exception>

#include "app/viewer/document.hpp"

namespace tt {

/// One save or screenshot, from when it is asked for until it is written. Its pixels and its name arrive in either
/// order. Until it has a name, whatever asks for one owns it, so closing that dialog cancels it.
struct SaveJob {
  Document document;         ///< As it was when the save was asked for.
  bool preset_only = false;  ///< It writes JSON, and needs no pixels.

  Frame frame;  ///< Empty until the pixels have been read back.
  std::shared_ptr<const Profile> profile;
  std::exception_ptr failure;  ///< Why there will be no pixels, if so.

  Path path;
  bool replaces = false;  ///< Otherwise a file of that name stays, and this one takes a free name.

  bool ready() const { return preset_only || frame.owner || failure; }
};

}  // namespace tt
