#pragma once

#include "engine/export/routes.hpp"
#include "engine/export/support_code.hpp"
#include "engine/graph/expand.hpp"

namespace tt {

/// Generates the part of an exported file that holds the kernels and, for each program of `Routes`, a function that
/// lists its launches.
class RouteCode {
 public:
  RouteCode(const Routes& routes, const Expansion& expansion, SupportCode& support);

  std::string kernels;
  std::string functions;
  std::string names;  ///< The names of those functions, in the order in which they are tried.

 private:
  void add_route(const Program& program, std::string_view name, std::string_view comment);
  void add_launch(const Program& program, const Launch& launch);
  std::string kernel_for(const Program& program, const Launch& launch);
  std::string part(int image) const;

  const Expansion& expansion_;
  SupportCode& support_;
  std::vector<std::string> sources_;  ///< The sources of the kernels added so far.
};

}  // namespace tt
