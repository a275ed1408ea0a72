#include "options/edit.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/base64.h"
#include "core/file.h"
#include "core/unicode.h"
#include "options/table.h"
#include "options/text.h"

namespace evenlight {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;
using Kind = OptionInfo::Kind;

constexpr std::string_view kFormat = "evenlight-edit";
constexpr int kVersion = 1;
constexpr std::size_t kLargestFile = 64 << 20;

[[noreturn]] void damaged_edit(const std::string& why) {
  throw Error(Error::Code::kDamaged, "the edit is damaged: " + why);
}

const OptionInfo& info_of(const std::string& name) {
  const OptionInfo& info = option_named(name).info;
  if (!info.in_edits) invalid("an edit cannot hold the option " + name);
  return info;
}

// An edit holds the contents of a mask or a light file, so that it can move with its photo.
bool is_held_whole(const std::string& name) { return name == "protect" || name == "light"; }

std::variant<std::monostate, Image, LightFile> decoded(const std::string& name, ByteSpan file) {
  if (name == "light") return LightFile::parse(file);
  return Photo::decode(file).image();
}

void check_size(std::string_view json) {
  if (json.size() > kLargestFile) throw Error(Error::Code::kTooLarge, "the edit is larger than 64 MiB");
}

void check_options(const Edit& edit) { edit.under({}).method.check(); }

Json json_of(const OptionInfo& info, const std::vector<std::string>& values) {
  if (info.repeats()) return values;
  if (info.kind == Kind::kFlag) return values.front() == "true";
  if (info.kind != Kind::kNumber) return values.front();
  const double number = OptionText{info.name, values.front()}.number();
  return std::isfinite(number) ? Json(number) : Json(values.front());
}

std::vector<std::string> values_of(const OptionInfo& info, const Json& json) {
  if (info.repeats()) return json;
  if (json.is_number()) return {number_text(json)};
  if (json.is_boolean()) return {json.dump()};
  return {json.get<std::string>()};
}

}  // namespace

fs::path Edit::file_of(const fs::path& photo) { return photo.string() + ".evenlight"; }

Edit Edit::open(const fs::path& photo) { return Impl::open(photo, Impl::Mask::kRead); }
Edit Edit::parse(std::string_view json) { return Impl::parse(json, Impl::Mask::kRead); }

Edit Edit::Impl::open(const fs::path& photo, Mask mask) {
  const fs::path path = file_of(photo);
  std::error_code missing;
  if (photo == "-" || !exists(symlink_status(path, missing))) return {};
  return naming(path, [&] { return parse(text_of(InputFile(path).bytes()), mask); });
}

void Edit::save(const fs::path& photo) const {
  if (photo == "-") invalid("standard input cannot have an edit");
  if (!empty()) {
    const std::string text = json();
    naming(photo, [&] {
      check_size(text);
      check_options(*this);
    });
    return write_file(file_of(photo), bytes_of(text), true);
  }
  std::error_code error;
  if (exists(symlink_status(file_of(photo), error)) && !fs::remove(file_of(photo), error))
    throw Error(Error::Code::kIo, file_of(photo).string() + ": " + error.message());
}

Edit Edit::Impl::parse(std::string_view json, Mask mask) {
  check_size(json);
  const auto shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > 4) damaged_edit("it is nested too deeply");
    return true;
  };
  Edit edit;
  try {
    const Json file = Json::parse(json, shallow);
    if (file.at("format").get<std::string>() != kFormat) damaged_edit("it is of another format");
    if (file.at("version") != kVersion)
      throw Error(Error::Code::kUnsupported, "the edit is from a later release of evenlight");
    if (!file.at("options").is_object()) damaged_edit("its options are not an object");
    for (const auto& [name, stored] : file.at("options").items()) {
      Value value{values_of(info_of(name), stored)};
      if (value.texts.empty() || (name == "protect" && mask == Mask::kLeftOut)) continue;
      if (is_held_whole(name)) value.file = decoded(name, from_base64(value.texts.front()));
      edit.values_[name] = std::move(value);
    }
    check_options(edit);
  } catch (const Json::exception& error) {
    damaged_edit(error.what());
  } catch (const Error& error) {
    if (error.code() != Error::Code::kInvalidArgument) throw;
    damaged_edit(error.what());
  }
  return edit;
}

std::string Edit::json() const {
  Json options = Json::object();
  for (const auto& [name, value] : values_) options[name] = json_of(info_of(name), value.texts);
  return Json{{"format", kFormat}, {"version", kVersion}, {"options", options}}.dump(2) + '\n';
}

void Edit::set(const std::string& name, const std::string& value) {
  const OptionInfo& info = info_of(name);
  if (is_held_whole(name)) {
    values_[name] = naming(value, [&] {
      const InputFile file(value);
      if (file.bytes().size() > kLargestFile / 2)
        throw Error(Error::Code::kTooLarge, "an edit holds files of up to 32 MiB");
      return Value{{base64(copy_of(file.bytes()))}, decoded(name, file.bytes())};
    });
    return;
  }
  if (as_utf8(value) != value) invalid("an edit holds only UTF-8 text");
  Settings().set(name, value);
  const OptionText text{name, value};
  if (!info.choices.empty()) static_cast<void>(text.choice(info.choices));
  if (!info.repeats()) reset(name);
  values_[name].texts.push_back(info.kind == Kind::kNumber ? number_text(text.number()) : value);
}

void check_leader(const fs::path& leader) {
  std::error_code missing;
  if (!is_regular_file(leader, missing) || !format_of_file(leader))
    throw Error(Error::Code::kIo, leader.string() + ": the photo to look like is missing, or is no photo");
}

void Edit::set_like(const fs::path& photo, const fs::path& leader) {
  check_leader(leader);
  // Only the folders are resolved, since a leader that is a link has its own edit beside it.
  const auto folder_of = [](const fs::path& file) { return fs::absolute(file).parent_path(); };
  set("like", (fs::relative(folder_of(leader), folder_of(photo)) / leader.filename()).lexically_normal());
}

fs::path Edit::Impl::leader_of(const fs::path& photo, const Edit& edit, const Settings& settings) {
  const auto found = edit.values_.find("like");
  if (found == edit.values_.end() || settings.given.contains("like")) return settings.like;
  const std::string& name = found->second.texts.front();
  return name.empty() ? fs::path() : photo.parent_path() / name;
}

void Edit::merge(const Edit& later) {
  for (const auto& [name, value] : later.values_) values_[name] = value;
}

Settings Edit::under(Settings settings) const {
  const std::set<std::string> given = settings.given;
  const std::vector<fs::path> inputs = settings.save.inputs;
  const std::string method = settings.method.name;
  for (const auto& [name, value] : values_) {
    if (given.contains(name)) continue;
    if (const auto* mask = std::get_if<Image>(&value.file)) {
      settings.controls.protect = *mask;
    } else if (const auto* light = std::get_if<LightFile>(&value.file)) {
      settings.light = *light;
    } else {
      for (const std::string& text : value.texts) settings.set(name, text);
    }
  }
  // Options that were chosen for one method go with it, if another takes its place.
  if (values_.contains("method") || given.contains("method")) {
    if (settings.method.name != method) settings.method.weights.clear();
    settings.method = narrowed_to(settings.method.name, settings.method);
  }
  settings.given = given;
  settings.save.inputs = inputs;
  return settings;
}

}  // namespace evenlight
