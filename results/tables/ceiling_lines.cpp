#include "results/tables/ceiling_lines.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "core/text.h"
#include "results/ceilings.h"

namespace peakbench::results {
namespace {

constexpr std::array role_order{Role::vector, Role::no_fma, Role::dual_issue,
                                Role::matrix, Role::sparse, Role::texture,
                                Role::other,  Role::sweep,  Role::memory};

bool main_scope(const Row& row) { return row.scope == "core" || row.scope == "all"; }

// Sockets and kinds of core would triple the table, so only some ceilings are broken down by them.
bool worth_a_line(const Row& row) {
  if (row.scope.starts_with("together")) return false;  // the node's totals show these
  const bool kind = row.scope.contains("-core");
  return main_scope(row) || row.id.starts_with("fma.fp64.") || row.id == "read.dram" ||
         (kind && RowId(row.id).role() == Role::vector);
}

// One core of a kind shares a line with all cores of that kind.
std::string line_scope(const Row& row) {
  if (main_scope(row)) return "";
  return row.scope.ends_with("-core") ? row.scope + "s" : row.scope;
}

std::string scope_words(const CeilingLine& line) {
  if (line.scope == "smt") return "with SMT";
  if (line.scope.starts_with("socket")) return "socket " + line.scope.substr(6);
  if (!line.scope.ends_with("-cores")) return line.scope;
  const std::string kind = upper_case(line.scope.substr(0, line.scope.find('-')));
  return counted(static_cast<std::size_t>(line.row().units), kind + "-core");
}

void keep_best_dual_issue(std::vector<const Row*>& rows) {
  const auto mixed = [](const Row* row) { return RowId(row->id).role() == Role::dual_issue; };
  std::map<std::optional<Type>, const Row*> best;
  for (const Row* row : rows) {
    if (!mixed(row)) continue;
    const Row*& leader = best[RowId(row->id).type()];
    if (leader == nullptr || row->rate > leader->rate) leader = row;
  }
  std::erase_if(rows, [&](const Row* row) {
    const RowId id(row->id);
    return mixed(row) && id.label() != RowId(best[id.type()]->id).label();
  });
}

}  // namespace

std::vector<CeilingLine> ceiling_lines(const DeviceRecord& device) {
  std::vector<const Row*> rows = ceilings(device);
  for (const Row& row : device.rows) {
    if (row.status == Status::failed && !row.library) rows.push_back(&row);
  }
  std::erase_if(rows, [](const Row* row) { return !worth_a_line(*row); });
  keep_best_dual_issue(rows);

  using Place =
      std::tuple<std::ptrdiff_t, std::optional<Type>, std::size_t, std::size_t, Regime, Operands>;
  std::map<Place, CeilingLine> placed;
  std::map<std::string, std::size_t> first_seen{{"", 0}};  // of labels and of scopes
  const auto order = [&](const std::string& words) {
    return first_seen.try_emplace(words, first_seen.size()).first->second;
  };
  for (const Row* row : rows) {
    const RowId id(row->id);
    const std::string scope = line_scope(*row);
    CeilingLine& line =
        placed[{std::ranges::find(role_order, id.role()) - role_order.begin(), id.type(),
                order(id.label()), order(scope), row->regime, row->operands}];
    line.label = id.label();
    line.scope = scope;
    const Row*& side = row->scope.ends_with("core") ? line.one : line.many;
    if (side == nullptr) side = row;
    // The scope `core` is one P-core.
    if (scope == "p-cores") {
      line.one = find_ceiling(device, line.label, row->regime, row->operands, "core");
    }
  }
  std::vector<CeilingLine> lines;
  lines.reserve(placed.size());
  for (const auto& [place, line] : placed) lines.emplace_back(line).scope = scope_words(line);
  return lines;
}

}  // namespace peakbench::results
