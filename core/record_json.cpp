#include "core/record_json.h"

#include <fmt/format.h>

#include "core/errors.h"
#include "core/json_fields.h"
#include "core/json_reader.h"
#include "core/os/file.h"
#include "core/record_limits.h"
#include "core/text.h"

namespace peakbench {
namespace {

void check_format(json::Input input) {
  if (input["format"].error() != simdjson::SUCCESS) throw BadInput("it has no \"format\" key");
  int format = 0;
  json::KeyReader(input).required("format", format);
  if (format == run_format) return;
  throw BadInput(fmt::format("it has format {}, and this peakbench reads format {}{}", format,
                             run_format, format > run_format ? ", so use a newer peakbench" : ""));
}

}  // namespace

std::string to_json(const Run& run) {
  json::KeyWriter keys;
  keys.required("format", run_format);
  Run::fields(run, keys);
  return json::dump(keys.object);
}

Run run_from_json(std::string_view text) {
  if (trimmed(text).empty()) throw BadInput("it is empty");
  const json::Document document(text);
  check_format(document.root());
  Run run;
  json::read(document.root(), run);
  for (DeviceRecord& device : run.devices) {
    for (Row& row : device.rows) {
      if (row.status == Status::skipped || row.status == Status::failed) row.rate.reset();
    }
  }
  refuse_implausible(run);
  return run;
}

Run read_run(const std::string& path) {
  const std::string text = read_file(path, max_run_mib);
  try {
    return run_from_json(text);
  } catch (const BadInput& error) {
    throw BadInput(fmt::format("{}: cannot use this as a saved run: {}. --json FILE writes one.",
                               path, error.what()));
  }
}

}  // namespace peakbench
