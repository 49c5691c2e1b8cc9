// What a new program inherits, noted before drivers, libraries and our own handlers change it.
#pragma once

#include <sched.h>
#include <sys/types.h>

#include <array>
#include <csignal>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace peakbench {

class Surroundings {
 public:
  // Those of the calling thread, now.
  Surroundings();

  [[nodiscard]] std::set<int> cpus() const;
  void confine_to(const std::set<int>& cpus);

  // Restores the signals, the CPUs and the open files. It is safe between fork and exec.
  void adopt() const;

  std::map<std::string, std::string> environment;

 private:
  // A file that was passed on for reading, as by a shell's 3<.
  struct OpenFile {
    int descriptor;
    off_t position;
    std::string path;
  };

  std::vector<OpenFile> files_;
  sigset_t ignored_{};
  sigset_t blocked_{};
  std::array<cpu_set_t, 8> cpus_{};  // Linux has at most 8192
};

// The bytes that wait in pipes that were passed on for reading, other than standard input.
std::size_t unread_in_inherited_pipes();

}  // namespace peakbench
