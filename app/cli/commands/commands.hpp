// The commands that have no window. Those that return a number return the exit status.
#pragma once

#include "app/cli/arguments.hpp"

namespace tt {

int run_apply(const Arguments& arguments);
int run_compare(const Arguments& arguments);
int run_sweep(const Arguments& arguments);
void run_explain(const Arguments& arguments);
void run_export(const Arguments& arguments);
void run_info(const Arguments& arguments);
void run_filters(const Arguments& arguments);
int run_doctor(const Arguments& arguments);

}  // namespace tt
