// What the commands print.
#pragma once

#include <chrono>
#include <cstdio>
#include <format>
#include <string>

namespace evenlight::cli {

/// With control characters escaped, so that a file name can neither break a line nor steer the terminal.
std::string printable(std::string_view text);

/// As std::print, but a stream that fails does not stop the work: `main` checks standard output at the end.
template <typename... Values>
void say(std::FILE* stream, std::format_string<Values...> form, Values&&... values) {
  std::fputs(std::format(form, std::forward<Values>(values)...).c_str(), stream);
}

/// One line on standard error.
void complain(std::string_view message);

/// A bar with the time left, on standard error if that is a terminal. Not for several threads at once.
class ProgressBar {
 public:
  explicit ProgressBar(const char* label) : label_(label) {}
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { clear(); }

  void show(int done, int total);
  /// Makes room for other output, until the next `show`.
  void clear();

 private:
  using Clock = std::chrono::steady_clock;
  const char* label_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point drawn_;
  bool visible_ = false;
};

}  // namespace evenlight::cli
