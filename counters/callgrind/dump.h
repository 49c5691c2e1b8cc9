// Reads one of Callgrind's dumps: how often each instruction ran.
#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <string>
#include <vector>

namespace peakbench::counters::callgrind {

// What made Callgrind write a dump. An empty one has none, and a request is the program's own.
enum class Trigger : std::uint8_t { none, fork, exec, exit, request };

struct Executions {
  std::uint64_t address = 0;
  std::uint64_t times = 0;
};

// Instructions of one function. Addresses are those of the object's file. Callgrind names no object
// for code outside a .text section, and gives its addresses in memory.
struct Block {
  std::string object;
  std::string function;
  std::vector<Executions> instructions;
};

// Reads up to the end of the header.
Trigger read_header(std::istream& dump);

// Reads on from there. False if the counts do not add up to the dump's own total.
bool read_blocks(std::istream& dump, const std::function<void(const Block&)>& visit);

}  // namespace peakbench::counters::callgrind
