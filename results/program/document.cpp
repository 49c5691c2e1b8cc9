#include "results/program/document.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "core/command_line.h"
#include "core/row_id.h"
#include "core/text.h"
#include "core/units.h"
#include "results/program/rating.h"
#include "results/program/words.h"
#include "results/tables/cells.h"

namespace peakbench::results {
namespace {

constexpr std::size_t functions_shown = 8;
constexpr double least_share_shown = 0.001;
constexpr double one_busy_core = 1.1;
constexpr double waiting_core = 0.75;
constexpr double short_run_seconds = 0.1;

// Of tallies that are all FLOPs, or all of one integer type.
Line work_line(const std::string& label, const std::vector<Tally>& tallies, double all_flops) {
  double operations = 0;
  std::optional<double> fused = 0;
  for (const Tally& tally : tallies) {
    operations += tally.operations;
    fused = fused && tally.in_fmas ? std::optional(*fused + *tally.in_fmas) : std::nullopt;
  }
  const bool integers = is_integer(tallies.front().type);
  return {.cells = {{label},
                    {amount_words(operations, integers ? "OP" : "FLOP")},
                    {integers ? "" : share_words(operations / all_flops)},
                    {fused ? share_words(*fused / operations) : ""}}};
}

Table work_table(const ProgramCount& program) {
  std::map<std::pair<Type, std::optional<Type>>, std::vector<Tally>> by_type;
  std::vector<Tally> floats;
  for (const Tally& tally : program.tallies) {
    if (tally.operations == 0) continue;
    by_type[{tally.type, tally.or_type}].push_back(tally);
    if (!is_integer(tally.type)) floats.push_back(tally);
  }
  const double total = program.flops.total;
  Table table{.columns = {{"type and path", Align::left}, {"work"}, {"share"}, {"by FMAs"}}};
  for (const auto& [type, tallies] : by_type) {
    const Tally& first = tallies.front();
    const bool one_path = tallies.size() == 1 && first.path;
    const std::string path = one_path ? ", " + path_words(*first.path) : "";
    table.lines.push_back(work_line(type_words(first) + path, tallies, total));
    for (const Tally& tally : tallies) {
      if (!tally.path || one_path) continue;
      table.lines.push_back(work_line(path_words(*tally.path), {tally}, total));
      table.lines.back().nested = true;
    }
  }
  if (by_type.size() > 1 && !floats.empty()) {
    table.lines.push_back(work_line("all FLOPs", floats, total));
  }
  return table;
}

Line function_line(const Function& function, double all_flops) {
  // Kernels have more figures beside them. A cut name goes on below, as templates differ late.
  const std::string name = brief_name(function.name, function.launches ? 40 : 48);
  const std::string longer = brief_name(function.name, terminal_columns - 8);
  const std::string file = std::filesystem::path(function.object.value_or("")).filename();
  const bool timed = function.seconds > 0;
  Line line{.cells = {{name},
                      {amount_words(function.flops)},
                      {share_words(function.flops / all_flops)},
                      {function.launches ? fmt::format("{:.0f}", *function.launches) : ""},
                      {timed ? time_words(*function.seconds) : ""},
                      {timed && function.flops > 0
                           ? format_rate(function.flops / *function.seconds, flop_unit)
                           : ""},
                      {shortened(printable(file), 20)}}};
  if (name.ends_with("...") && longer != name) line.remarks.push_back({longer, Tone::faint});
  return line;
}

Table function_table(const ProgramCount& program, const DeviceRecord& device) {
  Table table{.columns = {{device.is_gpu() ? "kernel" : "function", Align::left},
                          {"work"},
                          {"share"},
                          {"launches"},
                          {"time"},
                          {"rate"},
                          {.heading = "in", .align = Align::left, .spare = true}}};
  const double total = program.flops.total;
  for (const Function& function : program.functions) {
    // A kernel can do few of the FLOPs and still take much of the time.
    const bool matters =
        function.flops >= least_share_shown * total ||
        function.seconds.value_or(0) > least_share_shown * program.kernel_seconds.value_or(0);
    if (total > 0 && matters && table.lines.size() < functions_shown) {
      table.lines.push_back(function_line(function, total));
    }
  }
  return table;
}

std::string extent_words(const DeviceRecord& device) {
  const std::string units = counted(static_cast<std::size_t>(device.units), unit_noun(device));
  if (device.units < device.units_present) return fmt::format("the {} allowed", units);
  return device.units == 1 ? units : "all " + units;
}

void add_share(Line& line, double rate, const std::string& unit, const MixedCeiling& ceiling,
               const std::string& extent) {
  const Tone tone = ceiling.at_least ? Tone::caution : Tone::plain;
  line.cells.insert(
      line.cells.end(),
      {{(ceiling.at_least ? "at most " : "") + share_words(rate / ceiling.rate), tone},
       {(ceiling.at_least ? "at least " : "") + format_rate(ceiling.rate, unit), tone},
       {extent}});
}

Table rate_table(const ProgramCount& program, const DeviceRecord& device) {
  const RatedWork work(program);
  const std::string unit = work.unit + "/s";
  const std::optional<MixedCeiling> whole = ceiling_of(program, device);
  Table table{.columns = {{"over", Align::left},
                          {"time"},
                          {"rate"},
                          {"share"},
                          {"of the ceiling"},
                          {"on", Align::left}}};
  const auto add = [&](const char* label, double seconds) {
    const double rate = work.operations / seconds;
    Line& line = table.lines.emplace_back(
        Line{.cells = {{label}, {time_words(seconds)}, {format_rate(rate, unit)}}});
    if (whole) add_share(line, rate, unit, *whole, extent_words(device));
  };
  if (program.kernel_seconds > 0) add("kernel time", *program.kernel_seconds);
  if (!program.seconds) return table;
  add(program.time_given ? "given time" : "wall time", *program.seconds);
  const std::optional<MixedCeiling> core = one_core_ceiling_of(program, device);
  const double rate = work.operations / *program.seconds;
  const bool may_be_serial = program.cpu_seconds
                                 ? *program.cpu_seconds <= one_busy_core * *program.seconds
                                 : core && rate <= core->rate;
  if (core && may_be_serial) {
    add_share(table.lines.emplace_back(Line{.cells = {{}, {}, {}}}), rate, unit, *core, "one core");
  }
  return table;
}

void explain_ceiling(Document& page, const ProgramCount& program, const DeviceRecord& device) {
  const std::optional<MixedCeiling> ceiling = ceiling_of(program, device);
  if (!ceiling) {
    page.paragraph("There is no share: this run lacks the ceiling for some of the work.",
                   Tone::caution);
    return;
  }
  std::vector<std::string> parts;
  parts.reserve(ceiling->rows.size());
  for (const Row& row : ceiling->rows) {
    parts.push_back(fmt::format("{} ({})", RowId(row.id).label(), rate_cell(row).words));
  }
  page.paragraph(parts.size() == 1
                     ? fmt::format("The ceiling is {}.", RowId(ceiling->rows.front().id).label())
                     : fmt::format("The ceiling has each kind of work done in turn at its own "
                                   "peak: {}.",
                                   listed(parts)));
  if (is_impossible(program, device)) {
    page.paragraph(program.time_given
                       ? "IMPOSSIBLE: the rate is above the ceiling. Check --time, which must "
                         "cover all of the program's work."
                       : "IMPOSSIBLE: the rate is above the ceiling. The timed and the counted run "
                         "did different work, or the ceiling is of fewer cores than it used.",
                   Tone::bad);
  }
}

void explain_runs(Document& page, const ProgramCount& program, const DeviceRecord& device) {
  std::string words = fmt::format("Counted by {}", program.source);
  if (program.counter) words += fmt::format(" ({})", *program.counter);
  if (program.launches) {
    words +=
        fmt::format(" in {:.0f} launch{}", *program.launches, program.launches == 1 ? "" : "es");
  }
  const bool timed = program.seconds && !program.time_given && RatedWork(program).operations > 0;
  page.paragraph(sentence(words + (timed ? ", and timed in a run of its own" : "")));
  if (timed && *program.seconds < short_run_seconds) {
    page.paragraph("In so short a run, starting the process is much of the time.");
  } else if (timed && program.cpu_seconds && !device.is_gpu()) {
    const double cores = *program.cpu_seconds / *program.seconds;
    page.paragraph(
        fmt::format("It kept {:.1f} cores busy{}.", cores,
                    cores < waiting_core ? ": it waited, for I/O or for a free CPU" : ""));
  }
  for (const std::string& note : program.notes) page.paragraph(note);
}

}  // namespace

void add_program(Document& page, const ProgramCount& program, const DeviceRecord& device) {
  const RatedWork work(program);
  const std::string lead = fmt::format("{}{} by ", program.uncounted.empty() ? "" : "At least ",
                                       amount_words(work.operations, work.unit));
  page.heading(lead + shortened(printable(command_line(program.command)),
                                terminal_columns - lead.size() - 3));
  for (const std::string& gap : program.uncounted) {
    page.paragraph("Uncounted: " + gap, Tone::caution);
  }
  if (work.operations > 0) {
    page.table(work_table(program));
    page.table(function_table(program, device));
    page.table(rate_table(program, device));
    explain_ceiling(page, program, device);
  } else {
    page.paragraph(
        fmt::format("No floating-point work was counted on {}, so there is no rate.", device.id));
  }
  explain_runs(page, program, device);
}

}  // namespace peakbench::results
