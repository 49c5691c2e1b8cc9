#include "results/roofline.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "core/row_id.h"
#include "core/text.h"
#include "core/units.h"
#include "results/ceilings.h"

namespace peakbench::results {
namespace {

bool covers_the_device(const Row& row, const DeviceRecord& device) {
  return row.scope == "all" || (row.scope == "core" && device.units == 1);
}

// Zeros flatter a rate and a long load lowers it, so such rows set a roof only where no other does.
void keep_better(const Row*& best, const Row& row) {
  const auto rank = [](const Row& of) {
    return std::tuple(of.operands == Operands::random, of.regime == Regime::burst, *of.rate);
  };
  if (best == nullptr || rank(row) > rank(*best)) best = &row;
}

// A CPU that cannot fuse reaches its vector peak with a multiply and an add side by side. One that
// can has no vector roof if its FMA rows failed or were left out of the run.
bool lacks_fma(const DeviceRecord& device) {
  return std::ranges::none_of(device.rows, [](const Row& row) {
    return row.status != Status::skipped &&
           (row.id.starts_with("fma") || RowId(row.id).path == "avx512");
  });
}

std::optional<RoofKind> roof_kind(const RowId& id, const DeviceRecord& device) {
  if (id.role() == Role::vector) return RoofKind::vector;
  if (id.role() == Role::matrix) return RoofKind::matrix;
  if (id.role() == Role::no_fma) return RoofKind::no_fma;
  if (id.pattern == "mul+add" && lacks_fma(device)) return RoofKind::vector;
  return std::nullopt;
}

// Integer vector roofs would crowd a picture of FLOPs, so they wait for a point that needs them.
bool wanted(RoofKind kind, Type type, const DeviceRecord& device) {
  return !is_integer(type) || kind == RoofKind::matrix ||
         std::ranges::any_of(device.points, [&](const Point& point) { return point.type == type; });
}

}  // namespace

bool Roof::at_least() const { return row->status == Status::disturbed || row->lower_bound; }

std::string Roof::label() const {
  return fmt::format("{}{}{}", RowId(row->id).label(),
                     row->regime == Regime::sustained ? ", sustained" : "",
                     row->operands == Operands::zero ? ", zeros" : "");
}

const Roof& Placement::bound() const {
  if (memory_bound()) return memory;
  return compute;
}

double Placement::attainable() const {
  return std::min(compute.rate(), intensity() * memory.rate());
}

Roofline::Roofline(const DeviceRecord& device) {
  std::map<std::pair<Type, RoofKind>, const Row*> flat;
  std::map<std::string, const Row*, std::less<>> slanted;
  for (const Row& row : device.rows) {
    if (!measured(row) || !covers_the_device(row, device)) continue;
    const RowId id(row.id);
    if (id.role() == Role::memory) keep_better(slanted[id.path], row);
    if (id.role() == Role::sweep && row.intensity > 0) sweep.push_back(&row);
    const std::optional<RoofKind> kind = roof_kind(id, device);
    if (kind && id.type() && wanted(*kind, *id.type(), device)) {
      keep_better(flat[{*id.type(), *kind}], row);
    }
  }
  for (const auto& [key, row] : flat) compute.push_back({{row}, key.second, key.first});
  std::ranges::stable_sort(compute, std::greater(), &Roof::rate);
  for (const std::string_view level : memory_levels) {
    const auto found = slanted.find(level);
    if (found != slanted.end()) memory.push_back({{found->second}, level});
  }
}

std::string_view Roofline::lack() const {
  if (memory.empty()) {
    return "no memory bandwidth was measured on the whole device. Run with --suite peak,memory "
           "and no --filter.";
  }
  return "no arithmetic ceiling was measured on the whole device. Run with --suite peak,memory "
         "and no --filter.";
}

const ComputeRoof* Roofline::find(RoofKind kind, Type type) const {
  const auto found = std::ranges::find_if(
      compute, [&](const ComputeRoof& roof) { return roof.type == type && roof.kind == kind; });
  return found == compute.end() ? nullptr : &*found;
}

std::optional<Placement> Roofline::place(const Point& point) const {
  const ComputeRoof* flat = find(point.roof, point.type);
  const auto slanted = std::ranges::find(memory, point.level, &MemoryRoof::level);
  if (flat == nullptr || slanted == memory.end()) return std::nullopt;
  return Placement{&point, *flat, *slanted};
}

// A ridge is a quotient, so a lower bound below the line makes it an upper bound.
std::string ridge_words(const ComputeRoof& compute, const MemoryRoof& memory) {
  const char* sign =
      compute.at_least() ? (memory.at_least() ? "~" : ">=") : (memory.at_least() ? "<=" : "");
  return sign + format_number(ridge(compute, memory));
}

std::string Roofline::why_unplaced(const Point& point) const {
  if (!complete()) return std::string(lack());
  std::vector<std::string> choices;
  if (!std::ranges::contains(memory, point.level, &MemoryRoof::level)) {
    for (const MemoryRoof& roof : memory) choices.push_back(fmt::format("level={}", roof.level));
    return fmt::format("there is no {} roof. Choose {}.", point.level, listed(choices, "or"));
  }
  for (const ComputeRoof& roof : compute) {
    if (roof.type == point.type) choices.push_back(fmt::format("roof={}", name(roof.kind)));
  }
  if (choices.empty()) {
    std::set<Type> types;
    for (const ComputeRoof& roof : compute) types.insert(roof.type);
    for (const Type type : types) choices.push_back(fmt::format("type={}", name(type)));
  }
  return fmt::format("there is no {} {} roof. Choose {}.", name(point.type), name(point.roof),
                     listed(choices, "or"));
}

}  // namespace peakbench::results
