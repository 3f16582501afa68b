#include "kernels/user/ptx/guard.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/portable.hpp"
#include "kernels/user/ptx/range_tests.hpp"

namespace tt::ptx {
namespace {

using SiteKind = GuardPlan::Site::Kind;

/// A loop looks at the clock once in so many turns.
constexpr int turns_between_looks = 256;

/// A kernel hands these on to every function that it calls.
constexpr std::array<std::string_view, 4> hidden_arguments{"stack", "stack_size", "parameters", "parameters_size"};

/// A thread keeps its first finding in `%tt_site` and `%tt_where`, for as long as `%tt_clean` is set, and reports it as
/// it ends.
constexpr std::string_view guard_registers = R"(.reg .pred %tt_clean, %tt_inside, %tt_test, %tt_run, %tt_failed;
.reg .b32 %tt_site, %tt_turns, %tt_word, %tt_left, %tt_at32, %tt_base32, %tt_offset32;
.reg .b64 %tt_where, %tt_value, %tt_row, %tt_at64, %tt_base64, %tt_offset64;
.reg .b64 %tt_stack, %tt_stack_size, %tt_parameters, %tt_parameters_size;)";

Error uncovered(const std::string& place, const std::string& file, std::string_view what) {
  return Error("{}: error: the guard cannot cover {}. With guard=off it runs unprotected.",
               place.empty() ? file + ":1" : place, what);
}

struct PrintArguments {
  int bytes = 0;
  std::vector<int> strings;  ///< The offsets of those for %s.

  static PrintArguments of(std::string_view format) {
    PrintArguments arguments;
    for (std::size_t at = 0; (at = format.find('%', at)) != std::string_view::npos;) {
      const std::size_t end = format.find_first_not_of("-+ #0123456789.*hlzjtL", at + 1);
      if (end == std::string_view::npos) break;
      const std::string_view flags = format.substr(at, end - at);
      at = end + 1;
      if (format[end] == '%') continue;
      if (format[end] == 'n') throw Error("printf's %n");
      arguments.bytes += 4 * static_cast<int>(std::ranges::count(flags, '*'));
      const bool narrow = std::string_view("cdiuoxX").find(format[end]) != std::string_view::npos &&
                          flags.find_first_of("lzjt") == std::string_view::npos;
      const int size = narrow ? 4 : 8;
      arguments.bytes = divide_up(arguments.bytes, size) * size + size;
      if (format[end] == 's') arguments.strings.push_back(arguments.bytes - size);
    }
    return arguments;
  }
};

class FunctionGuard {
 public:
  FunctionGuard(Code& code, GuardPlan& plan, const Module& module, const Function& function,
                const Surroundings& surroundings, GuardMode mode)
      : code_(code),
        plan_(plan),
        function_(function),
        surroundings_(surroundings),
        mode_(mode),
        origins_(module, function),
        tests_(code, plan, function, surroundings, origins_) {}

  void write(long long stack_size, const std::string& file) {
    write_start(stack_size);
    for (const Statement& statement : function_.body) {
      place_ = statement.place.empty() ? file + ":1" : statement.place;
      try {
        write_statement(statement);
      } catch (const Error& error) {
        throw uncovered(place_, file, error.what());
      }
    }
    write_end("return", "ret");
    write_end("exit", "exit");
    code_("}}");
  }

 private:
  void write_start(long long stack_size) {
    std::vector<std::string> parameters;
    std::ranges::transform(function_.parameters, std::back_inserter(parameters), &Variable::declaration);
    for (const std::string_view name : hidden_arguments) {
      if (!function_.is_entry) parameters.push_back(fmt::format(".param .b64 $tt_{}", name));
    }
    code_("{}{}({}) {}\n{{\n{}", function_.head, function_.name, fmt::join(parameters, ", "),
          function_.is_entry ? function_.tail : "", guard_registers);
    code_("mov.pred %tt_clean, 1; mov.u32 %tt_turns, 0; mov.u32 %tt_site, 0; mov.u64 %tt_where, 0;");
    for (const std::string_view name : hidden_arguments)
      function_.is_entry ? code_("mov.u64 %tt_{}, 0;", name) : code_("ld.param.u64 %tt_{0}, [$tt_{0}];", name);
    if (!function_.is_entry) return;
    if (stack_size > 0)
      code_(".local .align 16 .b8 $tt_frames[{0}]; mov.u64 %tt_stack, $tt_frames; mov.u64 %tt_stack_size, {0};",
            stack_size);
    const auto takes_parameter_address = [](const Statement& statement) {
      return statement.opcode.starts_with("cvta.param");
    };
    if (std::ranges::none_of(function_.body, takes_parameter_address)) return;
    const Variable& last = function_.parameters.back();
    code_("mov.u64 %tt_parameters, {}; mov.u64 %tt_parameters_size, {};", function_.parameters[0].name, last.name);
    code_(
        "sub.u64 %tt_parameters_size, %tt_parameters_size, %tt_parameters; add.u64 %tt_parameters_size, "
        "%tt_parameters_size, {};",
        last.size);
    code_("cvta.param.u64 %tt_parameters, %tt_parameters;");
  }

  void write_end(std::string_view label, std::string_view instruction) {
    const char* const verdict = GuardPlan::verdict_symbol;
    code_("$tt_{}: @%tt_clean {};", label, instruction);
    code_("ld.volatile.global.u32 %tt_word, [{}]; setp.ne.u32 %tt_test, %tt_word, 0; @%tt_test {};", verdict,
          instruction);
    code_("atom.global.cas.b32 %tt_word, [{}], 0, %tt_site; setp.ne.u32 %tt_test, %tt_word, 0; @%tt_test {};", verdict,
          instruction);
    code_("st.global.u64 [{}+{}], %tt_where;", verdict, offsetof(Verdict, where));
    std::size_t offset = offsetof(Verdict, thread);
    for (const char* const index : {"tid.x", "tid.y", "tid.z", "ctaid.x", "ctaid.y", "ctaid.z"})
      code_("mov.u32 %tt_word, %{}; st.global.u32 [{}+{}], %tt_word;", index, verdict,
            std::exchange(offset, offset + 4));
    code_("{};", instruction);
  }

  void write_statement(Statement statement) {
    const std::string_view operation = statement.operation();
    if (statement.kind == Statement::Kind::label) labels_.insert(statement.opcode);
    if (statement.kind != Statement::Kind::instruction) {
      code_("{}", statement.text());
    } else if (const auto call = Call::of(statement)) {
      write_call(statement, *call);
    } else if (operation == "trap" || operation == "brkpt") {
      write_stop(statement, SiteKind::trap);
    } else if (operation == "ret" || operation == "exit") {
      code_("{} bra $tt_{};", condition(statement), operation == "ret" ? "return" : "exit");
    } else if (operation == "bra" || operation == "brx") {
      write_branch(statement);
    } else if (const auto mask = lane_mask_of(statement);
               mask && static_cast<int>(literal(statement.operands[*mask]).value_or(0)) != -1) {
      write_warp_operation(statement, *mask);
    } else if (!operation.starts_with("prefetch")) {  // That is only a hint.
      write_other(statement);
    }
  }

  static std::string condition(const Statement& statement) {
    return statement.predicate.empty() ? "" : '@' + statement.predicate;
  }

  /// `%tt_run` starts as the instruction's own predicate, and each test that fails clears it.
  void begin_tests(const Statement& statement) {
    const std::string& predicate = statement.predicate;
    predicate.starts_with('!') ? code_("not.pred %tt_run, {};", predicate.substr(1))
                               : code_("mov.pred %tt_run, {};", predicate.empty() ? "1" : predicate);
  }

  /// Acts on `%tt_inside` and `%tt_value`.
  void note_test(GuardPlan::Site site) {
    site.place = place_;
    plan_.sites.push_back(std::move(site));
    code_("selp.u32 %tt_site, {}, %tt_site, %tt_clean; selp.b64 %tt_where, %tt_value, %tt_where, %tt_clean;",
          plan_.sites.size());
    code_(
        "and.pred %tt_failed, %tt_run, !%tt_inside; and.pred %tt_run, %tt_run, %tt_inside; and.pred %tt_clean, "
        "%tt_clean, !%tt_failed;");
  }

  void stop_if_running(SiteKind kind) {
    code_("mov.pred %tt_inside, 0; mov.u64 %tt_value, 0;");
    note_test({kind});
    code_("@%tt_failed bra $tt_exit;");
  }

  void write_stop(const Statement& statement, SiteKind kind) {
    begin_tests(statement);
    stop_if_running(kind);
  }

  /// Every loop has a branch to an earlier label.
  void write_branch(Statement& branch) {
    if (branch.operation() == "brx") {
      const auto list = std::ranges::find(function_.body, branch.operands.at(1), &Statement::opcode);
      if (function_.body.end() - list < 2) throw Error("a branch through an unknown table");
      code_("min.u32 %tt_left, {}, {};", std::exchange(branch.operands[0], "%tt_left"),
            std::ranges::count(list[1].opcode, ','));
    }
    if (labels_.contains(branch.operands.back())) {
      const std::string done = code_.new_label();
      const std::string started = fmt::format("{}+{}", GuardPlan::verdict_symbol, offsetof(Verdict, started));
      code_("add.u32 %tt_turns, %tt_turns, 1; setp.lt.u32 %tt_test, %tt_turns, {}; @%tt_test bra {};",
            turns_between_looks, done);
      code_("mov.u32 %tt_turns, 0; mov.u64 %tt_at64, %globaltimer; ld.volatile.global.u64 %tt_base64, [{}];", started);
      code_("setp.eq.u64 %tt_test, %tt_base64, 0; @%tt_test atom.global.cas.b64 %tt_base64, [{}], 0, %tt_at64;",
            started);
      code_("sub.s64 %tt_at64, %tt_at64, %tt_base64; ld.const.u64 %tt_base64, [{}];", GuardPlan::table_symbol);
      code_("setp.gt.and.s64 %tt_run, %tt_at64, %tt_base64, !%tt_test;");
      stop_if_running(SiteKind::deadline);
      code_("{}:", done);
    }
    code_("{}", branch.text());
  }

  /// A lane that is not in its own mask would be an illegal instruction. It goes through alone.
  void write_warp_operation(Statement& statement, std::size_t operand) {
    begin_tests(statement);
    code_("mov.b32 %tt_left, {}; mov.u32 %tt_word, %lanemask_eq; and.b32 %tt_at32, %tt_word, %tt_left;",
          std::exchange(statement.operands[operand], "%tt_left"));
    code_(
        "setp.ne.u32 %tt_inside, %tt_at32, 0; cvt.u64.u32 %tt_value, %tt_left; selp.b32 %tt_left, %tt_left, %tt_word, "
        "%tt_inside;");
    note_test({SiteKind::lane_mask});
    code_("{}", statement.text());
  }

  void write_call(Statement& statement, Call call) {
    if (call.function == "__assertfail") {
      write_stop(statement, SiteKind::assertion);
      return;
    }
    if (call.function == "vprintf") {
      test_print(statement, call);
    } else {
      for (const std::string_view name : hidden_arguments) call.arguments.push_back(fmt::format("%tt_{}", name));
    }
    statement.operands = call.operands();
    code_("{}", statement.text());
  }

  /// `vprintf` reads its format, a block of arguments, and the strings that those point to.
  void test_print(Statement& statement, Call& call) {
    const auto exact = call.arguments.size() == 2 ? origins_.exact(passed_[call.arguments[0]]) : std::nullopt;
    const Variable* const format = exact && exact->second == 0 ? surroundings_.find(exact->first) : nullptr;
    if (format == nullptr || !is_string_literal(*format))
      throw Error("printf with a format that is not a string literal");
    const PrintArguments arguments = PrintArguments::of(format->initial_bytes());
    const std::string& block = passed_[call.arguments[1]];
    const auto test_argument = [&](int offset, int width) {
      tests_.test({.width = width, .base = block, .offset = offset}, 64, false);
      note_test({SiteKind::print});
    };
    begin_tests(statement);
    if (arguments.bytes > 0) test_argument(0, arguments.bytes > 4 ? 8 : 4);
    if (arguments.bytes > 8) test_argument(arguments.bytes - 4, 4);
    for (const int offset : arguments.strings) {
      code_("mov.u64 %tt_at64, 0; @%tt_run ld.u64 %tt_at64, [{}+{}];", block, offset);
      tests_.test_string();
      note_test({SiteKind::print});
    }
    code_("cvta.global.u64 %tt_base64, {}; mov.b64 %tt_at64, {};", format->name, arguments.bytes > 0 ? block : "0");
    call.arguments = {"%tt_base64", "%tt_at64"};
    statement.opcode = "call";
    statement.predicate = "%tt_run";
  }

  void write_other(Statement& statement) {
    const std::vector<Access> accesses = accesses_of(statement);
    if (statement.operation() == "mov" && surroundings_.stack_offsets.contains(statement.operands.back())) {
      code_("{} add.u64 {}, %tt_stack, {};", condition(statement), statement.operands[0],
            surroundings_.stack_offsets.at(statement.operands[1]));
      return;
    }
    bool tested = false;
    for (const Access& access : accesses) {
      if (passes_argument(statement, access)) continue;
      if (const auto safe = tests_.always_safe(access)) {
        statement.operands[access.operand] = *safe;
        continue;
      }
      if (!std::exchange(tested, true)) begin_tests(statement);
      const auto bits = statement.registers.find(access.base);
      note_test(tests_.test(access, bits == statement.registers.end() ? 64 : bits->second, statement.has("trap")));
    }
    if (tested) statement.predicate = "%tt_run";
    if (statement.has("trap")) statement.opcode.replace(statement.opcode.find(".trap"), 5, ".zero");
    if (!tested || mode_ == GuardMode::usual) code_("{}", statement.text());
    for (const std::string& result : tested ? statement.results() : std::vector<std::string>()) {
      const int bits = statement.registers.at(result);
      if (bits >= 16 && bits <= 64) code_("@%tt_failed mov.b{} {}, 0;", bits, result);
    }
  }

  /// A call's arguments and results are not memory: the assembler keeps them in registers, and checks their offsets.
  bool passes_argument(const Statement& statement, const Access& access) {
    if (access.space != Space::param || statement.registers.contains(access.base) ||
        surroundings_.find(access.base) != nullptr)
      return false;
    if (access.use == Use::write) passed_[access.base] = statement.operands.back();
    return true;
  }

  Code& code_;
  GuardPlan& plan_;
  const Function& function_;
  const Surroundings& surroundings_;
  GuardMode mode_;
  Origins origins_;
  RangeTests tests_;
  std::string place_;
  std::set<std::string> labels_;               ///< Those so far.
  std::map<std::string, std::string> passed_;  ///< What was last stored in each argument of a call.
};

/// Throws for what no later step could take in.
void check_statements(const Function& function, const std::string& file) {
  for (const Statement& statement : function.body) {
    try {
      accesses_of(statement);
      Call::of(statement);
      const std::string text = statement.text();
      for (const char* const own : {"%tt_", "$tt_", "texeltap_guard"}) {
        if (text.find(own) != std::string::npos) throw Error("a name with {}, as its own have", own);
      }
    } catch (const Error& error) {
      throw uncovered(statement.place, file, error.what());
    }
  }
}

void add_reached(const Module& module, const Function& function, std::vector<const Function*>& callers,
                 std::vector<const Function*>& reached, const std::string& file) {
  if (std::ranges::count(reached, &function) > 0) return;
  check_statements(function, file);
  callers.push_back(&function);
  for (const Statement& statement : function.body) {
    const auto call = Call::of(statement);
    if (!call || call->function == "vprintf" || call->function == "__assertfail") continue;
    const Function* const callee = module.function(call->function);
    if (callee == nullptr) throw uncovered(statement.place, file, call->function);
    if (std::ranges::count(callers, callee) > 0) throw uncovered(statement.place, file, "recursion");
    add_reached(module, *callee, callers, reached, file);
  }
  callers.pop_back();
  reached.push_back(&function);
}

/// Naming a shared variable gives a kernel room for it, so only those count that these functions name anyway.
std::vector<const Variable*> variables_for(const Module& module, const std::vector<const Function*>& functions) {
  std::set<std::string> named;
  for (const Function* const function : functions) {
    for (const Statement& statement : function->body) {
      for (const std::string& operand : statement.operands)
        std::ranges::move(words_in(operand), std::inserter(named, named.end()));
    }
  }
  std::vector<const Variable*> variables;
  for (const Variable& variable : module.variables) {
    if (variable.space != Space::shared || named.contains(variable.name)) variables.push_back(&variable);
  }
  return variables;
}

}  // namespace

std::vector<const Function*> reached_from(const Module& module, const std::vector<std::string>& entries,
                                          const std::string& file) {
  std::vector<const Function*> callers;
  std::vector<const Function*> reached;
  for (const std::string& name : entries) {
    const Function* const entry = module.function(name);
    if (entry == nullptr) throw Error("{}:1: error: the compiler left out the kernel {}", file, name);
    add_reached(module, *entry, callers, reached, file);
  }
  return reached;
}

Guarded guard(const Module& module, const std::vector<std::string>& entries, const std::string& file, GuardMode mode) {
  const std::vector<const Function*> functions = reached_from(module, entries, file);
  Surroundings surroundings;
  long long stack_size = 0;
  for (const Function* const function : functions) {
    for (const Variable& local : function->locals) {
      if (local.alignment > 16) throw uncovered("", file, "local arrays that are aligned to over 16 bytes");
      surroundings.stack_offsets[local.name] = std::exchange(stack_size, stack_size + (local.size + 15) / 16 * 16);
    }
  }

  Guarded guarded;
  Code code;
  for (const Function* const function : functions) {
    surroundings.variables =
        variables_for(module, function->is_entry ? reached_from(module, {function->name}, file) : functions);
    for (const auto* const own : {&function->locals, &function->parameters}) {
      for (const Variable& variable : *own) surroundings.variables.push_back(&variable);
    }
    for (const std::string& name : function->named_registers) {
      if (surroundings.find(name) != nullptr)
        throw uncovered("", file, fmt::format("a register that hides the variable {}", name));
    }
    FunctionGuard(code, guarded.plan, module, *function, surroundings, mode).write(stack_size, file);
  }

  Code head{module.preamble};
  head(".extern .func (.param .b32 result) vprintf(.param .b64 format, .param .b64 arguments);");
  head(".visible .const .align 8 .b8 {}[{}];", GuardPlan::table_symbol,
       sizeof(TableHead) + guarded.plan.slots.size() * sizeof(TableRow));
  head(".visible .global .align 8 .b8 {}[{}];", GuardPlan::verdict_symbol, sizeof(Verdict));
  for (const Variable& variable : module.variables) head("{};", variable.declaration);
  guarded.text = head.text + code.text;
  return guarded;
}

}  // namespace tt::ptx
