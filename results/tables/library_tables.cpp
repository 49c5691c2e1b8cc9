#include "results/tables/library_tables.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/add_once.h"
#include "core/row_id.h"
#include "core/text.h"
#include "core/units.h"
#include "results/ceilings.h"
#include "results/tables/cells.h"

namespace peakbench::results {
namespace {

// Two rates closer than this can change places from one run to the next.
constexpr double least_lead = 1.03;

using Rows = std::vector<const Row*>;

class LibraryTables {
 public:
  LibraryTables(const DeviceRecord& device, View view) : device_(device), view_(view) {
    for (const Row& row : device.rows) {
      if (row.library && (row.status != Status::skipped || row.library->nominal_rate))
        rows_.push_back(&row);
    }
  }

  void add_to(Document& page) const {
    if (rows_.empty()) return;
    name_libraries(page);
    Table single{.columns = {{"", Align::left},
                             {"shape", Align::left},
                             {"attained"},
                             {"of gemm"},
                             {"of ceiling"},
                             {.heading = "residual", .align = Align::left, .spare = true}}};
    Table paired{.columns = {{"", Align::left}}};
    for (const char* group : {"library", "recast on gemm"}) {
      for (const char* heading : {"attained", "gemm", "ceiling"}) {
        paired.columns.push_back({.heading = heading, .group = group});
      }
    }
    paired.columns.push_back({"faster", Align::left});
    Table zeros{
        .columns = {
            {"mostly zeros", Align::left}, {"shape", Align::left}, {"nominal"}, {"", Align::left}}};
    for (const Row* row : rows_) {
      if (row->operands == Operands::zero) {
        zeros.lines.push_back(zeros_line(*row));
      } else if (const Row* recast = find(row->id + ".recast", row->regime)) {
        paired.lines.push_back(paired_line(*row, *recast));
      } else if (!row->id.ends_with(".recast") ||
                 find(row->id.substr(0, row->id.rfind('.')), row->regime) == nullptr) {
        single.lines.push_back(single_line(*row));
      }
    }
    for (const Table* table : {&single, &paired, &zeros}) page.table(*table);
    if (!paired.lines.empty()) {
      page.paragraph(
          "Where the recasting is faster, the library leaves speed unused in that routine.",
          Tone::faint);
    }
    if (!zeros.lines.empty()) {
      page.paragraph(
          "A nominal rate counts work on zeros, done or not, and is never an attained one.",
          Tone::faint);
    }
  }

 private:
  void name_libraries(Document& page) const {
    std::vector<std::string> libraries;
    for (const Row* row : rows_) {
      std::string words = row->library->name;
      if (const auto threads = row->library->threads) {
        words += ", on " + counted(static_cast<std::size_t>(*threads), "thread");
      } else if (!device_.is_gpu()) {
        words += ", which does not report its threads (the reference BLAS has one)";
      }
      add_once(libraries, words);
    }
    page.paragraph(fmt::format("Attained by {}:", listed(libraries)));
  }

  [[nodiscard]] const Row* find(const std::string& id, Regime regime) const {
    const auto found = std::ranges::find_if(
        rows_, [&](const Row* row) { return row->id == id && row->regime == regime; });
    return found == rows_.end() ? nullptr : *found;
  }

  // The libraries sum in FP32 or wider, so a tensor row that sums in FP16 is not their ceiling.
  [[nodiscard]] const Row* ceiling_of(const RowId& id) const {
    const Row* highest = nullptr;
    for (const Row* row : ceilings(device_)) {
      const RowId other(row->id);
      const bool dense =
          other.role() == Role::vector || (other.role() == Role::matrix && other.variant.empty());
      if (!dense || other.type_name != id.type_name || row->scope != "all") continue;
      if (highest == nullptr || row->rate > highest->rate) highest = row;
    }
    return highest;
  }

  static Text share(const Row& row, const Row* whole) {
    if (whole == nullptr || whole == &row || !measured(row) || !measured(*whole)) return {};
    return {format_share(*row.rate / *whole->rate)};
  }

  void add_rates(Line& line, const Row& row) const {
    const RowId id(row.id);
    const Row* gemm = find(fmt::format("gemm.{}.{}", id.type_name, id.path), row.regime);
    line.cells.insert(line.cells.end(),
                      {rate_cell(row), share(row, gemm), share(row, ceiling_of(id))});
  }

  static std::string residual_words(const Row& row) {
    return row.library->residual ? fmt::format("{:.2g}", *row.library->residual) : "";
  }

  // The shape tells a rectangular row from a square one, and every routine is on the left.
  static Line start_line(const Row& row, std::string_view suffix) {
    const std::string label = RowId(row.id).label();
    std::vector<std::string> sizes;
    for (const std::string& word : split(row.library->shape, " ")) {
      if (!word.starts_with("side")) sizes.push_back(word.substr(word.find('=') + 1));
    }
    Line line{.cells = {{label.substr(0, label.find(',')) + std::string(suffix)},
                        {fmt::format("{}", fmt::join(sizes, "x"))}}};
    if (row.regime == Regime::sustained) line.cells[0].words += " " + conditions_words(row);
    return line;
  }

  [[nodiscard]] Line single_line(const Row& row) const {
    Line line = start_line(row, row.id.ends_with(".nopivot")  ? ", no pivoting"
                                : row.id.ends_with(".recast") ? ", recast"
                                                              : "");
    add_rates(line, row);
    if (RowId(row.id).pattern != "linpack") {
      line.cells.push_back({residual_words(row)});
    } else if (measured(row)) {
      line.remarks.push_back({fmt::format("passes HPL's test: the scaled residual is {}, below 16",
                                          residual_words(row)),
                              Tone::faint});
    }
    if (row.note) line.remarks.push_back({*row.note, Tone::faint});
    if (const auto remark = sustained_remark(device_, row)) line.remarks.push_back(*remark);
    return line;
  }

  [[nodiscard]] Line paired_line(const Row& library, const Row& recast) const {
    // The shape joins the name, which a table that is cut in two repeats.
    const Line start = start_line(library, "");
    Line line{
        .cells = {{fmt::format("{:<11}{}", start.cells[0].words + " ", start.cells[1].words)}}};
    add_rates(line, library);
    add_rates(line, recast);
    if (!measured(library) || !measured(recast)) return line;
    const double gain = *recast.rate / *library.rate;
    Text winner{"neither"};
    if (gain > least_lead) winner = {fmt::format("recast {:.2f}x", gain), Tone::caution};
    if (gain < 1 / least_lead) winner = {fmt::format("library {:.2f}x", 1 / gain)};
    // A disturbed loser might have won.
    if ((gain > 1 ? library : recast).status != Status::ok) winner = {"unclear"};
    line.cells.push_back(winner);
    if (view_ == View::rows) {
      line.remarks.push_back({fmt::format("{}; residuals {} and {}", recast.note.value_or("recast"),
                                          residual_words(library), residual_words(recast)),
                              Tone::faint});
    }
    return line;
  }

  static Line zeros_line(const Row& row) {
    Line line = start_line(row, "");
    const std::optional<double> nominal = row.library->nominal_rate;
    const bool flagged = nominal && row.status == Status::skipped;
    line.cells.push_back(flagged ? Text{format_rate(*nominal, row.unit), Tone::caution}
                                 : rate_cell(row));
    const std::string note = row.note.value_or("");
    const std::string gain =
        note.substr(note.rfind(", ") == std::string::npos ? 0 : note.rfind(", ") + 2);
    line.cells.push_back(flagged ? Text{"SKIPS ZEROS: " + gain, Tone::caution} : Text{gain});
    return line;
  }

  const DeviceRecord& device_;
  View view_;
  Rows rows_;
};

}  // namespace

void add_library_rates(Document& page, const DeviceRecord& device, View view) {
  LibraryTables(device, view).add_to(page);
}

}  // namespace peakbench::results
