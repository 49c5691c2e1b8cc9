#include "cli/outputs.h"

#include <fmt/format.h>

#include <array>
#include <filesystem>

#include "cli/console.h"
#include "core/errors.h"
#include "core/os/interrupt.h"
#include "core/record_json.h"
#include "results/csv.h"
#include "results/run_document.h"

namespace peakbench::cli {
namespace {

std::string to_markdown(const Run& run) { return results::to_markdown(results::describe(run)); }

constexpr std::array formats{
    Format{"--json", "Save the run; a FILE of - is standard output", to_json},
    Format{"--csv", "Write every row as CSV", results::to_csv},
    Format{"--markdown", "Write the table as Markdown", to_markdown},
};

bool attempt(const std::function<void()>& write) {
  try {
    write();
    return true;
  } catch (const BadInput& error) {
    complain(error.what());
    return false;
  }
}

void refuse_overwriting(const OutputFile& file, const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    std::error_code absent;
    if (file.is_standard_output() || !std::filesystem::equivalent(input, file.path(), absent)) {
      continue;
    }
    throw BadInput(fmt::format("{} is both input and output. Choose another path.", file.path()));
  }
}

}  // namespace

Outputs::Outputs() {
  for (const Format& format : formats) outputs_.push_back({format});
}

std::vector<Option> Outputs::options() {
  std::vector<Option> options;
  options.reserve(outputs_.size());
  for (Output& output : outputs_) {
    options.push_back({output.format.option, "FILE", output.format.help, &output.path});
  }
  return options;
}

void Outputs::open(const std::vector<std::string>& inputs) {
  for (Output& output : outputs_) {
    if (!output.path) continue;
    const OutputFile file(*output.path);
    refuse_overwriting(file, inputs);
    for (const Output& earlier : outputs_) {
      if (!earlier.file || !earlier.file->collides_with(file)) continue;
      throw BadInput(fmt::format("{} and {} both write to {}. Give each its own file.",
                                 earlier.format.option, output.format.option,
                                 file.is_standard_output() ? "standard output" : file.path()));
    }
    output.file = file;
  }
}

ExitCode Outputs::deliver(const Run& run) const {
  bool written = true;
  const Output* on_screen = nullptr;
  const auto write = [&](const Output& output) {
    written &= attempt([&] { output.file->write(output.format.render(run)); });
  };
  // Files come first, because a reader of standard output may keep us waiting.
  for (const Output& output : outputs_) {
    if (!output.file) continue;
    if (output.file->is_standard_output()) {
      on_screen = &output;
    } else {
      write(output);
    }
  }
  if (on_screen != nullptr) {
    write(*on_screen);
    for (const std::string& warning : run.warnings) complain("WARNING: " + warning);
  } else {
    written &= attempt([&] { print(results::describe(run)); });
  }
  if (run.partial && interrupted()) return ExitCode::interrupted;
  return written ? results::outcome(run) : ExitCode::bad_input;
}

}  // namespace peakbench::cli
