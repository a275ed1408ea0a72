#include "eval/table.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/file.h"

namespace evenlight {

Table::Table(const std::filesystem::path& path) : path_(path) {
  std::string text = naming(path, [&] { return std::string(text_of(InputFile(path).bytes())); }) + '\n';
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  Line line{1, {""}};
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '"' && !(quoted && text[at + 1] == '"')) {
      quoted = !quoted;
    } else if (c == ',' && !quoted) {
      line.cells.emplace_back();
    } else if (c == '\n' && !quoted) {
      if (line.cells != std::vector<std::string>{""}) lines_.push_back(line);
      line = {line.number + 1, {""}};
    } else if (c != '\r') {
      line.cells.back() += c;
      at += c == '"' ? 1 : 0;
    }
  }
  if (lines_.empty() || quoted)
    damaged(path.string() + (quoted ? ": a quote is not closed" : ": the table is empty"));
}

const std::string& Table::text(int row, const std::string& column) const {
  const std::vector<std::string>& header = lines_.front().cells;
  const std::size_t index = std::find(header.begin(), header.end(), column) - header.begin();
  if (index == header.size()) fail(-1, "there is no column " + column);
  if (index >= lines_[row + 1].cells.size()) fail(row, "there is no value for " + column);
  return lines_[row + 1].cells[index];
}

double Table::number(int row, const std::string& column) const {
  const std::string& cell = text(row, column);
  double value = NAN;
  if (std::from_chars(cell.data(), cell.data() + cell.size(), value).ptr != cell.data() + cell.size() ||
      !std::isfinite(value)) {
    fail(row, column + " is \"" + cell + "\", not a number");
  }
  return value;
}

void Table::fail(int row, const std::string& why) const {
  damaged(path_.string() + ", line " + std::to_string(lines_[row + 1].number) + ": " + why);
}

}  // namespace evenlight
