// Invented devices with a full set of roofs.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <string>

#include "tests/results/invented.h"

namespace peakbench::invented {

inline Row& find_row(DeviceRecord& device, const std::string& id) {
  return *std::ranges::find(device.rows, id, &Row::id);
}

inline void add_sweep(DeviceRecord& device, const std::string& path, double peak,
                      double bandwidth) {
  for (int step = 1; step <= 1024; step *= 2) {
    Row point = row(fmt::format("sweep.{}.{}", path, step), device.units, 1, 1);
    point.intensity = step / 4.0;
    point.rate = 0.97 * std::min(peak, *point.intensity * bandwidth);
    device.rows.push_back(point);
  }
}

inline DeviceRecord roofed_gpu() {
  const auto vector = [](const char* id, double limit) { return row(id, 132, limit, 1.98e9); };
  DeviceRecord device = h100({vector("fma.fp64.cuda", 128),
                              vector("mul.fp64.cuda", 64),
                              vector("fma.fp32.cuda", 256),
                              vector("mul.fp32.cuda", 128),
                              vector("fma+mul.fp32.cuda", 300),
                              vector("fma.fp16.cuda", 512),
                              vector("fma.bf16.cuda", 512),
                              vector("fma.int32.cuda", 128),
                              vector("mma.fp64.sync", 256),
                              row("mma.tf32.wgmma", 132, 2048, 1.82e9),
                              row("mma.fp16.wgmma", 132, 4096, 1.72e9),
                              row("mma.bf16.sync", 132, 2727, 1.77e9),
                              row("mma.bf16.wgmma", 132, 4096, 1.75e9),
                              row("mma-sparse.bf16.wgmma", 132, 8192, 1.63e9),
                              row("mma.fp8.wgmma", 132, 8192, 1.71e9),
                              row("mma.int8.wgmma", 132, 8192, 1.83e9),
                              memory_row("read.shared", 132, 33.2e12),
                              memory_row("read.l1", 132, 32e12),
                              memory_row("read.l2", 132, 7.8e12),
                              memory_row("read.dram", 132, 3.2e12),
                              memory_row("copy.dram", 132, 2.9e12),
                              memory_row("upload.link", 132, 55e9)});
  add_sweep(device, "fp32.cuda", 66.9e12, 3.2e12);
  return device;
}

inline DeviceRecord roofed_cpu() {
  DeviceRecord device =
      cpu({row("fma.fp64.avx512", 1, 32, 4.2e9, "core"), row("fma.fp64.avx", 2, 16, 4e9),
           row("fma.fp64.avx512", 2, 32, 4e9), row("mul.fp64.avx512", 2, 16, 4e9),
           row("mul+add.fp64.avx512", 2, 32, 4e9), row("fma+add.fp64.avx512", 2, 48, 4e9),
           row("fma.fp32.avx512", 2, 64, 4e9), row("mul.fp32.avx512", 2, 32, 4e9),
           memory_row("read.l1", 2, 980e9), memory_row("read.l2", 2, 490e9),
           memory_row("read.l3", 2, 200e9), memory_row("read.dram", 2, 50e9),
           memory_row("triad-nt.dram", 2, 64e9)});
  add_sweep(device, "fp64.avx512", 256e9, 64e9);
  return device;
}

inline Point stencil() {
  return {.name = "stencil", .flops = 8e9, .bytes = 16e9, .seconds = 0.01, .type = Type::fp64};
}

}  // namespace peakbench::invented
