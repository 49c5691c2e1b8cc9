#include "results/run_document.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/units.h"
#include "results/program/document.h"
#include "results/program/rating.h"
#include "results/roofline.h"
#include "results/roofline_tables.h"
#include "results/tables/library_tables.h"
#include "results/tables/tables.h"

namespace peakbench::results {
namespace {

void add_counted_program(Document& page, const ProgramCount& program, const DeviceRecord& device,
                         View view) {
  if (view == View::rows) add_rows(page, device);
  add_program(page, program, device);
  add_row_troubles(page, device, view);
  if (const Roofline roofline(device); !roofline.complete()) {
    if (program.bytes && !roofline.compute.empty()) {
      page.paragraph("There is no roofline: this run lacks the memory's ceiling.", Tone::caution);
    }
    return;
  }
  page.blocks.emplace_back(Picture{Picture::Subject::roofline, &device});
  add_points_table(page, device);
  if (!program.bytes) {
    page.paragraph(
        "To put the program on the roofline, give --bytes: its traffic to and from memory.");
  }
}

void add_device(Document& page, const Run& run, const DeviceRecord& device) {
  add_device_heading(page, device);
  if (const ProgramCount* program = program_on(run, device)) {
    add_counted_program(page, *program, device, run.view);
    return;
  }
  if (run.check) add_verdicts(page, device, run.view);
  const auto on_zeros = [](const Row& row) {
    return row.operands == Operands::zero && !row.library;
  };
  if (!run.check && std::ranges::any_of(device.rows, on_zeros)) {
    page.paragraph("Zeros draw less power than real data, so figures on zeros can flatter.",
                   Tone::caution);
  }
  if (run.view == View::rows) add_rows(page, device);
  if (run.view == View::ceilings && !run.check) add_ceilings(page, device);
  if (run.view == View::counts) add_counts(page, device);
  add_library_rates(page, device, run.view);
  add_count_summary(page, device);
  add_row_troubles(page, device, run.view);
  page.blocks.emplace_back(Picture{Picture::Subject::claims, &device});
  page.blocks.emplace_back(Picture{Picture::Subject::roofline, &device});
  if (!run.check || !device.points.empty()) add_roofline_tables(page, device);
  page.blocks.emplace_back(Picture{Picture::Subject::load, &device});
}

std::string hint_words(const Run& run) {
  const auto verified = [](const DeviceRecord& device) {
    return std::ranges::any_of(device.rows,
                               [](const Row& row) { return row.counted || row.uncounted; });
  };
  const bool verify = run.view != View::counts && std::ranges::none_of(run.devices, verified);
  if (run.check || run.view != View::ceilings) {
    return verify ? "--verify also holds each kernel's operations against counters." : "";
  }
  return fmt::format("More: --all for every row, --sustain 60s, {}`peakbench check` for verdicts.",
                     verify ? "--verify for counters, " : "");
}

// The verdict heads the page, which may have scrolled away by now.
std::string closing_verdict(const Check& check) {
  std::string words = fmt::format("Verdict: {}{}. ", name(check.verdict),
                                  check.verdict == Verdict::conditional ? ", which is a pass" : "");
  for (const Expectation& expectation : check.expectations) {
    if (expectation.verdict != Verdict::met) words += expectation.reason + " ";
  }
  return words + check.reason;
}

void add_footer(Document& page, const Run& run) {
  page.paragraph(origin_words(run), Tone::faint);
  if (run.program && !run.check) return;
  if (const std::string hint = hint_words(run); !hint.empty()) page.paragraph(hint, Tone::faint);
  if (run.check) page.paragraph(closing_verdict(*run.check), Tone::faint);
}

}  // namespace

std::string origin_words(const Run& run) {
  std::string origin = fmt::format("peakbench {} on {}", run.build.version, run.host.name);
  if (run.time) origin += ", " + *run.time;
  if (run.seconds) origin += ", in " + format_seconds(*run.seconds);
  return origin + ".";
}

Document describe_findings(const Run& run) {
  Document page;
  add_warnings(page, run.warnings);
  if (run.partial) {
    page.paragraph("This run is partial: it was interrupted, and holds only the finished rows.",
                   Tone::bad);
  }
  if (run.check) add_conclusion(page, *run.check);
  for (const DeviceRecord& device : run.devices) add_device(page, run, device);
  add_totals(page, run);
  return page;
}

Document describe(const Run& run) {
  Document page = describe_findings(run);
  add_footer(page, run);
  return page;
}

}  // namespace peakbench::results
