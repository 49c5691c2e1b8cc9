// Runs another program, with no shell, until it and all its children have ended.
#pragma once

#include <sys/types.h>
#include <unistd.h>

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/os/process_tree.h"
#include "core/os/surroundings.h"

namespace peakbench {

// Where a program's standard output and standard error go.
enum class Output : std::uint8_t {
  shown,        // to ours
  as_errors,    // both to our standard error
  kept,         // nowhere, but the end of each is kept
  errors_kept,  // the same for errors alone, so that reading its output takes no time
};

struct Launch {
  std::vector<std::string> words;
  Surroundings surroundings;
  int input = STDIN_FILENO;
  Output output = Output::shown;

  // Called while the new process waits to exec.
  std::function<void(pid_t)> before_start;

  // Shown the program's processes, ever more rarely.
  std::function<void(const std::vector<Process>&)> watch;

  // Called once, if processes outlive the program by seconds.
  std::function<void(const std::vector<Process>&)> on_lingering;
};

struct Ending {
  int status = 0;  // of the program itself, as wait() gives it
  double seconds = 0;
  double cpu_seconds = 0;  // of all its threads and children
  std::string last_words;  // the end of its errors, or if there are none, of its output

  [[nodiscard]] bool succeeded() const { return status == 0; }

  // "exited with code 3", "was killed by signal 11 (Segmentation fault)".
  [[nodiscard]] std::string describe() const;
};

// The file that a command's first word means, as a shell finds it. Throws BadInput.
std::string find_program(const std::string& word, const Surroundings& surroundings);

// If the program fails, or after Ctrl-C, its children are stopped. Throws BadInput if it cannot
// start, and Interrupted.
Ending run_process(const Launch& launch);

}  // namespace peakbench
