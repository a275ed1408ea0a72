#include "io/stamp.h"

#include <xxhash.h>

#include <array>
#include <cinttypes>

#include "evenlight/photo.h"
#include "evenlight/version.h"

namespace evenlight {
namespace {

std::string hexadecimal(std::uint64_t number) {
  std::array<char, 17> text{};
  std::snprintf(text.data(), text.size(), "%016" PRIx64, number);
  return text.data();
}

}  // namespace

std::uint64_t digest_of(const InputFile& file) {
  std::uint64_t digest = 0;
  file.for_each_part([&](ByteSpan part) { digest = XXH3_64bits_withSeed(part.data(), part.size(), digest); });
  return digest;
}

std::string stamp_of(const InputFile& input, const std::string& recipe) {
  return std::string(kStampPrefix) + kVersion + ' ' +
         hexadecimal(XXH3_64bits_withSeed(recipe.data(), recipe.size(), digest_of(input)));
}

std::string size_suffix(std::uint64_t file_size) { return '/' + hexadecimal(file_size); }

bool is_made_from(const std::filesystem::path& output, const std::filesystem::path& input,
                  const std::string& recipe) {
  std::error_code missing;
  if (!is_regular_file(output, missing) || !is_regular_file(input, missing)) return false;
  try {
    const InputFile file(output);
    const std::string stamp = stamp_of(InputFile(input), recipe);
    const std::string_view text = text_of(file.bytes());
    constexpr std::size_t kHead = 1 << 17;
    constexpr std::string_view kEndOfPng{"\0\0\0\0IEND\xAE\x42\x60\x82", 12};
    std::string_view body = text;
    if (body.size() > 16 && body.ends_with(kEndOfPng)) body.remove_suffix(4 + kEndOfPng.size());
    if (body.ends_with('\0')) body.remove_suffix(1);  // WebP's padding
    return body.ends_with(stamp) ||
           text.substr(0, kHead).find(stamp + size_suffix(text.size())) != std::string_view::npos;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace evenlight
