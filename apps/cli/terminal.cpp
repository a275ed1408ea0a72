#include "terminal.h"

#include "core/system/system.h"

namespace evenlight::cli {

std::string printable(std::string_view text) {
  std::string result;
  for (const char c : text) {
    const auto code = static_cast<unsigned char>(c);
    if (code < 0x20 || code == 0x7F) {
      result += {'\\', 'x', "0123456789abcdef"[code >> 4], "0123456789abcdef"[code & 15]};
    } else {
      result += c;
    }
  }
  return result;
}

void complain(std::string_view message) {
  // Without std::format, whose errors `main` could not catch here.
  std::fprintf(stderr, "evenlight: %s\n", printable(message).c_str());
}

void ProgressBar::show(int done, int total) {
  constexpr int kWidth = 30;
  const Clock::time_point now = Clock::now();
  if (total < 2 || done < 1 || (visible_ && now - drawn_ < std::chrono::milliseconds(100)) ||
      !errors_go_to_a_terminal())
    return;
  const auto left = static_cast<int>(
      std::chrono::ceil<std::chrono::seconds>((now - start_) / done * (total - done)).count());
  const std::string bar(static_cast<std::size_t>(kWidth) * done / total, '#');
  say(stderr, "\r{:10} [{:{}}] {}/{}, {}:{:02} left\x1b[K", label_, bar, kWidth, done, total, left / 60,
      left % 60);
  drawn_ = now;
  visible_ = true;
}

void ProgressBar::clear() {
  if (visible_) std::fputs("\r\x1b[K", stderr);
  visible_ = false;
}

}  // namespace evenlight::cli
