// What Ctrl-C, SIGTERM and a hang-up do for as long as an object lives.
#pragma once

#include <array>
#include <csignal>

namespace peakbench {

inline constexpr std::array stop_signals{SIGINT, SIGTERM, SIGHUP};

// They wait, so that the program cannot end between two steps that belong together.
class SignalsHeld {
 public:
  SignalsHeld();
  SignalsHeld(const SignalsHeld&) = delete;
  SignalsHeld(SignalsHeld&&) = delete;
  SignalsHeld& operator=(const SignalsHeld&) = delete;
  SignalsHeld& operator=(SignalsHeld&&) = delete;
  ~SignalsHeld();

 private:
  sigset_t before_{};
};

// Where they are caught, they end a system call that waits, which would otherwise start again.
class SignalsEndWaits {
 public:
  SignalsEndWaits();
  SignalsEndWaits(const SignalsEndWaits&) = delete;
  SignalsEndWaits(SignalsEndWaits&&) = delete;
  SignalsEndWaits& operator=(const SignalsEndWaits&) = delete;
  SignalsEndWaits& operator=(SignalsEndWaits&&) = delete;
  ~SignalsEndWaits();

 private:
  std::array<struct sigaction, stop_signals.size()> before_{};
};

}  // namespace peakbench
