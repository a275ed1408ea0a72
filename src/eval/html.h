// Pieces of a web page.
#pragma once

#include <initializer_list>
#include <string>

#include "evenlight/image.h"

namespace evenlight {

/// With a decimal point in every locale.
std::string decimal(double value, int places);

/// Markup, which text can only enter by being escaped.
class Html {
 public:
  Html() = default;
  Html(std::string_view text);
  Html(const std::string& text) : Html(std::string_view(text)) {}
  Html(const char* text) : Html(std::string_view(text)) {}
  /// A coordinate.
  Html(double number) : markup_(decimal(number, 1)) {}

  /// Adds markup, with a part in place of each {}.
  Html& add(std::string_view markup, std::initializer_list<Html> parts = {});
  [[nodiscard]] const std::string& markup() const { return markup_; }

 private:
  std::string markup_;
};

/// An 8-bit sRGB picture as a URL that holds it.
std::string data_url(const Image& image);

}  // namespace evenlight
