#include <csignal>

#include "app/cli/commands/commands.hpp"
#include "app/cli/commands/view.hpp"
#include "core/error.hpp"
#include "kernels/user/user_filter.hpp"

namespace {

int run(const tt::Arguments& arguments) {
  using enum tt::Arguments::Subcommand;
  switch (arguments.command) {
    case view:
    case serve: tt::run_view(arguments); return 0;
    case apply: return tt::run_apply(arguments);
    case compare: return tt::run_compare(arguments);
    case sweep: return tt::run_sweep(arguments);
    case explain: tt::run_explain(arguments); return 0;
    case export_stack: tt::run_export(arguments); return 0;
    case info: tt::run_info(arguments); return 0;
    case filters: tt::run_filters(arguments); return 0;
    case new_kernel: tt::write_example_kernel(arguments.output, arguments.example); return 0;
    case doctor: return tt::run_doctor(arguments);
    default: return 0;
  }
}

}  // namespace

int main(int argc, char** argv) try {
  std::signal(SIGXFSZ, SIG_IGN);  // A limit on the size of files then fails a write, as a full disk does.
  const int status = run(tt::parse_arguments(argc, argv));
  tt::flush_output();
  return status;
} catch (const std::exception& error) {
  tt::report_error(tt::message_of(error));
  return dynamic_cast<const tt::UsageError*>(&error) != nullptr ? 2 : 1;
}
