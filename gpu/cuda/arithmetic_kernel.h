// A vector, texture or tensor kernel, ready for the sampler.
#pragma once

#include <functional>
#include <memory>

#include "core/kernel.h"
#include "gpu/cuda/card.h"
#include "gpu/problem.h"

namespace peakbench::gpu {

using ProblemMaker = std::function<Problem(Purpose)>;

std::unique_ptr<Kernel> make_arithmetic_kernel(Card& card, const Entry& entry,
                                               double operations_per_trip,
                                               ProblemMaker make_problem, Operands operands);

}  // namespace peakbench::gpu
