// The forms in which the server answers.
#pragma once

#include <httplib.h>

#include <nlohmann/json.hpp>

#include "evenlight/image.h"
#include "scratch.h"

namespace evenlight::web {

using Json = nlohmann::json;

/// Bytes of a file name that are not UTF-8 become U+FFFD.
void send_json(httplib::Response& response, const Json& value);
/// As RGBA with no encoding, which on loopback is both the fastest and exact.
void send_picture(httplib::Response& response, const Image& picture);
void send_file(httplib::Response& response, const fs::path& path);
/// A file of the page itself.
void send_page(httplib::Response& response, const std::string& name);

}  // namespace evenlight::web
