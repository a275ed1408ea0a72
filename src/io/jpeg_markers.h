// The markers of JPEG (ITU-T T.81). Other formats hold JPEGs too, so these need no codec.
#pragma once

#include <string_view>

namespace evenlight::marker {

// Each follows a byte of 0xFF.
constexpr int kBaseline = 0xC0;  // the lowest marker, and the first of those that start a frame
constexpr int kExtended = 0xC1;
constexpr int kProgressive = 0xC2;
constexpr int kLossless = 0xC3;
constexpr int kHuffman = 0xC4;
constexpr int kArithmetic = 0xC9;
constexpr int kArithmeticProgressive = 0xCA;
constexpr int kFirstRestart = 0xD0;
constexpr int kLastRestart = 0xD7;
constexpr int kRestarts = kLastRestart - kFirstRestart + 1;  // they count round
constexpr int kStart = 0xD8;
constexpr int kEnd = 0xD9;
constexpr int kScan = 0xDA;
constexpr int kQuantisation = 0xDB;
constexpr int kRestartInterval = 0xDD;
constexpr int kFill = 0xFF;
constexpr int app(int number) { return 0xE0 + number; }

constexpr std::string_view kStartBytes = "\xFF\xD8";
constexpr std::string_view kEndBytes = "\xFF\xD9";
constexpr std::string_view kScanBytes = "\xFF\xDA";

}  // namespace evenlight::marker
