#include "results/compare/scatter.h"

#include "core/row_id.h"

namespace peakbench::results {

Scatter ordinary_scatter(const Kind& kind, const RowKey& row) {
  const RowId id(row.id);
  const Role role = id.role();
  const bool streams = role == Role::memory || role == Role::sweep;
  // A library's rate also depends on the size and the method that a short search settles on.
  if (role == Role::library) return {0.10, 0.10, 0.30};
  // A host's caches, memory and link also serve whatever else runs on it, other guests included.
  if (streams && (!kind.gpu || id.path == "link")) return {0.10, 0.10, 0.30};
  // A CPU's clock follows the load on its other cores: sound Xeon guests differ by a fifth.
  if (!kind.gpu) return {0.04, 0.01, 0.30};
  if (streams) return {0.03, 0.03, 0.10};
  // Where power holds the clock down, the clock depends on the chip's leakage and temperature.
  const bool power_bound =
      role == Role::matrix || role == Role::sparse || row.regime == Regime::sustained;
  return {power_bound ? 0.04 : 0.01, 0.01, 0.10};
}

}  // namespace peakbench::results
