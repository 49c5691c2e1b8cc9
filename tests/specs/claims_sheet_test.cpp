#include "specs/claims_sheet.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <random>

#include "core/errors.h"

namespace peakbench::specs {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

// Each claim as "type units sparsity tera".
std::vector<std::string> in_words(const std::vector<StatedClaim>& claims) {
  constexpr std::array units{"", " vector", " matrix", "memory"};
  constexpr std::array sparsities{"", " *", " dense", " sparse"};
  std::vector<std::string> words;
  words.reserve(claims.size());
  for (const StatedClaim& claim : claims) {
    words.push_back(fmt::format("{}{}{}{} {:g}", claim.type,
                                units.at(static_cast<std::size_t>(claim.units)),
                                sparsities.at(static_cast<std::size_t>(claim.sparsity)),
                                claim.accumulator ? " acc16" : "", claim.rate / 1e12));
  }
  return words;
}

std::vector<std::string> read(const std::string& text) {
  return in_words(parse_sheet(text, "sheet.csv").claims);
}

void expect_refusal(const std::string& text, const std::string& place, const std::string& cause) {
  EXPECT_THAT([&] { read(text); },
              testing::ThrowsMessage<BadInput>(AllOf(HasSubstr(place), HasSubstr(cause))))
      << text.substr(0, 80);
}

TEST(Sheet, ReadsTheSameHoweverItWasSaved) {
  for (const char* text : {
           "FP64,33.5 teraFLOPS\nBFLOAT16 Tensor Core*,\"1,979 TFLOPS\"\nMemory bandwidth,3.35TB/s",
           "\xEF\xBB\xBFH100 SXM,\r\n\r\nlabel,figure\r\nfp64,33.5 TERAFLOPS\r\n,\r\n"
           "bfloat16 tensor core*,1979 tflops\r\nGPU MEMORY BANDWIDTH,3350 GB/s\r\n",
           "FP64;33,5 TFLOPS\nBF16 Tensor Core*;1.979 TFLOPS\nMemory bandwidth;3,35 TB/s\n",
           "FP64;33,5 TFLOP/s\rBF16 Tensor Core*;1,979 TFLOPS\rMemory bandwidth;3.350 GB/s\r",
           "FP64\t33.5T\nBF16 Tensor\t1\xC2\xA0"
           "979 TFLOPS*\nHBM3 bandwidth\t3.35e12\n",
           "FP64: 33.5 TFLOPS\nBF16 tensor*: 1,979 TFLOPS\nmemory = 3.35 TB/s\n",
           "1,Double precision,33.5,TFLOPS\n2,BF16 Tensor*,1.979,PFLOPS\n3,Memory,3.35,TB/s\n",
           "\"Peak FP64 TFLOPS\",\"33.5\"\n\"BF16\nTensor* (TFLOPS)\", 1979\nMemory (GB/s),3350\n",
           "What,TFLOPS\nFP64,33.5\nBF16 Tensor*,1979\nMemory bandwidth,3.35 TB/s\n",
       }) {
    EXPECT_THAT(read(text), ElementsAre("fp64 33.5", "bf16 matrix * 1979", "memory 3.35")) << text;
  }
}

TEST(Sheet, ReadsWhatDatasheetsPutInOneLine) {
  EXPECT_THAT(read("Tensor Float 32 (TF32),156 TFLOPS | 312 TFLOPS*"),
              ElementsAre("tf32 matrix dense 156", "tf32 matrix sparse 312"));
  EXPECT_THAT(read("Peak FP16 Tensor TFLOPS with FP16 Accumulate,330.3/660.6"),
              ElementsAre("fp16 matrix dense acc16 330.3", "fp16 matrix sparse acc16 660.6"));
  EXPECT_THAT(read("FP16/BF16 (non-Tensor),134 TFLOPS"),
              ElementsAre("bf16 vector 134", "fp16 vector 134"));
  EXPECT_THAT(read("FP8 Tensor with FP32 accumulate,up to 2 PFLOPS"),
              ElementsAre("fp8 matrix 2000"));
}

TEST(Sheet, ReadsTextCopiedFromADatasheet) {
  EXPECT_THAT(read("FP64 34 TFLOPS\nFP32 67TFLOPS\nINT8 Tensor Core 3,958 TOPS\n"
                   "TF32 Tensor Core 494 TFLOPS | 989 TFLOPS*\nGPU Memory 80GB\n"
                   "GPU Memory Bandwidth 4.8TB/s\nNVLink 900GB/s"),
              ElementsAre("fp64 34", "fp32 67", "int8 matrix 3958", "tf32 matrix dense 494",
                          "tf32 matrix sparse 989", "memory 4.8"));
  EXPECT_THAT(read("FP64 99,5 TFLOPS"), ElementsAre("fp64 99.5"));
  EXPECT_THAT(read("Rates in TFLOPS\nFP8 Tensor 3,958"), ElementsAre("fp8 matrix 3958"));
}

TEST(Sheet, ANumberOfTheLabelStaysInIt) {
  EXPECT_THAT(read("FP64 at 1.98 GHz,34 TFLOPS\nFP32 AVX-512,2 TFLOPS\nFP32 AVX 512, 3 TFLOPS\n"
                   "Tensor Float 32,156 TFLOPS"),
              ElementsAre("fp64 34", "fp32 2", "fp32 3", "tf32 156"));
}

TEST(Sheet, AFootnoteMakesItsFiguresSparse) {
  EXPECT_THAT(read("INT8 Tensor Core*,3958 TOPS\n* With sparsity"),
              ElementsAre("int8 matrix sparse 3958"));
}

TEST(Sheet, NoLineIsDroppedInSilence) {
  const Sheet sheet = parse_sheet(
      "H100 FP32 rates (TFLOPS)\nGPU Memory,80GB\nFP32,67 TFLOPS\n\nNVLink,900GB/s\nFP4,N/A\n"
      "FP32 CUDA Cores,16896\n",
      "sheet.csv");
  EXPECT_EQ(sheet.claims.at(0).source, "sheet.csv, line 3");
  EXPECT_THAT(sheet.notes, ElementsAre(HasSubstr("line 1 (H100"), HasSubstr("line 2 (GPU Memory"),
                                       HasSubstr("line 5 (NVLink"), HasSubstr("line 6 (FP4"),
                                       HasSubstr("line 7 (FP32 CUDA")));
}

TEST(Sheet, WhatOnlyLooksLikeAClaimIsListedAsNotChecked) {
  for (const char* text :
       {"Memory Speed,21 Gbps", "MEMORY SPEED,21 GBPS", "Shared memory bandwidth,33 TB/s",
        "L2 cache bandwidth,5 TB/s", "Host memory bandwidth,400 GB/s", "NVLink bandwidth,900 GB/s",
        "Form factor,Single slot", "Form factor,\"Half-height, half-length\"",
        "Half-height, half-length", "Precision,Single", "Tensor Cores,528", "H100 FP32 rates,",
        "FP32 rates of 2024", "* FP16 with sparsity"}) {
    const Sheet sheet = parse_sheet(text, "sheet.csv");
    EXPECT_THAT(sheet.claims, ElementsAre()) << text;
    EXPECT_THAT(sheet.notes, ElementsAre(HasSubstr("line 1"))) << text;
  }
}

TEST(Sheet, ABandwidthOfNoLinkOrCacheIsTheMemorys) {
  for (const char* text : {"Peak bandwidth,9 TB/s", "GPU Bandwidth,9 TB/s",
                           "PCIe card memory bandwidth,9 tb/s", "Memory speed,9 TB/s"}) {
    EXPECT_THAT(read(text), ElementsAre("memory 9")) << text;
  }
}

TEST(Sheet, AMistypedClaimIsRefused) {
  expect_refusal("FP32 67", "line 1", "cell of its own");
  expect_refusal("title\nFP32,", "line 2", "no figure");
  expect_refusal("FP46 Tensor,900", "line 1", "no number type");
  expect_refusal("Memory bandwidth,900 Gb/s", "line 1", "bits");
  EXPECT_THROW(parse_claim("memory=21Gbps"), BadInput);
}

TEST(Sheet, WhatIsAmbiguousNamesTheLineAndTheCause) {
  expect_refusal("title\nFP64;15,360 GFLOPS", "line 2", "15360 or 15.36");
  expect_refusal("BF16 Tensor,1,979 TFLOPS", "line 1", "quotes");
  expect_refusal("FP64,34 TFLOPS,30 TFLOPS", "line 1", "several figures");
  expect_refusal("FP64,34 | 30 TFLOPS", "line 1", "Keep one");
  expect_refusal("FP8 Tensor 3,958 TFLOPS 989 TFLOPS", "line 1", "several figures");
  expect_refusal("FP64,34 TFLOPS\nFP8 Tensor 3,958 TFLOPS", "line 2", "a colon before");
  expect_refusal("FP64,34", "line 1", "no unit");
  expect_refusal("FP64,2 x 34 TFLOPS", "line 1", "no unit");
  expect_refusal("FP64,34 GB/s", "line 1", "does not fit");
  expect_refusal("FP64,-34 TFLOPS", "line 1", "no figure");
  expect_refusal("FP64,0 TFLOPS", "line 1", "above zero");
  expect_refusal("FP64,1e-300 TFLOPS", "line 1", "above zero");
  expect_refusal("FP64,3.4.5 TFLOPS", "line 1", "not a number");
  expect_refusal("\n\nFP46,34 TFLOPS", "line 3", "no number type");
  expect_refusal("FP64,\"34 TFLOPS\nFP32,67 TFLOPS", "line 1", "quote");
  expect_refusal(std::string("\xFF\xFE"
                             "F\0P\0",
                             6),
                 "line 1", "UTF-8");
  expect_refusal("FP64," + std::string(5000, '1'), "line 1", "1000 bytes");
}

TEST(Sheet, AnyTextGivesPositiveRatesOrAMessage) {
  const std::array pieces{"FP64", "BF16", " Tensor", "memory", ",",       ";", "\"",
                          "\n",   "1",    "979",     ".",      " TFLOPS", "T", " GB/s",
                          "*",    "|",    ":",       "=",      "e9",      " ", "\xFF"};
  std::mt19937 random(3);
  int claims = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    std::string text = trial % 2 == 0 ? "FP64,1" : "";
    for (auto count = random() % 9; count > 0; --count) text += pieces.at(random() % pieces.size());
    try {
      for (const StatedClaim& claim : parse_sheet(text, "sheet.csv").claims) {
        EXPECT_GT(claim.rate, 0) << text;
        ++claims;
      }
    } catch (const BadInput& error) {
      EXPECT_THAT(error.what(), HasSubstr("sheet.csv, line ")) << text;
    }
  }
  EXPECT_GT(claims, 0);
}

TEST(Sheet, AnyRateIsReadExactlyInAnySpelling) {
  const std::array separators{",", ";", "\t", ": "};
  const std::array<std::pair<const char*, double>, 5> units{
      {{" TFLOPS", 1e12}, {"T", 1e12}, {" teraFLOPS", 1e12}, {" GFLOP/s", 1e9}, {" pflops", 1e15}}};
  std::mt19937 random(4);
  for (int trial = 0; trial < 300; ++trial) {
    const std::string separator = separators.at(random() % separators.size());
    const auto& [unit, factor] = units.at(random() % units.size());
    const auto hundredths = 1 + (random() % 999'999);
    const std::string figure = fmt::format("{}{}{:02}{}", hundredths / 100,
                                           random() % 2 == 0 ? '.' : ',', hundredths % 100, unit);
    const std::string text = fmt::format("Title\r\n\r\nFP32{0}{1}{2}{1}\r\n", separator,
                                         separator == "," ? "\"" : "", figure);
    const Sheet sheet = parse_sheet(text, "sheet.csv");
    ASSERT_EQ(sheet.claims.size(), 1U) << text;
    EXPECT_DOUBLE_EQ(sheet.claims[0].rate, static_cast<double>(hundredths) / 100 * factor) << text;
  }
}

TEST(Sheet, AStraySemicolonOrTabAmongCommasIsText) {
  const std::string rest = "\nFP32,67 TFLOPS\nINT32,33 TOPS\n";
  for (const char* line : {"FP64&nbsp;,34 TFLOPS", "FP64 (boost; peak),34 TFLOPS",
                           "FP64\tpeak,34 TFLOPS", "FP64;34,0 TFLOPS", "FP64, peak;34,0 TFLOPS"}) {
    EXPECT_THAT(read(line + rest), ElementsAre("fp64 34", "fp32 67", "int32 33")) << line;
  }
  expect_refusal("FP64&nbsp;,34 TFLOPS", "line 1", "no figure");
}

TEST(Sheet, ATypeThatALabelRepeatsIsOneClaim) {
  EXPECT_THAT(read("INT8 (int8 inputs),67 TOPS"), ElementsAre("int8 67"));
}

TEST(ClaimOption, TakesTypesRowPatternsAndDatasheetLabels) {
  EXPECT_THAT(in_words(parse_claim("fp64=2.3T")), ElementsAre("fp64 2.3"));
  EXPECT_THAT(in_words(parse_claim("FP64=2,3 TFLOPS")), ElementsAre("fp64 2.3"));
  EXPECT_THAT(in_words(parse_claim("mma-sparse.fp8=3.958P")),
              ElementsAre("fp8 matrix sparse 3958"));
  EXPECT_THAT(in_words(parse_claim("read.dram=3350G")), ElementsAre("memory 3.35"));
  for (const char* text :
       {"", "fp64", "fp64=", "=2T", "fp46=2T", "fp64=2.3", "fp64=-2T", "fp64=2X"}) {
    EXPECT_THROW(parse_claim(text), BadInput) << text;
  }
}

}  // namespace
}  // namespace peakbench::specs
