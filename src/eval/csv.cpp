#include "eval/html.h"
#include "eval/report.h"

namespace evenlight {
namespace {

// An apostrophe keeps a spreadsheet from running a name as a formula. Its extension keeps it from being
// taken for a number or a date.
std::string text_cell(const std::string& text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  std::string cell = first != 0 || text.find_first_of("=+-@") == 0 ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace

std::string csv_of(const Evaluation& evaluation) {
  std::string csv = "picture,method";
  for (const std::string& metric : evaluation.metrics) csv += ',' + metric;
  csv += '\n';
  for (const MethodResult& method : evaluation.methods) {
    for (std::size_t i = 0; i < evaluation.pictures.size(); ++i) {
      csv += text_cell(evaluation.pictures[i]) + ',' + method.label;
      for (const std::string& metric : evaluation.metrics)
        csv += ',' + decimal(method.errors.at(metric).values[i], 4);
      csv += '\n';
    }
  }
  return csv;
}

}  // namespace evenlight
