// Counts a program with no PMU: Callgrind says how often each instruction ran, and Zydis what it
// is.
#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "core/errors.h"
#include "core/os/interrupt.h"
#include "core/text.h"
#include "counters/callgrind/ledger.h"
#include "counters/callgrind/processes.h"
#include "counters/callgrind/valgrind.h"
#include "counters/program_counter.h"

namespace peakbench::counters {
namespace callgrind {
namespace {

constexpr const char* unloadable =
    "as happens with setuid programs, and with static arrays of a gigabyte or more";

bool has_sanitizer(const CountedProcess& process) {
  return std::ranges::any_of(process.log.mappings, [](const Mapping& mapping) {
    return mapping.file.contains("/libasan.so") || mapping.file.contains("/libtsan.so");
  });
}

// Adds the process's own work to the ledger, and says what is missing from it, if anything is.
std::optional<std::string> enter(const CountedProcess& process, Ledger& ledger) {
  Trigger last = Trigger::none;
  bool whole = true;
  for (const std::filesystem::path& path : process.dumps) {
    throw_if_interrupted();
    std::ifstream dump(path);
    last = read_header(dump);
    if (process.forked && path == process.dumps.front()) {
      // These are the parent's counts, unless the fork went unseen and the child has added its own.
      if (last == Trigger::fork || last == Trigger::exec) continue;
      return fmt::format(
          "A child of {} is left out: it was not made by a fork() that has a symbol, so its work "
          "cannot be told from its parent's.",
          process.program);
    }
    whole &=
        read_blocks(dump, [&](const Block& block) { ledger.add(block, process.log.mappings); });
  }
  if (!whole) {
    return fmt::format("Some counts of {} were cut short. Is the temporary folder full?",
                       process.program);
  }
  if (has_sanitizer(process)) {
    return fmt::format("{} is built with a sanitizer, which Valgrind cannot run.", process.program);
  }
  if (last == Trigger::exec && !process.has_successor) {
    return fmt::format("Valgrind could not load a program that {} started, {}.", process.program,
                       unloadable);
  }
  if (last == Trigger::exit || last == Trigger::exec) return std::nullopt;
  return fmt::format(
      "A process of {} ended without saving its counts, as one does that is killed by SIGKILL.",
      process.program);
}

// A program may try an instruction and survive its SIGILL, and a script may hide a failure.
void refuse_if_valgrind_failed(const std::vector<CountedProcess>& processes, bool run_failed) {
  if (run_failed && processes.empty()) {
    throw Unavailable(
        fmt::format("Valgrind could not load the program, {}. Allocate such arrays at run time, or "
                    "count on a machine with hardware counters",
                    unloadable));
  }
  for (const CountedProcess& process : processes) {
    if (!run_failed && !process.log.died_of_sigill) continue;
    if (const auto why = diagnosis(process.log)) throw Unavailable(*why);
  }
}

class CallgrindCounter : public ProgramCounter {
 public:
  [[nodiscard]] std::optional<std::string> notice() const override {
    std::string text =
        "Counting under Callgrind is slow: expect 10 to 100 times the program's own time, with its "
        "threads taking turns on one core.";
    if (valgrind_.is_slow()) {
      text +=
          fmt::format(" Valgrind {} is several times slower still on FMAs than 3.23 and later: {}.",
                      valgrind_.release, how_to_get_valgrind);
    }
    return text;
  }

  [[nodiscard]] bool simulates() const override { return true; }

  ProgramCount count(const RunProgram& run, const std::filesystem::path& scratch) override {
    const Launcher launcher(valgrind_, scratch);
    try {
      run(launcher.attachment());
    } catch (const Interrupted&) {
      throw;
    } catch (const std::exception&) {
      refuse_if_valgrind_failed(find_processes(scratch), true);
      throw;
    }
    const std::vector<CountedProcess> processes = find_processes(scratch);
    refuse_if_valgrind_failed(processes, false);
    if (processes.empty()) {
      throw Unavailable(fmt::format("{} left no counts. Install another Valgrind: {}",
                                    printable(valgrind_.path.string()), how_to_get_valgrind));
    }

    Ledger ledger;
    std::set<std::string> missing;
    for (const CountedProcess& process : processes) {
      if (const auto what = enter(process, ledger)) missing.insert(*what);
    }
    ProgramCount program = ledger.program();
    program.source = "callgrind";
    program.counter = "Valgrind " + valgrind_.release;
    program.uncounted.append_range(missing);
    program.notes.emplace_back(
        "The widths describe the counted run only: Valgrind hides AVX-512, so a library that picks "
        "its code at run time may use other instructions when it runs alone.");
    if (std::ranges::contains(program.tallies, "x87", &Tally::path)) {
      program.notes.emplace_back(
          "Valgrind computes long double as double. A loop that runs until it converges may have "
          "ended sooner in the counted run, and the count is then too low.");
    }
    return program;
  }

 private:
  Valgrind valgrind_ = find_valgrind();
};

}  // namespace
}  // namespace callgrind

std::unique_ptr<ProgramCounter> open_callgrind_counter() {
  return std::make_unique<callgrind::CallgrindCounter>();
}

}  // namespace peakbench::counters
