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

Json session_of(Shoot& shoot, std::uint64_t upload_limit) {
  Json photos = Json::array();
  for (const File& photo : shoot.photos()) photos.push_back(json_of(photo));
  Json all = Json::array();
  for (const auto& [name, description, options] : methods())
    all.push_back({{"name", name}, {"description", description}, {"options", options}});
  return {{"id", shoot.id()},         {"photos", photos},
          {"methods", all},           {"consensuses", consensuses()},
          {"output", shoot.output()}, {"uploadLimit", upload_limit},
          {"draftSide", kDraftSide}};
}

Json summary_of(Proof& proof, const Choices& choices, const std::string& command) {
  const LightSummary summary = proof.summary(choices);
  Json lights = Json::array();
  for (const auto& [colour, share] : summary.lights)
    lights.push_back(
        {{"rgb", colour.rgb}, {"kelvin", colour.kelvin}, {"tint", colour.tint}, {"share", share}});
  const auto [width, height] = proof.size();
  return {{"width", width},
          {"height", height},
          {"mixed", summary.mixed},
          {"lights", lights},
          {"command", command}};
}

}  // namespace

void add_routes(httplib::Server& server, Shoot& shoot, Proofs& proofs, std::uint64_t upload_limit) {
  // What a request about one photo has asked for.
  struct Asked {
    File photo;
    Choices choices;
    const Request& request;
  };
  const auto of_photo = [&shoot](const std::function<void(const Asked&, Response&)>& answer) {
    return httplib::Server::Handler([&shoot, answer](const Request& request, Response& response) {
      answer({shoot.find(request.matches[1]), Choices(request.params, shoot), request}, response);
    });
  };
  const auto get = [&](const std::string& name, const auto& answer) {
    server.Get(R"(/api/photos/(\d{1,20})/)" + name, of_photo(answer));
  };
  const auto job_of = [&shoot](const Asked& asked) {
    return shoot.job_for(asked.photo, asked.choices.settings.save.format);
  };

  get("thumbnail", [](const Asked& asked, Response& response) {
    send_picture(response, as_shot(shrink(Photo::open(asked.photo.path).image(), kThumbnailSide)));
  });
  get("before", [&proofs](const Asked& asked, Response& response) {
    send_picture(response, proofs.open(asked.photo.path)->before(side_of(asked.request)));
  });
  get("after", [&proofs](const Asked& asked, Response& response) {
    send_picture(response, proofs.open(asked.photo.path)->after(asked.choices, side_of(asked.request)));
  });
  get("map", [&proofs](const Asked& asked, Response& response) {
    send_picture(response, proofs.open(asked.photo.path)->map(asked.choices, side_of(asked.request)));
  });
  get("summary", [&proofs, job_of](const Asked& asked, Response& response) {
    const std::string command = asked.choices.command(asked.photo.argument, job_of(asked).output);
    send_json(response, summary_of(*proofs.open(asked.photo.path), asked.choices, command));
  });
  get("light", [&shoot, &proofs](const Asked& asked, Response& response) {
    const std::shared_ptr<Proof> proof = proofs.open(asked.photo.path);
    const Scratch folder(shoot.scratch().path());
    LightFile{proof->exact_light(asked.choices), proof->is_raw()}.save(folder.path() / "photo.light");
    send_file(response, folder.path() / "photo.light");
  });
  get("file", [&shoot, job_of](const Asked& asked, Response& response) {
    const Scratch folder(shoot.scratch().path());
    const Job job{asked.photo.path, folder.path() / fs::path(job_of(asked).output).filename()};
    run_job(Corrector(asked.choices.settings), job);
    send_file(response, job.output);
  });
  server.Post(R"(/api/photos/(\d{1,20})/export)", of_photo([job_of](const Asked& asked, Response& response) {
                const Job job = job_of(asked);
                run_job(Corrector(asked.choices.settings), job);
                send_json(response, {{"path", job.output}});
              }));

  server.Post("/api/uploads/(photo|protect|light)", [&shoot](const Request& request, Response& response,
                                                             const httplib::ContentReader& read) {
    const auto write = [&](std::ostream& file) {
      return read([&](const char* bytes, std::size_t size) {
        return file.write(bytes, static_cast<std::streamsize>(size)).good();
      });
    };
    const std::uint64_t size = std::stoull(request.get_header_value("Content-Length"));
    send_json(response,
              json_of(shoot.upload(request.matches[1], request.get_param_value("name"), size, write)));
  });
  server.Get("/api/session", [&shoot, upload_limit](const Request& /*request*/, Response& response) {
    send_json(response, session_of(shoot, upload_limit));
  });
  server.Get("/([a-z.]{0,32})", [](const Request& request, Response& response) {
    send_page(response, request.path == "/" ? "index.html" : request.matches[1].str());
  });
}

}  // namespace evenlight::web
