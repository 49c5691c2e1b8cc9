#include "results/flops_document.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/row_id.h"
#include "core/text.h"
#include "core/units.h"
#include "specs/blas_calls.h"

namespace peakbench::results {
namespace {

using specs::Call;
using specs::Exact;
using specs::Routine;

std::string grouped(Exact number) {
  std::string digits = fmt::format("{}", number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

double ratio(Exact part, Exact whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

void add_calls(Document& page, const FlopsReport& report) {
  Table table{.columns = {{"call", Align::left}, {"times"}, {"FLOP"}, {"share"}}};
  for (const Call& call : report.list.calls) {
    const Exact flops = specs::count(call).flops.value * call.repeat;
    table.lines.push_back({.cells = {{specs::call_words(call)},
                                     {grouped(call.repeat)},
                                     {grouped(flops)},
                                     {format_share(ratio(flops, report.totals.flops))}}});
  }
  page.table(table);
}

// The formulas are shown for a single call, whose terms `each` holds.
void add_totals(Document& page, const Totals& totals, const specs::Counts& each, bool integers) {
  Table table{.columns = {{"", Align::left}, {"in all"}, {"one call", Align::left}}};
  const auto add = [&](const std::string& what, std::optional<Exact> value,
                       const std::optional<specs::Term>& term) {
    if (!value) return;
    table.lines.push_back({.cells = {{what}, {grouped(*value)}, {term ? term->formula : ""}}});
  };
  add("multiplications (M)", totals.multiplications, each.multiplications);
  add("additions (A)", totals.additions, each.additions);
  add(integers ? "operations" : "FLOP", totals.flops, each.flops);
  if (totals.scaling > 0) add("alpha and beta, not counted", totals.scaling, each.scaling);
  specs::Term moved = each.elements;
  if (!moved.formula.empty()) moved.formula += " elements";
  add("least bytes moved", totals.bytes, moved);
  if (totals.bytes) {
    table.lines.push_back(
        {.cells = {{"intensity, FLOP/B"}, {format_number(ratio(totals.flops, *totals.bytes))}}});
  }
  page.table(table);
  if (!totals.bytes) page.paragraph("Bytes need a type: write dgemm for gemm, or add type=bf16.");
}

void explain_forms(Document& page, const std::vector<Call>& calls) {
  const auto has_lu = [&](specs::LuForm form) {
    return std::ranges::any_of(calls, [form](const Call& call) {
      return call.routine == Routine::getrf && call.form == form;
    });
  };
  if (has_lu(specs::LuForm::magma)) {
    page.paragraph(
        "getrf is counted in MAGMA's form, with p = min(m,n) and q = max(m,n). form=dopla gives "
        "the textbook elimination, without the reciprocals.");
  }
  if (has_lu(specs::LuForm::dopla)) {
    page.paragraph(
        "getrf is counted in the dopla form, the textbook elimination, with p = min(m,n) and q = "
        "max(m,n).");
  }
  if (calls.size() > 1) return;
  const Call& call = calls.front();
  const specs::Counts counts = specs::count(call);
  if (call.routine == Routine::gemm && !call.complex) {
    page.paragraph(
        fmt::format("Rates are quoted for 2mnk. With the scaling, a call is (2k+3)mn = {}.",
                    grouped(counts.flops.value + counts.scaling->value)));
  }
  if (call.routine == Routine::gemv)
    page.paragraph("gemv's count includes the scaling by alpha and beta.");
}

Line judged_line(const FlopsReport& report, const Judgement& judgement) {
  const DeviceRecord& device = *judgement.device;
  constexpr std::array tones{Tone::good, Tone::caution, Tone::bad};
  Line line{.cells = {{device.id},
                      {std::string(name(judgement.verdict)),
                       tones.at(static_cast<std::size_t>(judgement.verdict))}},
            .remarks = {{device.name, Tone::faint}}};
  if (judgement.ceilings.empty()) {
    line.remarks.push_back({"no ceiling was measured for this type", Tone::caution});
    return line;
  }
  std::vector<std::string> labels;
  labels.reserve(judgement.ceilings.size());
  for (const Row* row : judgement.ceilings) labels.push_back(RowId(row->id).label());
  const bool firm = std::ranges::all_of(judgement.ceilings, [](const Row* row) {
    return row->status == Status::ok && !row->lower_bound;
  });
  line.cells.insert(line.cells.end(),
                    {{format_share(report.rate() / judgement.ceiling)},
                     {(firm ? "" : "at least ") +
                      format_rate(judgement.ceiling, judgement.ceilings.front()->unit)},
                     {listed(labels)}});
  if (device.units < device.units_present) {
    line.remarks.push_back({fmt::format("the ceiling is of the {} allowed, out of {}",
                                        counted(static_cast<std::size_t>(device.units), "core"),
                                        *device.units_present),
                            Tone::caution});
  }
  if (judgement.verdict == Possible::unknown) {
    line.remarks.push_back(
        {"the rate is above a figure that is only a lower bound", Tone::caution});
  }
  if (judgement.needs_tf32 && judgement.verdict == Possible::yes) {
    line.remarks.push_back(
        {"above the FP32 ceiling: possible only if the library rounded its inputs to TF32",
         Tone::caution});
  }
  return line;
}

void add_rate(Document& page, const FlopsReport& report, std::string_view unit) {
  page.heading(
      fmt::format("In {}: {}", format_seconds(*report.seconds), format_rate(report.rate(), unit)));
  Table table{.columns = {{"device", Align::left},
                          {"verdict", Align::left},
                          {"share"},
                          {"of the ceiling"},
                          {"", Align::left}}};
  for (const Judgement& judgement : report.judgements)
    table.lines.push_back(judged_line(report, judgement));
  page.table(table);
  if (!std::ranges::contains(report.judgements, Possible::no, &Judgement::verdict)) return;
  page.paragraph(
      "A rate above the highest dense ceiling is impossible. The usual causes: work skipped on "
      "zeros (time it on random data); an unsynchronised GPU timer (wait for the device before "
      "stopping it); a wrong count (check the sizes, the side and the repeats).",
      outcome(report.judgements) == ExitCode::failed ? Tone::bad : Tone::plain);
}

}  // namespace

Document describe(const FlopsReport& report) {
  const std::vector<Call>& calls = report.list.calls;
  const bool integers = std::ranges::all_of(
      calls, [](const Call& call) { return call.type && is_integer(*call.type); });
  Document page;
  if (calls.size() == 1) {
    const Call& call = calls.front();
    page.heading(specs::call_words(call) +
                 (call.repeat > 1 ? ", " + grouped(call.repeat) + " times" : ""));
  } else {
    add_calls(page, report);
  }
  add_totals(page, report.totals, calls.size() == 1 ? specs::count(calls.front()) : specs::Counts{},
             integers);
  explain_forms(page, calls);
  for (const std::string& note : report.list.notes) page.paragraph(note, Tone::caution);
  if (report.seconds) add_rate(page, report, integers ? op_unit : flop_unit);
  return page;
}

}  // namespace peakbench::results
