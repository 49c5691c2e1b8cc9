#include "counters/callgrind/ledger.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "counters/x86/path.h"

namespace peakbench::counters::callgrind {
namespace {

// The log's times are good to a tick of the file system's clock.
constexpr std::chrono::milliseconds clock_slack{20};
constexpr std::size_t max_files_named = 3;

// "sin@@GLIBC_2.2.5" is "sin", and a stripped function is known by its address.
std::string plain_name(const std::string& symbol) {
  if (!symbol.starts_with("0x")) return symbol.substr(0, symbol.find('@'));
  return fmt::format("unnamed function at {:#x}", std::strtoull(symbol.c_str(), nullptr, 16));
}

std::string instructions(std::uint64_t count, std::uint64_t all) {
  return fmt::format("{} ({:.3g}% of all)", counted(count, "executed instruction"),
                     100.0 * static_cast<double>(count) / static_cast<double>(all));
}

}  // namespace

const ObjectFile& Ledger::object(const std::string& file) {
  return objects_.try_emplace(file, file).first->second;
}

const Mapping* Ledger::mapping_of(const Block& block, const std::vector<Mapping>& mappings) {
  const auto found = std::ranges::find_if(mappings, [&](const Mapping& mapping) {
    if (!block.object.empty()) return mapping.file == block.object;
    return !object(mapping.file).code_at(block.instructions[0].address - mapping.bias).empty();
  });
  return found == mappings.end() ? nullptr : &*found;
}

double Ledger::tally(const x86::Arithmetic& arithmetic, double times) {
  if (rate_unit(arithmetic.op, arithmetic.type) != flop_unit) return 0;
  const int width = arithmetic.x87 ? -1 : arithmetic.vector_bits;
  const auto [entry, is_new] = tallies_.try_emplace({arithmetic.type, width});
  Tally& sum = entry->second;
  if (is_new) {
    sum = {.type = arithmetic.type,
           .path = arithmetic.x87 ? "x87" : x86::path_of(width),
           .in_fmas = 0};
  }
  const double flops = times * arithmetic.operations();
  sum.operations += flops;
  if (multiplies_and_adds(arithmetic.op)) *sum.in_fmas += flops;
  return flops;
}

void Ledger::add(const Block& block, const std::vector<Mapping>& mappings) {
  const Mapping* mapping = mapping_of(block, mappings);
  const std::string& file = mapping != nullptr ? mapping->file : block.object;
  const std::uint64_t bias = mapping != nullptr && block.object.empty() ? mapping->bias : 0;
  const ObjectFile& code = object(file);
  const bool intact =
      code.has_code() && (mapping == nullptr || !code.changed_since(mapping->loaded + clock_slack));

  std::vector<std::pair<x86::Arithmetic, std::uint64_t>> arithmetic;
  std::uint64_t executed = 0;
  bool decoded = intact;
  for (const auto& [address, times] : block.instructions) {
    executed += times;
    const auto bytes = code.code_at(address - bias);
    const auto instruction = intact && !bytes.empty() ? x86::decode(bytes) : std::nullopt;
    // Callgrind lists the last instructions of vfork under its caller's file, once in a dump.
    decoded = decoded && (instruction || times == 1);
    if (instruction && instruction->arithmetic) {
      arithmetic.emplace_back(*instruction->arithmetic, times);
    }
  }
  executed_ += executed;
  // After a switch of stacks Callgrind can name the wrong file, of which some bytes still decode.
  if (!decoded) {
    undecoded_[file] += executed;
    return;
  }

  double flops = 0;
  for (const auto& [kind, times] : arithmetic) flops += tally(kind, static_cast<double>(times));
  if (flops > 0) functions_[{file, plain_name(block.function)}] += flops;
}

ProgramCount Ledger::program() const {
  ProgramCount program;
  for (const auto& [key, sum] : tallies_) program.tallies.push_back(sum);
  for (const Type type : {Type::fp64, Type::fp32}) {
    if (!std::ranges::contains(program.tallies, type, &Tally::type)) {
      program.tallies.push_back({.type = type, .in_fmas = 0});
    }
  }
  for (const auto& [key, flops] : functions_) {
    program.functions.push_back({.name = key.second, .object = key.first, .flops = flops});
  }

  std::vector<std::string> files;
  std::uint64_t in_files = 0;
  for (const auto& [file, times] : undecoded_) {
    if (file.empty()) {
      program.uncounted.push_back(
          fmt::format("Code made at run time is in no file, so it cannot be decoded: {}.",
                      instructions(times, executed_)));
    } else {
      files.push_back(file);
      in_files += times;
    }
  }
  if (const std::size_t all = files.size(); all > max_files_named) {
    files.resize(max_files_named);
    files.push_back(counted(all - max_files_named, "other file"));
  }
  if (in_files > 0) {
    program.uncounted.push_back(
        fmt::format("The code of {} was removed or changed during the run, was confused with "
                    "another file's by a switch of stacks, or cannot be decoded: {}.",
                    listed(files), instructions(in_files, executed_)));
  }
  return program;
}

}  // namespace peakbench::counters::callgrind
