// The default table.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <span>

#include "core/text.h"
#include "core/units.h"
#include "results/ceilings.h"
#include "results/tables/ceiling_lines.h"
#include "results/tables/cells.h"
#include "results/tables/claim_text.h"
#include "results/tables/tables.h"

namespace peakbench::results {
namespace {

// A gain smaller than this is the clock's drift between two rows.
constexpr double least_dual_issue_gain = 1.03;

Line start_line(const DeviceRecord& device, const CeilingLine& line, bool nested) {
  std::string words = nested ? "" : line.label;
  for (const std::string& part : {line.scope, conditions_words(line.row())}) {
    if (!part.empty()) words += words.empty() ? part : ", " + part;
  }
  Line started{.cells = {{words}}, .nested = nested};
  if (const auto remark = sustained_remark(device, line.row())) started.remarks.push_back(*remark);
  return started;
}

// "cuda" tells nothing, and neither does a memory level that the label already names.
std::string path_words(const CeilingLine& line) {
  const std::string path = RowId(line.row().id).path;
  if (path == "cuda" || line.role() == Role::memory) return "";
  const std::string alone = line.one != nullptr ? RowId(line.one->id).path : path;
  return alone == path ? path : alone + "/" + path;
}

std::vector<Column> columns_of(const DeviceRecord& device, bool side_by_side, bool bytes) {
  std::vector<Column> columns{{"", Align::left}, {"path", Align::left}, {"FLOP/B"}};
  const std::string all = side_by_side ? fmt::format("all {} cores", device.units) : "";
  const std::string one = side_by_side ? "one core" : "";
  const std::string per_cycle = side_by_side ? (bytes ? "B/cycle" : "per cycle")
                                             : fmt::format("per {} per cycle", unit_noun(device));
  columns.insert(columns.end(), {{.heading = "measured", .group = one},
                                 {.heading = per_cycle, .group = one},
                                 {.heading = "clock", .group = one, .spare = side_by_side}});
  if (side_by_side) {
    columns.insert(columns.end(), {{.heading = "measured", .group = all},
                                   {.heading = "per core", .group = all, .spare = true},
                                   {.heading = "clock", .group = all}});
  }
  columns.insert(columns.end(), {{"counted", Align::left}, {"vendor claim"}, {""}});
  return columns;
}

void add_figures(Line& line, const Row* row, bool with_limit) {
  if (row == nullptr) {
    line.cells.resize(line.cells.size() + 3);
    return;
  }
  const bool dram = RowId(row->id).path == "dram";  // whose rate the cores' clock does not set
  line.cells.insert(line.cells.end(),
                    {rate_cell(*row), dram ? Text{} : per_cycle_cell(*row, with_limit),
                     dram ? Text{} : clock_cell(*row)});
}

Table table_of(const DeviceRecord& device, std::span<const CeilingLine> lines, bool side_by_side) {
  const bool bytes = !lines.empty() && lines.front().role() == Role::memory;
  Table table{.columns = columns_of(device, side_by_side, bytes)};
  const CeilingLine* head = nullptr;
  for (const CeilingLine& ceiling : lines) {
    const bool nested = head != nullptr && head->label == ceiling.label;
    if (!nested) head = &ceiling;
    Line& line = table.lines.emplace_back(start_line(device, ceiling, nested));
    const std::string path = path_words(ceiling);
    const std::optional<double> intensity = ceiling.row().intensity;
    line.cells.push_back({nested && path == path_words(*head) ? "" : path});
    line.cells.push_back({intensity ? format_exact(*intensity, 3) : ""});
    if (side_by_side) add_figures(line, ceiling.one, true);
    add_figures(line, side_by_side ? ceiling.many : &ceiling.row(), !side_by_side);
    line.cells.push_back(counted_cell(ceiling.row()));
    line.cells.append_range(claim_cells(device, ceiling.row(), !nested));
  }
  return table;
}

// A mix's rate is no FMA ceiling, and whether it beats one is a finding.
void explain_dual_issue(Document& page, const DeviceRecord& device,
                        const std::vector<CeilingLine>& lines) {
  std::map<std::string, std::vector<std::string>> mixes_by_gain;
  for (const CeilingLine& line : lines) {
    const Row& mix = line.one != nullptr ? *line.one : *line.many;
    const std::optional<Type> type = RowId(mix.id).type();
    if (line.role() != Role::dual_issue || mix.status != Status::ok || !type) continue;
    const Row* fma =
        find_ceiling(device, upper_case(name(*type)) + " FMA", mix.regime, mix.operands, mix.scope);
    if (fma == nullptr || fma->status != Status::ok || !fma->per_cycle || !mix.per_cycle) continue;
    const double gain = *mix.per_cycle / *fma->per_cycle;
    const std::string words = gain < least_dual_issue_gain
                                  ? "adds nothing to FMA alone"
                                  : fmt::format("gives {} times FMA alone", format_exact(gain, 2));
    mixes_by_gain[words].push_back(line.label);
  }
  for (const auto& [gain, mixes] : mixes_by_gain) {
    page.paragraph(fmt::format("The best dual issue ({}) {}.", listed(mixes), gain));
  }
}

void explain_notes(Document& page, const std::vector<CeilingLine>& lines) {
  std::map<std::string, std::vector<std::string>> labels_by_note;
  for (const CeilingLine& line : lines) {
    const Row& row = line.row();
    if (!row.lower_bound || row.regime != Regime::burst) continue;
    labels_by_note[row.note.value_or("the chip has a faster path that is not implemented")]
        .push_back(line.label);
  }
  for (const auto& [note, labels] : labels_by_note) {
    page.paragraph(sentence(fmt::format("Lower bounds ({}): {}", fmt::join(labels, "; "), note)),
                   Tone::caution);
  }
}

}  // namespace

void add_ceilings(Document& page, const DeviceRecord& device) {
  std::vector<CeilingLine> lines = ceiling_lines(device);
  // The sweep's column of intensities would crowd out the claims, so it has a table of its own.
  const auto sweep = std::ranges::stable_partition(
      lines, [](const CeilingLine& line) { return line.role() != Role::sweep; });
  const bool side_by_side = device.units > 1 && std::ranges::any_of(lines, &CeilingLine::one);
  // Side by side there is no room for both the paths and the memory rows' long names.
  const auto memory = side_by_side ? std::ranges::find(lines.begin(), sweep.begin(), Role::memory,
                                                       &CeilingLine::role)
                                   : sweep.begin();
  page.table(table_of(device, {lines.begin(), memory}, side_by_side));
  page.table(table_of(device, {memory, sweep.begin()}, side_by_side));
  page.table(table_of(device, {sweep.begin(), sweep.end()}, side_by_side));
  explain_gaps(page, device);
  std::vector<Claim> shown = device.claims;
  std::erase_if(shown, [&](const Claim& claim) {
    return !std::ranges::contains(lines, claim.label, &CeilingLine::label);
  });
  explain_derived(page, shown);
  explain_dual_issue(page, device, lines);
  explain_notes(page, lines);
}

}  // namespace peakbench::results
