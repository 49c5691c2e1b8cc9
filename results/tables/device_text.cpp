// The words above and below a device's table.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "core/row_id.h"
#include "core/text.h"
#include "core/units.h"
#include "results/ceilings.h"
#include "results/tables/cells.h"
#include "results/tables/tables.h"

namespace peakbench::results {
namespace {

constexpr std::size_t max_ids_listed = 12;

using IdsByReason = std::map<std::string, std::vector<std::string>>;

IdsByReason ids_by_reason(const std::vector<const Row*>& rows, Status status) {
  IdsByReason groups;
  for (const Row* row : rows) {
    if (row->status != status) continue;
    std::vector<std::string>& ids = groups[row->reason.value_or("no reason was recorded")];
    if (ids.size() <= max_ids_listed && !std::ranges::contains(ids, row->id)) {
      ids.push_back(ids.size() < max_ids_listed ? row->id : "others");
    }
  }
  return groups;
}

// A skipped or disturbed path is no news among the ceilings if a faster one stands for it.
std::vector<const Row*> rows_that_matter(const DeviceRecord& device, View view) {
  std::vector<const Row*> rows;
  if (view == View::ceilings) rows = ceilings(device);
  std::map<std::string, bool> has_ceiling;
  for (const Row* row : rows) has_ceiling[RowId(row->id).label()] = true;
  for (const Row& row : device.rows) {
    if (row.status == Status::failed || !has_ceiling[RowId(row.id).label()]) rows.push_back(&row);
  }
  return rows;
}

}  // namespace

void add_warnings(Document& page, const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) page.paragraph("WARNING: " + warning, Tone::bad);
}

void add_device_heading(Document& page, const DeviceRecord& device) {
  std::string words = fmt::format("{}  {}", device.id, device.name);
  if (!device.is_gpu() && device.architecture) words += fmt::format(" ({})", *device.architecture);
  const int present = std::max(device.units, device.units_present.value_or(0));
  const std::string units = counted(static_cast<std::size_t>(present), unit_noun(device));
  words += ", " + units;
  if (device.sockets > 1) words += fmt::format(" in {} sockets", *device.sockets);
  if (device.virtualized == true) words += ", virtual machine";
  if (device.mig == true) words += ", MIG slice";
  if (device.power_limit_w) words += fmt::format(", {} W", format_exact(*device.power_limit_w));
  if (device.power_limit_w && device.default_power_limit_w &&
      device.power_limit_w != device.default_power_limit_w) {
    words += fmt::format(" (default {} W)", format_exact(*device.default_power_limit_w));
  }
  page.heading(words);
  if (device.units < present) {
    page.paragraph(fmt::format("{} of {} allowed: these are not the whole machine's figures.",
                               device.units, units),
                   Tone::caution);
  }
  for (const std::string& note : device.notes) page.paragraph(note);
}

void add_row_troubles(Document& page, const DeviceRecord& device, View view) {
  const std::vector<const Row*> rows = rows_that_matter(device, view);
  for (const auto& [reason, ids] : ids_by_reason(rows, Status::failed)) {
    page.paragraph(sentence(fmt::format("FAILED: {}: {}", listed(ids), reason)), Tone::bad);
  }
  std::vector<std::string> reasons;
  for (const auto& [reason, ids] : ids_by_reason(rows, Status::disturbed)) {
    reasons.push_back(sentence(reason));
  }
  if (!reasons.empty()) {
    page.paragraph(fmt::format("\"At least\" marks a disturbed row, whose peak may be higher. {}",
                               fmt::join(reasons, " ")),
                   Tone::caution);
  }
  for (const auto& [reason, ids] : ids_by_reason(rows, Status::skipped)) {
    page.paragraph(sentence(fmt::format("Skipped {}: {}", listed(ids), reason)));
  }
}

}  // namespace peakbench::results
