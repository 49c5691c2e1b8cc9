#include "core/record_json.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/errors.h"
#include "core/json_fields.h"
#include "core/os/file.h"
#include "core/text.h"

namespace peakbench {
namespace {

void check_format(const json::Input& input) {
  if (!input.contains("format")) throw BadInput("it has no \"format\" key");
  int format = 0;
  json::KeyReader(input).required("format", format);
  if (format == run_format) return;
  throw BadInput(fmt::format("it has format {}, and this peakbench reads format {}{}", format,
                             run_format, format > run_format ? ", so use a newer peakbench" : ""));
}

void check_figures(Row& row, const DeviceRecord& device) {
  const auto refuse = [&](std::string_view problem) {
    throw BadInput(
        fmt::format("row {} of {} {}", shortened(row.id), shortened(device.id), problem));
  };
  if (row.status == Status::skipped || row.status == Status::failed) {
    row.rate.reset();
  } else if (row.rate ? *row.rate <= 0 : !row.counted) {
    refuse(fmt::format("is {} but its rate is missing or not above zero", name(row.status)));
  }
  if (row.per_cycle.value_or(0) < 0) refuse("has a negative per_cycle");
  if (row.limit_per_cycle.value_or(1) <= 0) refuse("has a limit_per_cycle that is not above zero");
  if (row.counted && row.counted->declared <= 0) refuse("declares no operations");
  if (row.clock_hz.value_or(1) <= 0) refuse("has a clock_hz that is not above zero");
}

void check_figures(const Claim& claim, const DeviceRecord& device) {
  const bool positive = claim.rate.value_or(1) > 0 && claim.per_cycle.value_or(1) > 0 &&
                        claim.clock_hz.value_or(1) > 0 && claim.units != 0;
  if (positive && (claim.rate || claim.per_cycle)) return;
  throw BadInput(fmt::format("the claim on {} of {} has a figure that is missing or not above zero",
                             shortened(claim.label), shortened(device.id)));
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
  const json::Input input = json::parse(text);
  check_format(input);
  Run run;
  json::read(input, run);
  for (DeviceRecord& device : run.devices) {
    for (Row& row : device.rows) check_figures(row, device);
    for (const Claim& claim : device.claims) check_figures(claim, device);
    if (!std::ranges::all_of(device.points, &Point::plausible)) {
      throw BadInput(fmt::format("a point of {} has flops, bytes or seconds outside 1e-12 to 1e30",
                                 shortened(device.id)));
    }
  }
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
