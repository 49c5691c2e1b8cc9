// A sleeping process between us and a program, which inherits every process that the program leaves
// behind. So the program's family is exactly the keeper's descendants, even where it changes its
// session, or where a shell has given us children of our own.
#pragma once

#include <sys/types.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/os/descriptor.h"
#include "core/os/process_tree.h"
#include "core/os/surroundings.h"

namespace peakbench {

class Keeper {
 public:
  struct Report {
    enum class Kind : std::uint8_t { lost, waiting, not_started, ended, all_ended };

    Kind kind = Kind::lost;
    int value = 0;  // the program's id if waiting, errno if not started, and wait's status if ended
    double cpu_seconds = 0;  // once all have ended
  };

  // The program's process waits before exec, with these descriptors as its 0, 1 and 2.
  Keeper(const std::string& path, std::vector<std::string> words, const Surroundings& surroundings,
         std::array<int, 3> streams);
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;

  // Stops whatever is left of the family: by SIGTERM, and after two seconds by SIGKILL.
  ~Keeper();

  void start() const;

  // Waits for the next report. `reports` tells poll() whether there is one.
  Report next_report();
  [[nodiscard]] int reports() const { return reports_.reader.get(); }

  [[nodiscard]] std::vector<Process> family() const { return descendants_of(id_); }

  // Whether the whole family ends within this time.
  bool await_end(double seconds);

 private:
  void signal_family(int signal) const;

  Pipe gate_;
  Pipe reports_;
  pid_t id_ = 0;
  bool ended_ = false;
};

}  // namespace peakbench
