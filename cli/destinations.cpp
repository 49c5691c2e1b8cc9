#include "cli/destinations.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cli/console.h"
#include "cli/job.h"
#include "core/errors.h"
#include "core/text.h"

namespace peakbench::cli {
namespace {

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

void warn_of_a_misleading_name(const Destination& output, const std::string& path) {
  const std::string extension = lower_case(std::filesystem::path(path).extension().string());
  if (!std::ranges::contains(split(".png .jpg .jpeg .pdf .xlsx", " "), extension)) return;
  complain(fmt::format("{} will hold {}, whatever its name. Convert it afterwards.", path,
                       upper_case(output.option.substr(2))));
}

bool on_screen(const Destination& output) {
  return output.file && output.file->is_standard_output();
}

}  // namespace

std::vector<Option> Destinations::options() {
  std::vector<Option> options;
  options.reserve(all_.size());
  for (Destination& output : all_) {
    options.push_back({output.option, "FILE", output.help, &output.path});
  }
  return options;
}

void Destinations::open(const std::vector<std::string>& inputs) {
  for (Destination& output : all_) {
    if (!output.path) continue;
    const OutputFile file(own_output_path(*output.path));
    refuse_overwriting(file, inputs);
    for (const Destination& earlier : all_) {
      if (!earlier.file || !earlier.file->collides_with(file)) continue;
      throw BadInput(fmt::format("{} and {} both write to {}. Give each its own file.",
                                 earlier.option, output.option,
                                 file.is_standard_output() ? "standard output" : file.path()));
    }
    warn_of_a_misleading_name(output, file.path());
    output.file = file;
  }
}

bool Destinations::asked_for(std::string_view option) const {
  return std::ranges::any_of(
      all_, [&](const Destination& output) { return output.path && output.option == option; });
}

bool Destinations::replaces_table() const { return std::ranges::any_of(all_, on_screen); }

bool Destinations::write(const std::function<std::string(std::string_view)>& render,
                         const results::Document& table) const {
  bool written = true;
  // Files come first, because a reader of standard output may keep us waiting.
  for (const bool screen : {false, true}) {
    for (const Destination& output : all_) {
      if (!output.file || on_screen(output) != screen) continue;
      written &= attempt([&] { output.file->write(render(output.option)); });
    }
  }
  if (!replaces_table()) written &= attempt([&] { print(table); });
  return written;
}

}  // namespace peakbench::cli
