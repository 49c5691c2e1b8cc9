#include "results/compare/words.h"

#include <fmt/format.h>

#include <cmath>
#include <cstddef>

#include "core/text.h"
#include "core/units.h"

namespace peakbench::results {

std::string kind_words(const Kind& kind) {
  std::string words = kind.name;
  if (!kind.gpu && kind.architecture) words += fmt::format(" ({})", *kind.architecture);
  return fmt::format("{}, {}{}", words,
                     counted(static_cast<std::size_t>(kind.units), kind.gpu ? "SM" : "core"),
                     kind.mig ? ", MIG" : "");
}

std::string member_words(const Member& member) {
  return fmt::format("{} {}{}, in {}{}", member.host, member.device,
                     member.uuid ? ", " + *member.uuid : "", member.file,
                     member.partial ? " (interrupted)" : "");
}

std::string row_words(std::string title, const RowKey& row) {
  if (row.scope != "all") title += ", " + (row.scope == "core" ? "1 core" : row.scope);
  if (row.regime == Regime::sustained) title += ", sustained";
  if (row.operands == Operands::zero) title += ", zeros";
  return title;
}

std::string change_words(std::optional<double> share) {
  if (!share) return "";
  return std::abs(*share) < 0.0005 ? "0.0%" : fmt::format("{:+.1f}%", 100 * *share);
}

std::string finding_words(const Finding& finding) {
  if (!finding.row) return sentence(finding.reason.value_or(""));
  const std::string row = row_words(finding.row->id, *finding.row);
  if (finding.reason) return fmt::format("{} failed: {}", row, *finding.reason);
  std::string words = fmt::format(
      "{}: {} against {}, {}", row, format_rate(*finding.rate, finding.row->unit),
      format_rate(*finding.reference, finding.row->unit), change_words(finding.shift.rate));
  if (finding.shift.clock && finding.shift.per_cycle) {
    words +=
        fmt::format(" (clock {}, per cycle {}{})", change_words(finding.shift.clock),
                    change_words(finding.shift.per_cycle),
                    finding.shift.busy ? ", time busy " + change_words(finding.shift.busy) : "");
  }
  return words;
}

std::string conclusion_words(const Comparison& comparison) {
  const std::size_t outliers = comparison.count(Standing::outlier);
  const std::size_t compared = comparison.count(Standing::compared);
  const std::size_t unmeasured = comparison.count(Standing::unmeasured);
  const std::size_t alone = comparison.count(Standing::alone);
  std::string words;
  if (outliers > 0) {
    words = fmt::format("{} among {}.", counted(outliers, "outlier"),
                        counted(outliers + compared + unmeasured + alone, "device"));
  } else if (compared == 0 && unmeasured > 0) {
    words = "Nothing was compared: no two like devices have enough undisturbed rows in common.";
  } else if (compared == 0) {
    words = "Nothing was compared: no two like devices have an undisturbed row in common.";
  } else if (comparison.side_by_side) {
    words = fmt::format("Compared {}, side by side.", counted(compared, "device"));
  } else {
    words = fmt::format("No outliers among the {} compared.", counted(compared, "device"));
  }
  if (alone > 0 && compared > 0) words += fmt::format(" {} had no peer.", counted(alone, "device"));
  if (unmeasured > 0)
    words += fmt::format(" {} could not be judged.", counted(unmeasured, "device"));
  if (!comparison.damaged.empty()) {
    words += fmt::format(" {} could not be used, so this is not the whole picture.",
                         counted(comparison.damaged.size(), "input"));
  }
  return words;
}

}  // namespace peakbench::results
