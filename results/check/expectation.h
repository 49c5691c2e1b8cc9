// --expect: whether the machine holds the parts that were paid for.
#pragma once

#include <string>

#include "core/record.h"
#include "specs/claims.h"

namespace peakbench::results {

struct Order {
  std::string text;
  int count = 1;  // cards or sockets
  const specs::Product* product = nullptr;
};

// Such as 8xh100-sxm, "2 x EPYC 9654" or h200-sxm. Throws BadInput.
Order parse_order(const std::string& text);

// More than was ordered is no fault. A MIG slice is not a card.
Expectation fulfilment(const Order& order, const Run& run);

}  // namespace peakbench::results
