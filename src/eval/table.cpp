#include "eval/table.h"

#include <iconv.h>
#include <strings.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "core/file.h"

namespace evenlight {
namespace {

namespace fs = std::filesystem;
using Row = Table::Row;

constexpr std::string_view kSeparators = "\t;,|";

// UTF-8, or the UTF-16 that spreadsheets call Unicode text.
std::string read_text(const fs::path& path) {
  std::string text(text_of(InputFile(path).bytes()));
  if (text.starts_with("\xEF\xBB\xBF")) return text.substr(3);
  if (!text.starts_with("\xFF\xFE") && !text.starts_with("\xFE\xFF")) return text;
  std::string converted(2 * text.size(), ' ');
  char* from = text.data();
  char* to = converted.data();
  std::size_t unread = text.size();
  std::size_t room = converted.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  if (unread > 0) damaged("the text is damaged; save it as CSV in UTF-8");
  return converted.substr(0, converted.size() - room);
}

void trim(std::string& cell) {
  cell.erase(cell.find_last_not_of(" \t") + 1);
  cell.erase(0, cell.find_first_not_of(" \t"));
}

// Leaves out empty rows, and the empty cells at a row's end. A run of spaces separates only once.
std::vector<Row> split(const std::string& text, char separator) {
  std::vector<Row> rows;
  int line = 1;
  Row row{line, {""}};
  const auto end_row = [&] {
    for (std::string& cell : row.cells) trim(cell);
    while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
    if (!row.cells.empty()) rows.push_back(row);
    row = {line, {""}};
  };
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '\r' && text[at + 1] == '\n') continue;
    const bool ends_line = c == '\n' || c == '\r';
    line += ends_line ? 1 : 0;
    std::string& cell = row.cells.back();
    if (quoted && c == '"' && text[at + 1] == '"') {
      cell += text[++at];
    } else if (c == '"' && (quoted || cell.find_first_not_of(' ') == std::string::npos)) {
      quoted = !quoted;
    } else if (quoted || (c != separator && !ends_line)) {
      cell += c;
    } else if (ends_line) {
      end_row();
    } else if (separator != ' ' || !cell.empty()) {
      row.cells.emplace_back();
    }
  }
  if (quoted) damaged("the quote that opens on line " + std::to_string(row.line) + " is not closed");
  end_row();
  return rows;
}

bool has(const std::string& text, char c) { return text.find(c) != std::string::npos; }

// With either decimal mark.
std::optional<double> number_in(std::string cell) {
  std::replace(cell.begin(), cell.end(), ',', '.');
  double value = NAN;
  const char* end = cell.data() + cell.size();
  const bool is_whole = std::from_chars(cell.data() + (cell.starts_with('+') ? 1 : 0), end, value).ptr == end;
  return is_whole && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

// As in 4,095.
bool may_mark_thousands(const std::string& number, char mark) {
  const std::size_t first = number.find_first_not_of("+-");
  const std::size_t at = number.find(mark);
  return at != std::string::npos && at + 4 == number.size() && at > first && at <= first + 3 &&
         number[first] != '0';
}

// Where each name is in the row, as far as they are found.
std::vector<std::size_t> places_in(const Row& header, const std::vector<std::string>& names) {
  std::vector<std::size_t> places;
  for (const std::string& name : names) {
    const auto is_it = [&](std::string cell) {
      std::replace(cell.begin(), cell.end(), ' ', '_');
      return strcasecmp(cell.c_str(), name.c_str()) == 0;
    };
    const auto found = std::find_if(header.cells.begin(), header.cells.end(), is_it);
    if (found == header.cells.end()) break;
    if (std::any_of(found + 1, header.cells.end(), is_it)) damaged("two columns are called " + name);
    places.push_back(found - header.cells.begin());
  }
  return places;
}

// The header says which separator is the right one.
std::vector<Row> rows_below_header(const std::string& text, const std::vector<std::string>& columns) {
  std::size_t most_found = 0;
  for (const char separator : kSeparators) {
    std::vector<Row> rows = split(text, separator);
    for (auto header = rows.begin(); header != rows.end(); ++header) {
      const std::vector<std::size_t> places = places_in(*header, columns);
      most_found = std::max(most_found, places.size());
      if (places.size() < columns.size()) continue;
      std::vector<Row> kept;
      for (auto row = header + 1; row != rows.end(); ++row) {
        if (row->cells.size() > header->cells.size())
          damaged("line " + std::to_string(row->line) + " has more cells than the header");
        row->cells.resize(header->cells.size());
        kept.push_back({row->line, {}});
        for (const std::size_t place : places) kept.back().cells.push_back(row->cells[place]);
      }
      return kept;
    }
  }
  damaged("there is no column " + columns[most_found]);
}

// The first row of numbers says which separator is the right one.
std::vector<Row> rows_of_numbers(const std::string& text, std::size_t columns) {
  std::vector<Row> best;
  for (const char separator : std::string(kSeparators) + ' ') {
    std::vector<Row> rows = split(text, separator);
    const auto first = std::find_if(rows.begin(), rows.end(), [&](const Row& row) {
      return row.cells.size() == columns && std::all_of(row.cells.begin(), row.cells.end(), number_in);
    });
    if (first == rows.end() || (!best.empty() && best[0].line <= first->line)) continue;
    // Only a title or a header may come before, not a row with a slip in it.
    rows.erase(rows.begin(), std::find_if(rows.begin(), first, [](const Row& row) {
                 return std::any_of(row.cells.begin(), row.cells.end(), number_in) &&
                        row.cells[0].find_first_of("0123456789") != std::string::npos;
               }));
    best = std::move(rows);
  }
  if (best.empty()) damaged("no line has " + std::to_string(columns) + " numbers");
  return best;
}

}  // namespace

Table::Table(const fs::path& path, std::vector<std::string> columns)
    : path_(path), columns_(std::move(columns)) {
  keep(naming(path, [&] { return rows_below_header(read_text(path), columns_); }));
}

Table Table::of_numbers(const fs::path& path, std::vector<std::string> columns) {
  Table table;
  table.path_ = path;
  table.columns_ = std::move(columns);
  table.keep(naming(path, [&] { return rows_of_numbers(read_text(path), table.columns_.size()); }));
  return table;
}

void Table::keep(std::vector<Row> rows) {
  rows_ = std::move(rows);
  for (int row = 0; row < this->rows(); ++row) {
    std::vector<std::string>& cells = rows_[row].cells;
    if (cells.size() > columns_.size())
      fail(row, "there are more than " + std::to_string(columns_.size()) + " values");
    cells.resize(columns_.size());
    for (const std::string& cell : cells) {
      for (const char mark : {'.', ','}) {
        if (has(cell, mark) && !has(decimal_marks_, mark) && number_in(cell) &&
            !may_mark_thousands(cell, mark))
          decimal_marks_ += mark;
      }
    }
  }
}

const std::string& Table::text(int row, int column) const {
  const std::string& cell = rows_[row].cells[column];
  if (cell.empty()) fail(row, "there is no value for " + columns_[column]);
  return cell;
}

double Table::number(int row, int column) const {
  const std::string& cell = text(row, column);
  const std::optional<double> value = number_in(cell);
  const std::string what = columns_[column] + " is \"" + cell + '"';
  if (!value) fail(row, what + ", not a number");
  const char mark = has(cell, ',') ? ',' : '.';
  if (!may_mark_thousands(cell, mark) || decimal_marks_ == std::string{mark}) return *value;
  if (decimal_marks_.size() == 1) return std::round(*value * 1000);
  if (mark == ',' || !decimal_marks_.empty())
    fail(row, what + ", which can be read in two ways; save numbers without thousands separators");
  return *value;
}

void Table::fail(int row, const std::string& why) const {
  damaged(path_.string() + ", line " + std::to_string(line(row)) + ": " + why);
}

}  // namespace evenlight
