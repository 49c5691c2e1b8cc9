#include "counters/callgrind/log.h"

#include <fmt/format.h>

#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "core/text.h"
#include "counters/callgrind/valgrind.h"
#include "counters/x86/decode.h"

namespace peakbench::counters::callgrind {
namespace {

using std::chrono::milliseconds;

// Takes "--00:00:00:01.250 4711-- " off a line that has it, and gives the time in it.
std::optional<milliseconds> take_stamp(std::string& line) {
  int days = 0;
  int hours = 0;
  int minutes = 0;
  int seconds = 0;
  int thousandths = 0;
  int length = 0;
  std::sscanf(line.c_str(), "%*2[-=]%d:%d:%d:%d.%d %*d%*2[-=] %n", &days, &hours, &minutes,
              &seconds, &thousandths, &length);
  if (length == 0) return std::nullopt;
  line.erase(0, length);
  return std::chrono::days(days) + std::chrono::hours(hours) + std::chrono::minutes(minutes) +
         std::chrono::seconds(seconds) + milliseconds(thousandths);
}

std::optional<std::string> after(std::string_view prefix, const std::string& line) {
  return line.starts_with(prefix) ? std::optional(line.substr(prefix.size())) : std::nullopt;
}

// Valgrind prints only the first bytes, and the rest of an instruction are operands.
bool is_avx512(const std::string& bytes) {
  std::vector<std::uint8_t> code;
  for (const std::string& byte : split(bytes, " ")) {
    code.push_back(static_cast<std::uint8_t>(std::strtoul(byte.c_str(), nullptr, 16)));
  }
  code.resize(x86::max_instruction_bytes);
  const auto instruction = x86::decode(code);
  return instruction && instruction->avx512;
}

}  // namespace

Log read_log(std::istream& text, Time last_written) {
  Log log;
  Mapping next;
  milliseconds elapsed{};
  for (std::string line; std::getline(text, line);) {
    elapsed = take_stamp(line).value_or(elapsed);
    std::uint64_t in_file = 0;
    std::uint64_t in_memory = 0;
    if (const auto file = after("Reading syms from ", line)) {
      next = {.file = *file, .loaded = Time(elapsed)};
    } else if (std::sscanf(line.c_str(), "svma %" SCNx64 ", avma %" SCNx64, &in_file, &in_memory) ==
               2) {
      next.bias = in_memory - in_file;
      log.mappings.push_back(next);
    } else if (const auto bytes = after("vex amd64->IR: unhandled instruction bytes: ", line)) {
      log.unknown_instruction = bytes;
    } else if (line.starts_with("Process terminating with default action of signal 4 ")) {
      log.died_of_sigill = true;
    } else if (!log.complaint &&
               (line.starts_with("valgrind: ") || line.starts_with("Valgrind: ") ||
                line.starts_with("Callgrind: "))) {
      log.complaint = trimmed(line.substr(line.find(' ')));
    } else if (log.complaint && log.complaint->ends_with(':')) {
      *log.complaint += fmt::format(" {}", trimmed(line));
    }
  }
  for (Mapping& mapping : log.mappings) mapping.loaded += last_written - Time(elapsed);
  return log;
}

std::optional<std::string> diagnosis(const Log& log) {
  constexpr std::string_view other_way = "or count on a machine with hardware counters";
  if (const auto& bytes = log.unknown_instruction) {
    const bool avx512 = is_avx512(*bytes);
    return fmt::format(
        "the program uses {}, which Valgrind cannot run. Build it, and any library of your own, "
        "with -march=x86-64-v3 in place of -march=native{}; {}",
        avx512 ? "AVX-512" : fmt::format("an instruction ({})", printable(*bytes)),
        avx512 ? ", or add -mno-avx512f" : "", other_way);
  }
  if (log.complaint && log.complaint->contains("Max number of threads")) {
    return fmt::format(
        "the program has more threads at once than Valgrind has room for. Run it with {} or "
        "fewer, {}",
        assured_threads, other_way);
  }
  if (log.complaint) {
    return fmt::format("Valgrind could not run the program ('{}'). Try a later Valgrind, {}",
                       printable(*log.complaint), other_way);
  }
  return std::nullopt;
}

}  // namespace peakbench::counters::callgrind
