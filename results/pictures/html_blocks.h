// A document's headings, paragraphs and tables as HTML.
#pragma once

#include <string>

#include "results/document.h"

namespace peakbench::results {

std::string to_html(const Heading& heading);
std::string to_html(const Text& paragraph);

// Each cell carries its heading too, because a phone has no room for the columns.
std::string to_html(const Table& table);

}  // namespace peakbench::results
