// The options that several commands take, and what they mean.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.h"
#include "suites/devices.h"
#include "suites/measure.h"
#include "suites/selection.h"
#include "suites/verify.h"

namespace peakbench::cli {

// Which of an option's choices a word is, in either case. Throws BadInput.
std::size_t choice(std::string_view option, const std::string& word,
                   std::span<const char* const> choices);

template <Named Enum>
Enum choice(std::string_view option, const std::string& word) {
  return static_cast<Enum>(choice(option, word, names(Enum{})));
}

// Each `parse` throws BadInput.

struct DeviceOptions {
  std::vector<std::string> devices;
  std::optional<std::string> cpus;

  [[nodiscard]] std::vector<Option> options();
  [[nodiscard]] suites::DeviceRequest parse() const;
};

struct RowOptions {
  std::vector<std::string> suites;
  bool all = false;
  std::vector<std::string> filters;
  std::optional<std::string> library;
  std::optional<std::string> size;

  [[nodiscard]] std::vector<Option> options();
  [[nodiscard]] suites::Selection parse() const;
};

struct ConditionOptions {
  std::optional<std::string> operands;
  std::optional<std::string> sustain;

  [[nodiscard]] std::vector<Option> options();
  [[nodiscard]] suites::Conditions parse() const;
};

struct SourceOptions {
  std::optional<std::string> source;

  [[nodiscard]] std::vector<Option> options();
  [[nodiscard]] suites::CpuSource parse() const;
};

// The command calls Recording::verify_measured() if it is set.
Option verify_option(bool& verify);

}  // namespace peakbench::cli
