#include "results/points.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "core/errors.h"
#include "core/record_limits.h"
#include "core/text.h"
#include "core/units.h"
#include "results/roofline.h"

namespace peakbench::results {
namespace {

using Settings = std::map<std::string, std::string>;

constexpr std::array<std::string_view, 7> keys{"flops",  "bytes", "seconds", "type",
                                               "device", "roof",  "level"};

[[noreturn]] void refuse(std::string_view point, std::string_view problem) {
  throw BadInput(fmt::format("--point {}: {}", shortened(point, 40), problem));
}

[[noreturn]] void malformed(std::string_view problem) {
  throw BadInput(
      fmt::format("{}. Write it like NAME,flops=8e9,bytes=16e9,seconds=0.1,type=fp64.", problem));
}

Settings read_settings(std::string_view text) {
  Settings settings;
  for (const std::string& piece : split(text, ",")) {
    if (trimmed(piece).empty()) continue;
    const std::size_t equals = piece.find('=');
    if (equals == std::string::npos) {
      malformed(
          fmt::format("'{}' is not KEY=VALUE, and a number takes no comma", shortened(piece)));
    }
    const std::string key = lower_case(trimmed(piece.substr(0, equals)));
    if (!std::ranges::contains(keys, key)) {
      throw BadInput(fmt::format("'{}' is not one of {}.", shortened(key), fmt::join(keys, ", ")));
    }
    if (!settings.try_emplace(key, trimmed(piece.substr(equals + 1))).second) {
      throw BadInput(fmt::format("it gives {} twice. Keep one.", key));
    }
  }
  std::vector<std::string> missing;
  for (const char* key : {"flops", "bytes", "seconds", "type"}) {
    if (!settings.contains(key)) missing.emplace_back(key);
  }
  if (!missing.empty()) malformed("it has no " + listed(missing, "or"));
  return settings;
}

std::string one_of(const auto& words, const Settings& settings, const std::string& key) {
  std::string word = lower_case(settings.at(key));
  if (std::ranges::contains(words, word)) return word;
  throw BadInput(
      fmt::format("{}={} is not one of {}.", key, shortened(word), fmt::join(words, ", ")));
}

// The name runs up to the comma before the first setting, so it may hold commas, as a template's
// does, and what reads like a setting without being one, as in "gemm,n=4096".
std::size_t end_of_name(std::string_view text) {
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t comma = std::min(text.find(',', start), text.size());
    const std::string_view piece = text.substr(start, comma - start);
    const std::string key = lower_case(trimmed(piece.substr(0, piece.find('='))));
    if (piece.contains('=') && std::ranges::contains(keys, key)) {
      return start == 0 ? 0 : start - 1;
    }
    start = comma + 1;
  }
  return text.size();
}

// With or without the unit that `count` and `flops` print. "GFLOPS" is a rate to most people.
double parse_flops(std::string_view text) {
  const std::string lower = lower_case(text);
  if (lower.ends_with("/s") || lower.ends_with("flops")) {
    throw BadInput("flops is the work done, such as 8GFLOP. For a rate, give one second's work.");
  }
  return parse_quantity(lower.ends_with("flop") ? trimmed(text.substr(0, text.size() - 4)) : text);
}

PointRequest read_request(std::string_view name, const Settings& settings) {
  PointRequest request;
  Point& point = request.point;
  point.name = valid_utf8(name);
  if (name.empty()) malformed("it has no name");
  if (length(point.name) > max_point_name) {
    throw BadInput(fmt::format("shorten its name to {} characters.", max_point_name));
  }
  point.flops = parse_flops(settings.at("flops"));
  point.bytes = parse_bytes(settings.at("bytes"));
  point.seconds = parse_duration(settings.at("seconds"));
  if (!point.plausible()) throw BadInput("flops, bytes and seconds must be from 1e-12 to 1e30.");
  point.type = *from_name<Type>(one_of(names(Type{}), settings, "type"));
  // Only matrix units compute in these two.
  if (point.type == Type::tf32 || point.type == Type::fp8) point.roof = RoofKind::matrix;
  if (settings.contains("roof")) {
    point.roof = *from_name<RoofKind>(one_of(names(RoofKind{}), settings, "roof"));
  }
  if (settings.contains("level")) point.level = one_of(memory_levels, settings, "level");
  if (settings.contains("device")) request.device = lower_case(settings.at("device"));
  return request;
}

DeviceRecord& device_for(Run& run, const PointRequest& request) {
  const auto matches = [&](const DeviceRecord& device) {
    return !request.device || request.device == lower_case(device.id) ||
           (request.device == "gpu" && device.is_gpu()) ||
           (request.device->contains('-') &&
            lower_case(device.uuid.value_or("")).starts_with(*request.device));
  };
  if (std::ranges::count_if(run.devices, matches) == 1) {
    return *std::ranges::find_if(run.devices, matches);
  }
  if (run.devices.empty()) refuse(request.point.name, "the run has no devices.");
  std::vector<std::string> choices;
  choices.reserve(run.devices.size());
  for (const DeviceRecord& device : run.devices) choices.push_back("device=" + device.id);
  const std::string problem =
      request.device ? fmt::format("'{}' is not one device of the run", shortened(*request.device))
                     : "the run has several devices";
  refuse(request.point.name, fmt::format("{}. Give {}.", problem, listed(choices, "or")));
}

}  // namespace

double parse_bytes(std::string_view text) {
  const std::string lower = lower_case(text);
  if (!lower.ends_with('b')) return parse_quantity(text);
  const std::size_t power = lower.size() > 3 && lower.ends_with("ib")
                                ? std::string_view("kmgtp").find(lower[lower.size() - 3])
                                : std::string_view::npos;
  if (power == std::string_view::npos) return parse_quantity(text.substr(0, text.size() - 1));
  return std::ldexp(parse_quantity(text.substr(0, text.size() - 3)),
                    10 * static_cast<int>(power + 1));
}

PointRequest parse_point(std::string_view text) {
  const std::size_t end = end_of_name(text);
  const std::string_view name = trimmed(text.substr(0, end));
  try {
    return read_request(name, read_settings(text.substr(end)));
  } catch (const BadInput& error) {
    refuse(name.empty() ? text : name, error.what());
  }
}

void add_points(Run& run, const std::vector<PointRequest>& requests) {
  std::set<std::pair<std::string, std::string>> added;
  for (const PointRequest& request : requests) {
    DeviceRecord& device = device_for(run, request);
    const std::string& name = request.point.name;
    if (!added.emplace(device.id, name).second) {
      refuse(name, fmt::format("{} has two points of this name. Rename one.", device.id));
    }
    std::erase_if(device.points, [&](const Point& point) { return point.name == name; });
    device.points.push_back(request.point);
    if (device.points.size() > max_points) {
      refuse(name, fmt::format("a device may have {} points. Leave some out.", max_points));
    }
    const Roofline roofline(device);
    if (roofline.place(request.point)) continue;
    refuse(name, fmt::format("on {}, {}", device.id, roofline.why_unplaced(request.point)));
  }
}

}  // namespace peakbench::results
