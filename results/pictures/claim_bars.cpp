#include "results/pictures/claim_bars.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "core/units.h"
#include "results/check/evidence.h"
#include "results/check/gap.h"
#include "results/pictures/svg.h"
#include "results/tables/cells.h"
#include "results/tables/claim_text.h"

namespace peakbench::results {
namespace {

// Each is a class of the style sheet too.
constexpr std::array<std::string_view, 3> conditions{"burst", "zeros", "sustained"};

struct Bar {
  std::size_t condition = 0;
  const Row* row = nullptr;
  double share = 0;
};

// A row whose chip has a faster path says nothing about the claim.
std::vector<Bar> bars_of(const DeviceRecord& device, const Claim& claim) {
  const Evidence evidence(device, claim);
  const std::array rows{evidence.burst, evidence.zeros, evidence.sustained};
  std::vector<Bar> bars;
  for (std::size_t condition = 0; condition < rows.size(); ++condition) {
    const Row* row = rows.at(condition);
    if (row == nullptr || row->lower_bound) continue;
    if (const auto share = share_of(claim, *row)) bars.push_back({condition, row, *share});
  }
  return bars;
}

std::string claim_html(const Claim& claim, const std::vector<Bar>& bars, double full_share) {
  std::string html = fmt::format(
      R"(<div class="claim"><div>{}{} <span class="faint">{}</span></div><div>)",
      escaped(claim.label), claim.scope == "core" ? ", one core" : "", escaped(claim_words(claim)));
  for (const Bar& bar : bars) {
    const std::string_view condition = conditions.at(bar.condition);
    const std::string figure = claim.rate
                                   ? format_number(*bar.row->rate / prefix_for(*claim.rate).factor)
                                   : per_cycle_cell(*bar.row, false).words;
    html += fmt::format(
        R"(<div class="bar" title="{0}"><div><i class="{0}" style="width:{1:.1f}%"></i>)"
        R"(<b style="left:{2:.1f}%"></b></div><span>{3}{4}</span><span>{5}</span></div>)",
        condition, 100 * bar.share / full_share, 100 / full_share,
        bar.row->status == Status::disturbed ? "≥ " : "", figure, format_share(bar.share));
  }
  return html + "</div></div>\n";
}

}  // namespace

std::string claim_bars(const DeviceRecord& device) {
  double full_share = 1;
  std::array<bool, conditions.size()> used{};
  for (const Claim& claim : device.claims) {
    for (const Bar& bar : bars_of(device, claim)) {
      full_share = std::max(full_share, bar.share);
      used.at(bar.condition) = true;
    }
  }
  if (!std::ranges::contains(used, true)) return "";
  std::string html = "<h3>Measured against claimed</h3>\n<p class=\"key faint\">";
  for (std::size_t condition = 0; condition < used.size(); ++condition) {
    if (!used.at(condition)) continue;
    html += fmt::format(R"(<span><i class="{0}"></i>{1}{0}</span> )", conditions.at(condition),
                        conditions.at(condition) == "zeros" ? "burst on " : "");
  }
  html += "<span><b></b>claim</span></p>\n";
  for (const Claim& claim : device.claims) {
    const std::vector<Bar> bars = bars_of(device, claim);
    if (!bars.empty()) html += claim_html(claim, bars, full_share);
  }
  return html;
}

}  // namespace peakbench::results
