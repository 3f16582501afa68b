#pragma once

#include "engine/export/routes.hpp"
#include "engine/export/support_code.hpp"
#include "engine/graph/expand.hpp"

namespace tt {

/// Generates the part of an exported file that computes each pass's values from the user's parameters. That code calls
/// the filters' recipes as `expand` does, so that images are numbered identically.
class PlanCode {
 public:
  PlanCode(const Stack& stack, std::span<const ExportedImage> images, const Routes& routes, SupportCode& support);

  Expansion expansion;
  std::string parameters;  ///< The members of `Parameters`.
  std::string tables;      ///< The arrays that hold colour tables.
  std::string body;        ///< The body of `plan_for`.

 private:
  void add_stage(std::size_t place, const PassList::FilterCall& call);
  void add_table(const Frame& table, std::size_t image);
  void add_fixed(const Pass& pass);
  std::string add_parameter(std::size_t place, std::size_t index);
  bool keeps_kernels(std::size_t place, std::size_t index) const;

  const Stack& stack_;
  std::span<const ExportedImage> images_;
  const Routes& routes_;
  SupportCode& support_;
  std::set<std::string> members_;
};

}  // namespace tt
