#include "results/program/rating.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "core/row_id.h"
#include "core/text.h"
#include "results/flops_verdict.h"
#include "results/points.h"
#include "results/roofline.h"

namespace peakbench::results {
namespace {

// The program and the ceiling are timed apart, and a clock drifts between them.
constexpr double drift = 0.05;

bool is_matrix(const Tally& tally) { return tally.path == "tensor" || tally.path == "amx"; }

bool is_of(const Tally& tally, std::optional<Type> type) {
  return type && (type == tally.type || type == tally.or_type);
}

// Work of either of two types is held against the faster, so that its share is never flattered.
const ComputeRoof* roof_for(const Tally& tally, const Roofline& roofline) {
  const RoofKind kind = is_matrix(tally) ? RoofKind::matrix : RoofKind::vector;
  const auto found = std::ranges::find_if(roofline.compute, [&](const ComputeRoof& roof) {
    return roof.kind == kind && is_of(tally, roof.type);
  });
  return found == roofline.compute.end() ? nullptr : &*found;
}

// "python" alone says little, so a first argument that looks like a file's name joins it.
std::string point_name(const std::vector<std::string>& command) {
  std::string name = std::filesystem::path(command.front()).filename();
  if (command.size() < 2 || command[1].starts_with('-')) return name;
  const std::filesystem::path file = std::filesystem::path(command[1]).filename();
  const bool plain =
      file.has_extension() && file.string().find_first_of(" {(;") == std::string::npos;
  return plain ? name + " " + file.string() : name;
}

}  // namespace

std::set<std::string> ceiling_labels(const ProgramCount& program, const std::vector<Row>& rows,
                                     bool roofline) {
  std::vector<Tally> work = program.tallies;
  std::erase_if(work, [](const Tally& tally) { return tally.operations == 0; });
  if (work.empty() && roofline) work = {{.type = Type::fp64, .or_type = Type::fp32}};
  const bool fuses = std::ranges::any_of(
      rows, [](const Row& row) { return row.id.starts_with("fma.") && (row.rate || !row.reason); });
  std::set<std::string> labels;
  for (const Row& row : rows) {
    const RowId id(row.id);
    const bool vector = id.role() == Role::vector || (!fuses && id.pattern == "mul+add");
    const auto bounds = [&](const Tally& tally) {
      return is_of(tally, id.type()) && (is_matrix(tally) ? id.role() == Role::matrix : vector);
    };
    const bool memory = id.role() == Role::memory && id.path == "dram";
    if (std::ranges::any_of(work, bounds) || (roofline && memory)) labels.insert(id.label());
  }
  return labels;
}

RatedWork::RatedWork(const ProgramCount& program) : operations(program.flops.total) {
  if (operations > 0) return;
  for (const Tally& tally : program.tallies) operations += tally.operations;
  if (operations > 0) unit = "OP";
}

std::optional<MixedCeiling> ceiling_of(const ProgramCount& program, const DeviceRecord& device) {
  // A roofline has an integer vector roof only if a point asks for it.
  DeviceRecord asking = device;
  for (const Tally& tally : program.tallies) asking.points.push_back({.type = tally.type});
  const Roofline roofline(asking);
  std::map<const Row*, double> seconds_at;
  double seconds = 0;
  MixedCeiling ceiling;
  for (const Tally& tally : program.tallies) {
    if (tally.operations == 0) continue;
    const ComputeRoof* roof = roof_for(tally, roofline);
    if (roof == nullptr) return std::nullopt;
    seconds_at[roof->row] += tally.operations / roof->rate();
    seconds += tally.operations / roof->rate();
    ceiling.at_least |= roof->at_least();
  }
  if (seconds == 0) return std::nullopt;
  ceiling.rate = RatedWork(program).operations / seconds;
  std::multimap<double, const Row*, std::greater<>> longest_first;
  for (const auto& [row, own_seconds] : seconds_at) longest_first.emplace(own_seconds, row);
  for (const auto& [own_seconds, row] : longest_first) ceiling.rows.push_back(*row);
  return ceiling;
}

std::optional<MixedCeiling> one_core_ceiling_of(const ProgramCount& program,
                                                const DeviceRecord& device) {
  if (device.is_gpu() || device.units < 2) return std::nullopt;
  DeviceRecord core = device;
  core.units = 1;
  std::erase_if(core.rows, [](const Row& row) { return row.scope != "core"; });
  return ceiling_of(program, core);
}

std::optional<Point> point_of(const ProgramCount& program, const DeviceRecord& device) {
  const std::optional<MixedCeiling> ceiling = ceiling_of(program, device);
  if (!ceiling) return std::nullopt;
  const RowId leading(ceiling->rows.front().id);
  const Type type = *leading.type();
  double operations = 0;
  for (const Tally& tally : program.tallies) {
    if (is_integer(tally.type) == is_integer(type)) operations += tally.operations;
  }
  const Point point{.name = shortened(valid_utf8(point_name(program.command)), max_point_name - 3),
                    .flops = operations,
                    .bytes = program.bytes.value_or(0),
                    .seconds = program.kernel_seconds.value_or(program.seconds.value_or(0)),
                    .type = type,
                    .roof = leading.role() == Role::matrix ? RoofKind::matrix : RoofKind::vector};
  return point.plausible() ? std::optional(point) : std::nullopt;
}

bool is_impossible(const ProgramCount& program, const DeviceRecord& device) {
  Totals totals;
  for (const Tally& tally : program.tallies) {
    if (tally.operations == 0) continue;
    // Some cores add beside their FMAs, so only half of other work is sure to need the FMA pipes.
    const double fused = is_matrix(tally) ? tally.operations : tally.in_fmas.value_or(0);
    totals.flops_by_type[tally.or_type.value_or(tally.type)] +=
        std::max(fused, tally.operations / 2);
  }
  return program.seconds && ceiling_of(program, device) &&
         judge_rate(totals, *program.seconds * (1 + drift), device).verdict == Possible::no;
}

const ProgramCount* program_on(const Run& run, const DeviceRecord& device) {
  return run.program && !run.check && run.program->device == device.id ? &*run.program : nullptr;
}

ExitCode outcome(const ProgramCount& program, const DeviceRecord& device) {
  if (RatedWork(program).operations == 0) return ExitCode::done;
  if (is_impossible(program, device)) return ExitCode::failed;
  return ceiling_of(program, device) ? ExitCode::done : ExitCode::could_not_tell;
}

}  // namespace peakbench::results
