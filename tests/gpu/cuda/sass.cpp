#include "tests/gpu/cuda/sass.h"

#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <sstream>

#include "core/demangle.h"

namespace peakbench::gpu {
namespace {

// Without spaces, whose places depend on how deeply a name is nested.
std::string demangle(const char* symbol) {
  std::string name = demangled(symbol);
  std::erase(name, ' ');
  return name;
}

}  // namespace

Sass::Sass(int capability) {
  // cuobjdump runs nvdisasm, which lies beside it.
  const std::string command =
      fmt::format("PATH='{}':$PATH '{}' -sass -arch sm_{}{} '{}' 2>/dev/null",
                  std::filesystem::path(CUOBJDUMP).parent_path().string(), CUOBJDUMP, capability,
                  capability == 90 ? "a" : "", GPU_LIBRARY);
  const std::unique_ptr<FILE, int (*)(FILE*)> pipe(popen(command.c_str(), "r"), pclose);
  std::vector<SassInstruction>* function = nullptr;
  for (std::array<char, 2048> line{};
       std::fgets(line.data(), line.size(), pipe.get()) != nullptr;) {
    std::istringstream words(line.data());
    std::string first;
    std::string second;
    words >> first >> second;
    if (first == "Function" && words >> second) function = &functions_[demangle(second.c_str())];
    if (function == nullptr || !first.starts_with("/*") || !first.ends_with("*/")) continue;
    if (second.starts_with('@')) words >> second;
    std::erase(second, ';');
    SassInstruction& instruction =
        function->emplace_back(SassInstruction{std::stoi(first.substr(2), nullptr, 16), second});
    if (second.starts_with("BRA")) {
      const std::string text = line.data();
      instruction.branch_target =
          std::stoi(text.substr(text.rfind("0x", text.find(';'))), nullptr, 16);
    }
  }
}

std::vector<Opcodes> Sass::loops(const Entry& entry) const {
  const std::string wanted = fmt::format("timed_loop<{}>(", demangle(entry.body->name()));
  std::vector<Opcodes> found;
  for (const auto& [name, instructions] : functions_) {
    if (!name.contains(wanted)) continue;
    for (const SassInstruction& branch : instructions) {
      if (branch.branch_target < 0 || branch.branch_target >= branch.address) continue;
      Opcodes& loop = found.emplace_back();
      for (const SassInstruction& instruction : instructions) {
        if (instruction.address >= branch.branch_target && instruction.address <= branch.address)
          ++loop[instruction.opcode];
      }
    }
  }
  return found;
}

}  // namespace peakbench::gpu
