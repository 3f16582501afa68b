#pragma once

#include "engine/export/routes.hpp"
#include "engine/export/support_code.hpp"
#include "engine/graph/expand.hpp"

namespace tt {

/// The part of an exported file that has its kernels, and a function for each route that lists their launches.
class RouteCode {
 public:
  RouteCode(const Routes& routes, const Expansion& expansion, SupportCode& support);

  std::string kernels;
  std::string functions;
  std::string names;  ///< Of those functions, in the order in which they are tried.

 private:
  void add_route(const Program& program, std::string_view name, std::string_view comment);
  void add_launch(const Program& program, const Launch& launch);
  std::string kernel_for(const Program& program, const Launch& launch);
  std::string part(int image) const;

  const Expansion& expansion_;
  SupportCode& support_;
  std::vector<std::string> sources_;  ///< Of the kernels so far.
};

}  // namespace tt
