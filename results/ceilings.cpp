#include "results/ceilings.h"

#include <cstddef>
#include <map>
#include <tuple>

#include "core/row_id.h"

namespace peakbench::results {
namespace {

bool can_be_ceiling(const Row& row) {
  return measured(row) && RowId(row.id).role() != Role::library;
}

}  // namespace

bool measured(const Row& row) {
  return row.rate && (row.status == Status::ok || row.status == Status::disturbed);
}

std::vector<const Row*> ceilings(const DeviceRecord& device) {
  std::vector<const Row*> fastest;
  std::map<std::tuple<std::string, std::string, Regime, Operands>, std::size_t> places;
  for (const Row& row : device.rows) {
    if (!can_be_ceiling(row)) continue;
    const auto [place, first] = places.try_emplace(
        {RowId(row.id).label(), row.scope, row.regime, row.operands}, fastest.size());
    if (first) fastest.push_back(&row);
    if (row.rate > fastest[place->second]->rate) fastest[place->second] = &row;
  }
  return fastest;
}

const Row* find_ceiling(const DeviceRecord& device, const std::string& label, Regime regime,
                        Operands operands, const std::string& scope) {
  const Row* fastest = nullptr;
  for (const Row& row : device.rows) {
    // The label comes last, because it costs the most.
    if (row.regime == regime && row.operands == operands && row.scope == scope &&
        (fastest == nullptr || row.rate > fastest->rate) && can_be_ceiling(row) &&
        RowId(row.id).label() == label) {
      fastest = &row;
    }
  }
  return fastest;
}

}  // namespace peakbench::results
