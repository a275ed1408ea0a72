#include "shoot/circles.h"

#include "core/system/system.h"
#include "evenlight/error.h"

namespace evenlight {
namespace {

constexpr const char* kTheRest = "all";

std::string key_of_leader(const std::filesystem::path& leader) { return "like " + identity_of(leader); }

// Empty for a photo that stands alone.
std::string key_of(const Settings& settings, const Plan& plan) {
  if (!settings.like.empty()) return key_of_leader(settings.like);
  if (!settings.group.empty()) return "group " + settings.group;
  return settings.match && !settings.light && plan.jobs.size() > 1 ? kTheRest : "";
}

}  // namespace

std::vector<Circle> circles_of(const Plan& plan, const Settings& asked, const Edits& edits) {
  if (asked.light) return {};  // it outranks any edit's "like" and "group"
  std::vector<Circle> circles;
  std::map<std::string, std::size_t> places;
  for (std::size_t i = 0; i < plan.jobs.size(); ++i) {
    const std::string& input = plan.jobs[i].input;
    std::error_code missing;
    if (input == "-" || !std::filesystem::is_regular_file(input, missing)) continue;
    try {
      const Settings settings = edits.settings_to_match(asked, input);
      const std::string key = key_of(settings, plan);
      if (key.empty()) continue;
      if (places.emplace(key, circles.size()).second) circles.push_back({key != kTheRest, settings.like});
      circles[places[key]].members.push_back({i, settings_to_look(settings, false)});
    } catch (const Error&) {
      continue;
    }
  }
  if (circles.empty()) return {};

  // A leader keeps its own light, so it leaves any other circle.
  std::vector<bool> leads(plan.jobs.size());
  for (std::size_t i = 0; i < leads.size(); ++i) {
    const auto led = places.find(key_of_leader(plan.jobs[i].input));
    leads[i] = led != places.end();
    if (leads[i]) circles[led->second].leaders_place = i;
  }
  for (Circle& circle : circles)
    std::erase_if(circle.members, [&](const Circle::Member& member) { return leads[member.photo]; });
  return circles;
}

}  // namespace evenlight
