#include "routes.h"

#include <charconv>

#include "refusal.h"
#include "replies.h"

namespace evenlight::web {
namespace {

using httplib::Request;
using httplib::Response;

constexpr Fit kThumbnail{256, 256};
constexpr int kLargestSide = 3072;
constexpr int kLargestDetail = 8192;

Json entry_of(const File& photo, const Album& album) {
  Json entry{{"id", photo.id}, {"name", photo.name}, {"isUpload", photo.is_upload}, {"edit", Json::object()}};
  try {
    entry["edit"] = options_of(album.edit(photo));
  } catch (const Error& error) {
    entry["damage"] = album.for_user(error.what());
  }
  return entry;
}

Json session_of(Site& site) {
  const bool is_idle = site.task.if_idle([&] { site.album.read(); });
  Json photos = Json::array();
  for (const File& photo : site.album.photos()) photos.push_back(entry_of(photo, site.album));
  Json descriptions = Json::object();
  for (const MethodInfo& method : methods()) descriptions[method.name] = method.description;
  return {{"id", site.album.id()}, {"folder", site.album.folder()},    {"output", site.album.output()},
          {"photos", photos},      {"options", describe_options()},    {"methods", descriptions},
          {"busy", !is_idle},      {"uploadLimit", site.upload_limit}, {"weights", site.album.weights()}};
}

// Takes edits by id, all or none, and says why any of them could not be written.
Json save_edits(Album& album, const Json& edits) {
  std::vector<std::pair<File, Edit>> checked;
  for (const auto& [id, options] : edits.items()) {
    const File photo = album.find(id);
    checked.emplace_back(photo, edit_from(options, photo, album));
  }
  Json unsaved = Json::object();
  for (const auto& [photo, edit] : checked) {
    try {
      album.set_edit(photo, edit);
    } catch (const Error& error) {
      unsaved[photo.id] = album.for_user(error.what());
    }
  }
  return {{"unsaved", unsaved}};
}

// A photo joins the album. A mask or a light comes back as an edit holds it.
Json receive(Site& site, const Request& request, const httplib::ContentReader& read) {
  const auto write = [&](std::ostream& file) {
    return read([&](const char* bytes, std::size_t size) {
      return file.write(bytes, static_cast<std::streamsize>(size)).good();
    });
  };
  const Arrival arrival{request.get_param_value("name"),
                        std::stoull(request.get_header_value("Content-Length")), write};
  const std::string kind = request.matches[1];
  if (kind == "photo") {
    File added;
    if (!site.task.if_idle([&] { added = site.album.add(arrival); })) throw Refusal(Status::kConflict, kBusy);
    return entry_of(added, site.album);
  }
  Edit edit;
  site.album.receive(arrival, [&](const fs::path& path) { edit.set(kind, path.string()); });
  return options_of(edit);
}

// A request about one photo. What its query holds besides measures is options, on trial over the photo's
// edit.
class Asked {
 public:
  Asked(Site& site, const Request& request, Response& response)
      : site_(site),
        response_(response),
        query_(request.params),
        photo_(site.album.find(request.matches[1])) {}

  void thumbnail() {
    const std::shared_ptr<Proof> proof = site_.thumbnails.open(photo_.path, kThumbnail);
    const Light light = proof->light(corrector());
    response_.set_header("Doubtful", light.is_doubtful() ? "true" : "false");
    send_picture(response_, proof->after(light));
  }

  void before() { send_picture(response_, preview()->before()); }

  void draft() {
    const std::shared_ptr<Proof> proof = preview();
    send_picture(response_, proof->draft(corrector()));
  }

  void after() {
    const std::shared_ptr<Proof> proof = preview();
    send_picture(response_, proof->after(proof->light(corrector())));
  }

  void map() {
    const int side = take("map", kLargestSide, kLargestSide);
    const std::shared_ptr<Proof> proof = preview();
    send_picture(response_, proof->map(proof->light(corrector()), side));
  }

  void detail_before() {
    const Area area = take_area();
    send_picture(response_, site_.loupe.before(photo_.path), area);
  }

  void detail_after() {
    const Area area = take_area();
    send_picture(response_, site_.loupe.after(photo_.path, corrector()), area);
  }

  void summary() {
    const std::shared_ptr<Proof> proof = preview();
    const Light found = proof->light(corrector());
    const LightSummary summary = proof->summary(found);
    Json lights = Json::array();
    for (const auto& [colour, share] : summary.lights)
      lights.push_back(
          {{"rgb", colour.rgb}, {"kelvin", colour.kelvin}, {"tint", colour.tint}, {"share", share}});
    const std::optional<double> confidence = found.confidence();
    send_json(response_, {{"width", proof->size().first},
                          {"height", proof->size().second},
                          {"mixed", summary.mixed},
                          {"confidence", confidence ? Json(*confidence) : Json()},
                          {"doubtful", found.is_doubtful()},
                          {"lights", lights}});
  }

  void light() {
    const Photo photo = Photo::open(photo_.path);
    send_file(response_, LightFile{corrector().estimate(photo), photo.overview().is_raw}.bytes(), ".light");
  }

  // Here the query says how the file is written.
  void file() {
    const SaveOptions save = settings_from(std::exchange(query_, {})).save;
    Photo photo = Photo::open(photo_.path);
    corrector().correct(photo);
    send_file(response_, photo.encode(save), extension_of(photo.output_format(save)));
  }

 private:
  int take(const std::string& name, int most, int usual, int least = 1) {
    const auto node = query_.extract(name);
    if (node.empty()) return usual;
    const std::string& text = node.mapped();
    int number = -1;
    std::from_chars(text.data(), text.data() + text.size(), number);
    if (number < least) throw Refusal(Status::kBadRequest, name + " is not a number of pixels");
    return std::min(number, most);
  }

  Area take_area() {
    return {take("x", INT_MAX, 0, 0), take("y", INT_MAX, 0, 0), take("width", kLargestDetail, kLargestDetail),
            take("height", kLargestDetail, kLargestDetail)};
  }

  std::shared_ptr<Proof> preview() {
    return site_.previews.open(
        photo_.path, {take("side", kLargestSide, kLargestSide), take("height", kLargestSide, kLargestSide)});
  }

  // Once the measures have been taken from the query.
  Corrector corrector() { return site_.album.corrector(photo_, on_trial(site_.album.edit(photo_), query_)); }

  Site& site_;
  Response& response_;
  Query query_;
  File photo_;
};

}  // namespace

void add_routes(httplib::Server& server, Site& site) {
  const std::string root = "/[0-9A-F]{32}/";  // the token, which check_request has compared
  const std::map<std::string, void (Asked::*)()> answers{{"thumbnail", &Asked::thumbnail},
                                                         {"before", &Asked::before},
                                                         {"draft", &Asked::draft},
                                                         {"after", &Asked::after},
                                                         {"map", &Asked::map},
                                                         {"detail/before", &Asked::detail_before},
                                                         {"detail/after", &Asked::detail_after},
                                                         {"summary", &Asked::summary},
                                                         {"light", &Asked::light},
                                                         {"file", &Asked::file}};
  for (const auto& [name, answer] : answers) {
    server.Get(root + R"(api/photos/(\d{1,20})/)" + name,
               [&site, answer = answer](const Request& request, Response& response) {
                 (Asked(site, request, response).*answer)();
               });
  }

  const auto in_json = [](std::function<Json(const Request&)> answer) -> httplib::Server::Handler {
    return [answer = std::move(answer)](const Request& request, Response& response) {
      send_json(response, answer(request));
    };
  };
  server.Get(root + "api/session", in_json([&site](const Request&) { return session_of(site); }));
  server.Post(root + "api/edits", in_json([&site](const Request& request) {
                return save_edits(site.album, Json::parse(request.body));
              }));
  server.Get(root + "api/task", in_json([&site](const Request&) { return site.task.state(); }));
  server.Post(root + "api/match", in_json([&site](const Request& request) {
                site.task.start_matching(settings_from(request.params));
                return site.task.state();
              }));
  server.Post(root + "api/export", in_json([&site](const Request& request) {
                site.task.start_export(settings_from(request.params),
                                       Json::parse(request.body).get<std::vector<std::string>>());
                return site.task.state();
              }));
  server.Post(root + "api/cancel", in_json([&site](const Request&) {
                site.task.cancel();
                return Json::object();
              }));
  server.Post(root + "api/uploads/(photo|protect|light)",
              [&site](const Request& request, Response& response, const httplib::ContentReader& read) {
                send_json(response, receive(site, request, read));
              });
  server.Get(root + "([a-z.]{0,32})", [](const Request& request, Response& response) {
    send_page(response, request.matches[1].length() == 0 ? "index.html" : request.matches[1].str());
  });
}

}  // namespace evenlight::web
