// A table as people and spreadsheets save it: with commas, semicolons or tabs, decimal points or commas,
// a title above the header, empty rows and further columns. Errors name the file, the line and the column.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace evenlight {

class Table {
 public:
  /// Keeps the columns with these names, and numbers them in this order.
  Table(const std::filesystem::path& path, std::vector<std::string> columns);
  /// A file that needs no header, as it has just these columns. Spaces may separate them too.
  static Table of_numbers(const std::filesystem::path& path, std::vector<std::string> columns);

  [[nodiscard]] int rows() const { return static_cast<int>(rows_.size()); }
  [[nodiscard]] int line(int row) const { return rows_[row].line; }
  /// Both throw if the cell is empty.
  [[nodiscard]] const std::string& text(int row, int column) const;
  [[nodiscard]] double number(int row, int column) const;
  [[noreturn]] void fail(int row, const std::string& why) const;

  struct Row {
    int line;
    std::vector<std::string> cells;
  };

 private:
  Table() = default;
  void keep(std::vector<Row> rows);

  std::filesystem::path path_;
  std::vector<std::string> columns_;
  std::vector<Row> rows_;
  std::string decimal_marks_;  // those that some number can only have meant as one
};

}  // namespace evenlight
