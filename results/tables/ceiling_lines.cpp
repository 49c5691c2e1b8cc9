#include "results/tables/ceiling_lines.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "results/ceilings.h"

namespace peakbench::results {
namespace {

constexpr std::array role_order{Role::vector, Role::no_fma, Role::dual_issue,
                                Role::matrix, Role::sparse, Role::texture,
                                Role::other,  Role::sweep,  Role::memory};

bool main_scope(const Row& row) { return row.scope == "core" || row.scope == "all"; }

// Sockets and kinds of core would triple the table, so only two ceilings are broken down by them.
bool worth_a_line(const Row& row) {
  return main_scope(row) || row.id.starts_with("fma.fp64.") || row.id == "read.dram";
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
    if (row.status == Status::failed) rows.push_back(&row);
  }
  std::erase_if(rows, [](const Row* row) { return !worth_a_line(*row); });
  keep_best_dual_issue(rows);

  using Place =
      std::tuple<std::ptrdiff_t, std::optional<Type>, std::size_t, std::string, Regime, Operands>;
  std::map<Place, CeilingLine> placed;
  std::map<std::string, std::size_t> first_seen;
  for (const Row* row : rows) {
    const RowId id(row->id);
    const std::string scope = main_scope(*row) ? "" : row->scope;
    const std::size_t seen = first_seen.try_emplace(id.label(), first_seen.size()).first->second;
    CeilingLine& line = placed[{std::ranges::find(role_order, id.role()) - role_order.begin(),
                                id.type(), seen, scope, row->regime, row->operands}];
    line.label = id.label();
    line.scope = scope;
    const Row*& side = row->scope == "core" || row->scope == "e-core" ? line.one : line.many;
    if (side == nullptr) side = row;
  }
  std::vector<CeilingLine> lines;
  lines.reserve(placed.size());
  for (const auto& [place, line] : placed) lines.push_back(line);
  return lines;
}

}  // namespace peakbench::results
