// libFuzzer's entry points. The last argument, --NAME, picks the parser; without one, the names are printed.
#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "parsers.h"

namespace {

const evenlight::Parser* parser = nullptr;

}  // namespace

extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

int LLVMFuzzerInitialize(int* count, char*** words) {
  for (const auto& [name, candidate] : evenlight::parsers()) {
    if (*count == 1) std::puts(name.c_str());
    if ((*words)[*count - 1] == "--" + name) parser = &candidate;
  }
  if (parser == nullptr) std::exit(*count == 1 ? 0 : 2);
  return 0;
}

// An empty corpus starts from the parser's sample.
std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                    unsigned /*seed*/) {
  static const evenlight::Bytes kSample = parser->sample();
  if (size > 1) return LLVMFuzzerMutate(data, size, room);
  return std::copy_n(kSample.begin(), std::min(room, kSample.size()), data) - data;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    parser->parse({data, size});
  } catch (const evenlight::Error&) {
    // A refusal is the right answer to most inputs.
  }
  return 0;
}
}
