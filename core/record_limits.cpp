#include "core/record_limits.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <type_traits>

#include "core/errors.h"
#include "core/text.h"
#include "core/walk_fields.h"

namespace peakbench {
namespace {

void check_count(std::size_t count, std::size_t most, std::string_view what) {
  if (count <= most) return;
  throw BadInput(fmt::format("it has {} {}, and the limit is {}", count, what, most));
}

void check_texts(const auto&... parts) {
  const auto check = []<class T>(const T& value) {
    if constexpr (std::is_same_v<T, std::string>) {
      check_count(value.size(), max_text_bytes, "bytes in one name or text");
    }
  };
  (walk_fields(parts, check), ...);
}

// Products and quotients of such figures stay finite. The one at `open_ended` has no upper bound.
bool in_range(const auto& part, const double* open_ended) {
  bool fits = true;
  walk_fields(part, [&]<class T>(const T& value) {
    if constexpr (std::is_same_v<T, double>) {
      const double size = std::abs(value);
      fits &= size == 0 || (size >= least_figure && (size <= most_figure || &value == open_ended));
    }
  });
  return fits;
}

void check_figures(const Row& row, const DeviceRecord& device) {
  const auto refuse = [&](std::string_view problem) {
    throw BadInput(
        fmt::format("row {} of {} {}", shortened(row.id), shortened(device.id), problem));
  };
  const bool rated = row.status == Status::ok || row.status == Status::disturbed;
  if (rated && (row.rate ? *row.rate <= 0 : !row.counted)) {
    refuse(fmt::format("is {} but its rate is missing or not above zero", name(row.status)));
  }
  // A wrong result's residual is of any size.
  if (!in_range(row, row.library && row.library->residual ? &*row.library->residual : nullptr)) {
    refuse("has a figure outside 1e-30 to 1e30");
  }
  if (row.per_cycle.value_or(0) < 0) refuse("has a negative per_cycle");
  if (row.limit_per_cycle.value_or(1) <= 0) refuse("has a limit_per_cycle that is not above zero");
  if (row.counted && row.counted->declared <= 0) refuse("declares no operations");
  if (row.clock_hz.value_or(1) <= 0) refuse("has a clock_hz that is not above zero");
}

void check_figures(const Claim& claim, const DeviceRecord& device) {
  const bool positive = claim.rate.value_or(1) > 0 && claim.per_cycle.value_or(1) > 0 &&
                        claim.clock_hz.value_or(1) > 0 && claim.units != 0;
  // A user may claim any rate, if only to see a check fail.
  const bool fits = in_range(claim, claim.rate ? &*claim.rate : nullptr);
  if (positive && fits && (claim.rate || claim.per_cycle)) return;
  throw BadInput(fmt::format("the claim on {} of {} has a figure that is missing or out of range",
                             shortened(claim.label), shortened(device.id)));
}

void check_device(const DeviceRecord& device) {
  check_count(device.rows.size(), max_rows, "rows on one device");
  check_count(device.claims.size(), max_claims, "claims on one device");
  check_count(device.points.size(), max_points, "points on one device");
  for (const Row& row : device.rows) check_figures(row, device);
  for (const Claim& claim : device.claims) check_figures(claim, device);
  if (!std::ranges::all_of(device.points, &Point::plausible)) {
    throw BadInput(fmt::format("a point of {} has flops, bytes or seconds outside 1e-12 to 1e30",
                               shortened(device.id)));
  }
}

// Its names may be of any length, as C++ makes them: tables cut them.
void check_program(const ProgramCount& program, const std::vector<DeviceRecord>& devices) {
  check_count(program.tallies.size(), max_points, "tallies of one program");
  bool plausible = program.seconds != 0;
  walk_fields(program, [&]<class T>(const T& value) {
    if constexpr (std::is_same_v<T, double>) {
      plausible = plausible && (value == 0 || Point{"", value, value, value}.plausible());
    }
  });
  if (!plausible) throw BadInput("its program has a figure outside 1e-12 to 1e30");
  if (program.command.empty()) throw BadInput("its program has no command");
  if (!std::ranges::contains(devices, program.device, &DeviceRecord::id)) {
    throw BadInput(fmt::format("it lacks its program's device, {}", shortened(program.device)));
  }
}

}  // namespace

void refuse_implausible(const Run& run) {
  check_count(run.devices.size(), max_devices, "devices");
  check_count(run.totals.size(), max_rows, "totals");
  for (const Total& total : run.totals) {
    check_count(total.shares.size(), max_devices, "shares in one total");
  }
  check_texts(run.build, run.host, run.time, run.devices, run.totals);
  std::ranges::for_each(run.devices, check_device);
  if (run.program) check_program(*run.program, run.devices);
}

}  // namespace peakbench
