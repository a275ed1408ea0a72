#include "routes.h"

#include <charconv>

#include "refusal.h"
#include "replies.h"

namespace evenlight::web {
namespace {

using httplib::Request;
using httplib::Response;

constexpr int kThumbnailSide = 220;
constexpr int kLargestSide = 3072;

int side_of(const Request& request) {
  const std::string text = request.get_param_value("side");
  int side = 0;
  std::from_chars(text.data(), text.data() + text.size(), side);
  if (side < 1) throw Refusal(Status::kBadRequest, "side is not a number of pixels");
  return std::min(side, kLargestSide);
}

Json json_of(const File& file) { return {{"id", file.id}, {"name", file.name}}; }

Json session_of(Site& site) {
  Json photos = Json::array();
  for (const File& photo : site.shoot.photos()) photos.push_back(json_of(photo));
  Json all = Json::array();
  for (const auto& [name, description, options] : methods())
    all.push_back({{"name", name}, {"description", description}, {"options", options}});
  return {{"id", site.shoot.id()},
          {"photos", photos},
          {"methods", all},
          {"consensuses", consensuses()},
          {"output", site.shoot.output()},
          {"uploadLimit", site.upload_limit}};
}

File receive(Shoot& shoot, const Request& request, const httplib::ContentReader& read) {
  const auto write = [&](std::ostream& file) {
    return read([&](const char* bytes, std::size_t size) {
      return file.write(bytes, static_cast<std::streamsize>(size)).good();
    });
  };
  const std::uint64_t size = std::stoull(request.get_header_value("Content-Length"));
  return shoot.upload(request.matches[1], request.get_param_value("name"), size, write);
}

// A request about one photo.
class Asked {
 public:
  Asked(Site& site, const Request& request, Response& response)
      : site_(site),
        request_(request),
        response_(response),
        photo_(site.shoot.find(request.matches[1])),
        choices_(request.params, site.shoot) {
    if (choices_.match) matched_with_ = site.series.match(photo_, site.shoot.companions(photo_), choices_);
  }

  void thumbnail() {
    send_picture(response_, as_shot(shrink(Photo::open(photo_.path).image(), kThumbnailSide)));
  }
  void before() { send_picture(response_, proof()->before(side_of(request_))); }
  void draft() { send_picture(response_, proof()->draft(choices_)); }
  void after() { send_picture(response_, proof()->after(choices_, side_of(request_))); }
  void map() { send_picture(response_, proof()->map(choices_, side_of(request_))); }

  void summary() {
    const std::shared_ptr<Proof> opened = proof();
    const Light found = opened->light(choices_);
    const LightSummary summary = opened->summary(found);
    Json lights = Json::array();
    for (const auto& [colour, share] : summary.lights)
      lights.push_back(
          {{"rgb", colour.rgb}, {"kelvin", colour.kelvin}, {"tint", colour.tint}, {"share", share}});
    const auto [width, height] = opened->size();
    const std::string command =
        choices_.match ? choices_.command(site_.shoot.arguments_with(photo_), site_.shoot.output() / "")
                       : choices_.command({photo_.argument}, job().output);
    send_json(response_, {{"width", width},
                          {"height", height},
                          {"mixed", summary.mixed},
                          {"doubtful", found.is_doubtful()},
                          {"lights", lights},
                          {"matchedWith", matched_with_},
                          {"command", command}});
  }

  void light() {
    const std::shared_ptr<Proof> opened = proof();
    const Scratch folder(site_.shoot.scratch().path());
    LightFile{opened->light(choices_), opened->is_raw()}.save(folder.path() / "photo.light");
    send_file(response_, folder.path() / "photo.light");
  }

  void file() {
    const Scratch folder(site_.shoot.scratch().path());
    send_file(response_, run({photo_.path, folder.path() / fs::path(job().output).filename()}));
  }

  void export_it() { send_json(response_, {{"path", run(job())}}); }

 private:
  std::shared_ptr<Proof> proof() { return site_.proofs.open(photo_.path); }
  Job job() { return site_.shoot.job_for(photo_, choices_.settings.save.format); }

  std::string run(const Job& job) {
    run_job(Corrector(choices_.settings), job, {.matched = choices_.matched});
    return job.output;
  }

  Site& site_;
  const Request& request_;
  Response& response_;
  File photo_;
  Choices choices_;
  int matched_with_ = 0;
};

}  // namespace

void add_routes(httplib::Server& server, Site& site) {
  using Answer = void (Asked::*)();
  const auto handler = [&site](Answer answer) -> httplib::Server::Handler {
    return [&site, answer](const Request& request, Response& response) {
      (Asked(site, request, response).*answer)();
    };
  };
  const std::string photo = R"(/api/photos/(\d{1,20})/)";
  const std::map<std::string, Answer> answers{
      {"thumbnail", &Asked::thumbnail}, {"before", &Asked::before}, {"draft", &Asked::draft},
      {"after", &Asked::after},         {"map", &Asked::map},       {"summary", &Asked::summary},
      {"light", &Asked::light},         {"file", &Asked::file}};
  for (const auto& [name, answer] : answers) server.Get(photo + name, handler(answer));
  server.Post(photo + "export", handler(&Asked::export_it));

  server.Post("/api/uploads/(photo|protect|light)",
              [&site](const Request& request, Response& response, const httplib::ContentReader& read) {
                send_json(response, json_of(receive(site.shoot, request, read)));
              });
  server.Get("/api/session", [&site](const Request& /*request*/, Response& response) {
    send_json(response, session_of(site));
  });
  server.Get("/([a-z.]{0,32})", [](const Request& request, Response& response) {
    send_page(response, request.path == "/" ? "index.html" : request.matches[1].str());
  });
}

}  // namespace evenlight::web
