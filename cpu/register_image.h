// The values in a loop's registers, and what the loop must make of them.
#pragma once

#include <cstddef>
#include <vector>

#include "core/recurrence.h"
#include "cpu/loop_plan.h"

namespace peakbench::cpu {

using Image = std::vector<std::byte>;

Image make_image(const LoopPlan& plan, Purpose purpose);

// The host reference.
Image reference_result(const LoopPlan& plan, Image image, int trips);

// Whether every accumulator is finite and normal, or zero.
bool is_ordinary(const LoopPlan& plan, const Image& image);

}  // namespace peakbench::cpu
