#include "results/pictures/html.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "core/command_line.h"
#include "core/row_id.h"
#include "core/units.h"
#include "results/pictures/claim_bars.h"
#include "results/pictures/html_blocks.h"
#include "results/pictures/html_style.h"
#include "results/pictures/roofline_svg.h"
#include "results/pictures/svg.h"
#include "results/pictures/trace_charts.h"
#include "results/roofline.h"
#include "results/run_document.h"

namespace peakbench::results {
namespace {

std::string roofline_html(const DeviceRecord& device) {
  const Roofline roofline(device);
  const std::string heading = "<h3>Roofline</h3>\n";
  if (!roofline.complete()) {
    return heading + to_html(Text{fmt::format("No roofline: {}", roofline.lack())});
  }
  return heading + fmt::format(
                       "<figure class=\"wide\">{}</figure>\n"
                       "<figure class=\"narrow\">{}</figure>\n",
                       roofline_element(device, Width::wide),
                       roofline_element(device, Width::narrow));
}

std::string load_html(const DeviceRecord& device) {
  std::string html;
  for (const Row& row : device.rows) {
    const std::vector<std::string> charts = trace_charts(device, row);
    if (charts.empty()) continue;
    html +=
        fmt::format("<h3>{} under load{}{}</h3>\n<div class=\"charts\">{}</div>\n",
                    escaped(fmt::format("{} ({})", RowId(row.id).label(), row.id)),
                    row.operands == Operands::zero ? ", on zeros" : "",
                    row.status == Status::disturbed ? ", disturbed" : "", fmt::join(charts, ""));
  }
  return html;
}

struct BlockWriter {
  std::string operator()(const auto& block) const { return to_html(block); }
  std::string operator()(const Picture& picture) const {
    if (picture.subject == Picture::Subject::roofline) return roofline_html(*picture.device);
    if (picture.subject == Picture::Subject::load) return load_html(*picture.device);
    return claim_bars(*picture.device);
  }
};

// In a check, every device's verdicts come before any picture.
std::string findings_html(const Run& run) {
  std::string html;
  std::string pictures;
  const DeviceRecord* pictured = nullptr;
  for (const auto& block : describe_findings(run).blocks) {
    const auto* picture = run.check ? std::get_if<Picture>(&block) : nullptr;
    if (picture && picture->device != pictured) {
      pictured = picture->device;
      pictures +=
          to_html(Heading{fmt::format("{}  {}, in pictures", pictured->id, pictured->name)});
    }
    (picture ? pictures : html) += std::visit(BlockWriter{}, block);
  }
  return html + pictures;
}

// What a provider needs in order to find the device and to tell how it was set up.
std::string identity(const DeviceRecord& device) {
  std::vector<std::string> facts{device.name};
  const auto add = [&](std::string_view title, const std::optional<std::string>& value) {
    if (value) facts.push_back(fmt::format("{}{}", title, *value));
  };
  add("", device.uuid);
  add("PCI id ", device.pci_id);
  add("at ", device.pci_address);
  add("driver ", device.driver);
  add("VBIOS ", device.vbios);
  if (device.memory_bytes) facts.push_back(format_bytes(*device.memory_bytes));
  if (device.ecc) facts.emplace_back(*device.ecc ? "ECC on" : "ECC off");
  if (device.mig) facts.emplace_back(*device.mig ? "MIG on" : "MIG off");
  return fmt::format("{}: {}", device.id, fmt::join(facts, ", "));
}

std::string provenance_html(const Run& run) {
  std::string html = to_html(Heading{"Reproducing this run"});
  if (!run.command.empty()) {
    html += fmt::format("<pre>{}</pre>\n", escaped(command_line(run.command)));
  }
  html += to_html(Text{fmt::format("peakbench {}{}{}", run.build.version,
                                   run.build.commit ? ", commit " + *run.build.commit : "",
                                   run.host.kernel ? ", on Linux " + *run.host.kernel : "")});
  for (const DeviceRecord& device : run.devices) html += to_html(Text{identity(device)});
  return html;
}

std::string title_words(const Run& run) {
  if (run.check) return "Claims checked on " + run.host.name;
  return (run.program ? "A program's FLOPs on " : "Peak performance of ") + run.host.name;
}

}  // namespace

std::string to_html(const Run& run) {
  const std::string title = escaped(title_words(run));
  std::string html = fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}</title>
<style>{1}</style>
</head>
<body>
<h1>{0}</h1>
)",
                                 title, html_style);
  html += to_html(Text{origin_words(run), Tone::faint});
  return html + findings_html(run) + provenance_html(run) + "</body>\n</html>\n";
}

}  // namespace peakbench::results
