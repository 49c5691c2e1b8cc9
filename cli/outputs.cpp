#include "cli/outputs.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "cli/console.h"
#include "core/os/interrupt.h"
#include "core/record_json.h"
#include "results/csv.h"
#include "results/pictures/html.h"
#include "results/pictures/roofline_svg.h"
#include "results/run_document.h"

namespace peakbench::cli {
namespace {

struct Format {
  const char* option;
  const char* help;
  std::string (*render)(const Run&);
};

std::string to_markdown(const Run& run) { return results::to_markdown(results::describe(run)); }

constexpr std::array formats{
    Format{"--json", "Save the run; a FILE of - is standard output", to_json},
    Format{"--csv", "Write every row as CSV", results::to_csv},
    Format{"--markdown", "Write the table as Markdown", to_markdown},
    Format{"--html", "Write one self-contained page, with pictures", results::to_html},
    Format{"--svg", "Draw each device's roofline", results::to_svg},
};

std::vector<Destination> destinations() {
  std::vector<Destination> all;
  all.reserve(formats.size());
  for (const Format& format : formats) all.push_back({format.option, format.help});
  return all;
}

}  // namespace

Outputs::Outputs() : destinations_(destinations()) {}

std::vector<Option> Outputs::options() { return destinations_.options(); }

void Outputs::open(const std::vector<std::string>& inputs) { destinations_.open(inputs); }

void Outputs::expect(const Run& run) const {
  if (asked_for("--svg")) results::require_roofline(run);
}

ExitCode Outputs::deliver(const Run& run) const {
  const auto render = [&](std::string_view option) {
    return std::ranges::find(formats, option, &Format::option)->render(run);
  };
  const bool written = destinations_.write(render, results::describe(run));
  if (destinations_.replaces_table()) {
    for (const std::string& warning : run.warnings) complain("WARNING: " + warning);
    if (run.partial) complain("this run is partial: it holds only the rows before an interrupt.");
  }
  if ((run.partial || !written) && interrupted()) return ExitCode::interrupted;
  return written ? results::outcome(run) : ExitCode::bad_input;
}

}  // namespace peakbench::cli
