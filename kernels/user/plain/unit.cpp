#include "kernels/user/plain/unit.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/param.hpp"
#include "kernels/user/source.hpp"

namespace tt::rtc {
namespace {

using UnitKind = Declaration::Kind;

bool is_among(std::string_view word, std::string_view list) {
  return fmt::format(" {} ", list).find(fmt::format(" {} ", word)) != std::string::npos;
}

/// kernels/sdk/standard.hpp has these. A file's own definitions of them, made for NVRTC, give way.
constexpr std::string_view standard_types =
    "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t intptr_t uintptr_t size_t ptrdiff_t";

/// Names in `std` that libcu++ stands in for, by its header.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> borrowed_names{
    {{"limits", "numeric_limits"},
     {"array", "array"},
     {"complex", "complex"},
     {"utility", "pair make_pair move forward declval integer_sequence index_sequence make_index_sequence"},
     {"tuple", "tuple make_tuple tie get"},
     {"type_traits",
      "conditional conditional_t decay_t enable_if enable_if_t false_type true_type integral_constant is_arithmetic "
      "is_arithmetic_v "
      "is_floating_point is_floating_point_v is_integral is_integral_v is_same is_same_v is_signed is_signed_v "
      "is_unsigned "
      "is_unsigned_v remove_const_t remove_cv_t remove_reference_t"}}};

constexpr std::string_view known_namespaces = "std cv cuda device cudev cub cooperative_groups nvcuda wmma";

bool is_toolkit_header(std::string_view name) {
  if (name.starts_with("cub/")) return name != "cub/cub.cuh" && !name.starts_with("cub/device/");
  return name.starts_with("cuda/") || name.starts_with("cooperative_groups") || name.starts_with("cuda_pipeline") ||
         is_among(name, "cuda_fp16.h cuda_bf16.h cuda_fp8.h cuComplex.h curand_kernel.h math_constants.h mma.h");
}

bool is_vector_maths(std::string_view name) {
  return name.ends_with("helper_math.h") || name.ends_with("cutil_math.h") || name == "texeltap/vectors.hpp";
}

/// "cub/block/block_radix_sort.cuh" for "BlockRadixSort". NVRTC cannot compile the whole of CUB.
std::string cub_header_of(std::string_view name) {
  if (!is_among(name,
                "BlockAdjacentDifference BlockDiscontinuity BlockExchange BlockHistogram BlockLoad BlockMergeSort "
                "BlockRadixRank "
                "BlockRadixSort BlockReduce BlockScan BlockShuffle BlockStore WarpExchange WarpLoad WarpMergeSort "
                "WarpReduce WarpScan WarpStore"))
    return {};
  std::string file;
  for (const unsigned char letter : name) {
    if (std::isupper(letter) != 0 && !file.empty()) file += '_';
    file += static_cast<char>(std::tolower(letter));
  }
  return fmt::format("cub/{}/{}.cuh", file.substr(0, file.find('_')), file);
}

/// The words of a declarator that are its type.
Tokens type_in(Tokens declaration) {
  const auto name = std::ranges::find(declaration, declared_name(declaration));
  return {declaration.begin(), name == declaration.begin() ? declaration.end() : name};
}

}  // namespace

DeviceCode::DeviceCode(const Outline& outline, const Declaration& kernel, Tokens also_needed)
    : outline_(outline), kernel_(kernel) {
  words_.insert({kernel.name(), "operator"});
  note_words(also_needed);
  for (std::size_t known = 0; std::exchange(known, words_.size()) != words_.size();) {
    for (const Declaration& declaration : outline.declarations) {
      const bool needed = declaration.names.empty() || declaration.kind == UnitKind::using_directive ||
                          std::ranges::any_of(declaration.names, [&](std::string_view name) { return uses(name); });
      if (needed && std::ranges::count(kept_, &declaration) == 0 && is_for_device(declaration)) keep(declaration);
    }
  }
}

bool DeviceCode::is_for_device(const Declaration& declaration) const {
  const Tokens head = declaration.head;
  const auto is_namespace = [&](std::string_view word) {
    const auto lies_in_it = [&](const Declaration& other) {
      return other.scope.find(fmt::format("::{}::", word)) != std::string::npos;
    };
    return !is_identifier(word) || is_among(word, known_namespaces) || outline_.declares(word) ||
           std::ranges::any_of(outline_.declarations, lies_in_it);
  };
  switch (declaration.kind) {
    case UnitKind::function:
      if (outline_.marked(head, {"__global__"})) return declaration.name() == kernel_.name();
      return outline_.marked(head, {"__device__", "constexpr"});
    case UnitKind::variable:
      return outline_.marked(head, {"__device__", "__constant__", "__shared__", "__managed__"}) ||
             (outline_.marked(head, {"const", "constexpr"}) && !outline_.marked(head, {"string", "vector", "Mat"}));
    case UnitKind::alias: return !is_among(declaration.name(), standard_types);
    case UnitKind::using_directive:
      return std::ranges::all_of(head.subspan(2), is_namespace) &&
             (is_among(head.back(), known_namespaces) || declaration.name() == head.back());
    case UnitKind::type: return true;
    default: return outline_.marked(head, {"__device__"}) && !outline_.marked(head, {"__global__"});
  }
}

void DeviceCode::keep(const Declaration& declaration) {
  kept_.push_back(&declaration);
  if (declaration.kind != UnitKind::type || mentions(declaration.head, "enum")) {
    note_words(declaration.tokens);
    return;
  }
  note_words(declaration.template_parameters);
  note_words(declaration.head);
  for (const Declaration& member : declarations_in(declaration.body)) {
    const bool for_host = member.kind == UnitKind::function &&
                          !outline_.marked(member.head, {"__device__", "constexpr"}) &&
                          (member.defined || !mentions(member.tokens, "default"));
    for_host ? host_members_.push_back(member.tokens) : note_words(member.tokens);
  }
}

void DeviceCode::note_words(Tokens tokens) {
  for (const std::string_view token : tokens) {
    if (!is_identifier(token) || !words_.insert(token).second) continue;
    if (const auto macro = outline_.macros.find(token); macro != outline_.macros.end()) note_words(macro->second.body);
  }
}

void DeviceCode::add_leaves(const LeafName& leaf, std::vector<LeafName>& leaves, int depth) const {
  const bool by_value = !mentions(leaf.declaration, "*") && !mentions(leaf.declaration, "[");
  const Declaration* type = by_value && depth < 4 ? outline_.struct_named(type_in(leaf.declaration)) : nullptr;
  if (type == nullptr) leaves.push_back(leaf);
  std::vector<const Declaration*> lineage;
  for (; type != nullptr && std::ranges::count(lineage, type) == 0;
       type = outline_.struct_named({std::ranges::find(type->head, ":"), type->head.end()}))
    lineage.insert(lineage.begin(), type);
  for (const Declaration* const part : lineage) {
    for (const Declaration& member : declarations_in(part->body)) {
      if (member.kind != UnitKind::variable || mentions(member.head, "static")) continue;
      for (const std::string_view name : member.names) {
        LeafName inner = leaf;
        (inner.name += '.') += name;
        inner.member += fmt::format("{}{}", leaf.member.empty() ? "" : ".", name);
        inner.declaration = member.tokens.first(member.tokens.size() - 1);
        add_leaves(inner, leaves, depth + 1);
      }
    }
  }
}

std::vector<LeafName> DeviceCode::leaves(const std::string& kernel) const {
  std::vector<LeafName> all;
  for (int place = 0; const Tokens parameter : comma_list(kernel_.parameters, true)) {
    if (spelling(parameter) == "void") continue;
    const bool named =
        std::ranges::count_if(parameter, is_identifier) > 1 && !size_of_builtin(declared_name(parameter));
    add_leaves({named ? std::string(declared_name(parameter)) : fmt::format("parameter{}", place + 1), place, "",
                parameter, fmt::format("texeltap_parameter<decltype(&{}), {}>", kernel, place)},
               all, 0);
    ++place;
  }
  for (const Declaration& variable : outline_.declarations) {
    if (variable.kind != UnitKind::variable || std::ranges::count(kept_, &variable) == 0 ||
        !outline_.marked(variable.head, {"__constant__"}) || mentions(variable.tokens, "=") ||
        mentions(variable.tokens, "{"))
      continue;
    for (const std::string_view name : variable.names) {
      const std::string qualified = variable.scope + std::string(name);
      if (uses(name))
        add_leaves({std::string(name), -1, qualified, variable.tokens, fmt::format("decltype({})", qualified)}, all, 0);
    }
  }
  return all;
}

/// It starts with nothing but includes, which NVRTC can keep as a precompiled header.
std::string DeviceCode::prelude() const {
  std::set<std::string> headers;
  std::string rest = "#include \"kernels/sdk/standard.hpp\"\n#include \"kernels/sdk/leaves.hpp\"\n";
  for (const std::string_view directive : outline_.directives) {
    const std::string name = included_name(directive);
    if (is_toolkit_header(name)) headers.insert(name);
    if (is_vector_maths(name)) rest += "#include \"kernels/sdk/vectors.hpp\"\n";
  }
  for (const std::string_view word : words_) {
    if (outline_.declares(word) || !mentions(outline_.tokens, word)) continue;
    if (const std::string header = cub_header_of(word); !header.empty()) headers.insert(header);
    if (word == "uchar" || word == "ushort" || word == "uint")
      rest += fmt::format("using {} = unsigned {};\n", word, word.substr(1));
    if (is_among(word, known_namespaces) && word != "device" && word != "wmma" && word != "cuda")
      rest += fmt::format("namespace {} {{}}\n", word);
  }
  for (const Declaration* const declaration : kept_) {
    const Tokens tokens = declaration->tokens;
    for (std::size_t i = 3; i < tokens.size(); ++i) {
      const auto* const lender = std::ranges::find_if(borrowed_names, [&](const auto& entry) {
        return tokens[i - 3] == "std" && is_among(tokens[i], entry.second);
      });
      if (lender == borrowed_names.end()) continue;
      headers.insert(fmt::format("cuda/std/{}", lender->first));
      rest += fmt::format("namespace std {{ using ::cuda::std::{}; }}\n", tokens[i]);
    }
  }
  std::string includes;
  for (const std::string& header : headers) includes += fmt::format("#include <{}>\n", header);
  return fmt::format("{}using texeltap_after_includes = void;\n{}", includes, rest);
}

std::string DeviceCode::unit(std::string_view text, const std::vector<LeafName>& leaves) const {
  std::string code(text);
  const auto blank = [&](std::string_view part) {
    const auto first = code.begin() + (part.data() - text.data());
    std::replace_if(first, first + std::ssize(part), [](char letter) { return letter != '\n'; }, ' ');
  };
  std::vector<Tokens> dropped = host_members_;
  for (const Declaration& declaration : outline_.declarations) {
    if (std::ranges::count(kept_, &declaration) == 0) dropped.push_back(declaration.tokens);
  }
  for (const Tokens tokens : dropped) std::ranges::for_each(tokens, blank);
  for (const std::string_view directive : outline_.directives) {
    const auto surrounds = [&](Tokens tokens) {
      return tokens.front().data() < directive.data() && directive.data() < tokens.back().data();
    };
    const std::vector<std::string_view> words = directive_tokens(directive);
    if (!words.empty() && (words[0] == "include" || (words[0] == "pragma" && std::ranges::any_of(dropped, surrounds))))
      blank(directive);
  }

  std::string table;
  for (const LeafName& leaf : leaves) {
    table += leaf.member.empty()
                 ? fmt::format("{{texeltap_shape<{}>(), 0}},\n", leaf.type_expression)
                 : fmt::format("{{texeltap_shape<decltype((({0}*)0)->{1})>(), (int)__INTADDR__(&(({0}*)0)->{1})}},\n",
                               leaf.type_expression, leaf.member);
  }
  return fmt::format("{}{}\n\n{}extern \"C\" {{ __device__ texeltap_leaf texeltap_leaves[] = {{\n{}{{}}}}; }}\n",
                     prelude(), code, line_directive(1, "texeltap"), table);
}

std::vector<std::string> DeviceCode::missing_includes() const {
  std::vector<std::string> names;
  for (const std::string_view directive : outline_.directives) {
    const std::string name = included_name(directive);
    if (!name.empty() && directive.find('"') != std::string_view::npos && !is_toolkit_header(name) &&
        !is_vector_maths(name))
      names.push_back(name);
  }
  return names;
}

}  // namespace tt::rtc
