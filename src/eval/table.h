// A CSV file with a header. Errors name the file, the line and the column.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace evenlight {

class Table {
 public:
  explicit Table(const std::filesystem::path& path);

  [[nodiscard]] int rows() const { return static_cast<int>(lines_.size()) - 1; }
  [[nodiscard]] const std::string& text(int row, const std::string& column) const;
  [[nodiscard]] double number(int row, const std::string& column) const;
  [[noreturn]] void fail(int row, const std::string& why) const;

 private:
  struct Line {
    int number;
    std::vector<std::string> cells;
  };
  std::filesystem::path path_;
  std::vector<Line> lines_;  // the header first
};

}  // namespace evenlight
