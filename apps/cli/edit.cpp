#include "commands.h"
#include "json.h"
#include "options.h"
#include "terminal.h"

namespace evenlight::cli {
namespace {

namespace fs = std::filesystem;

struct EditArguments {
  std::vector<std::string> inputs;
  Edit edit;
  fs::path like;
  bool reset = false;
};

void change(const EditArguments& arguments, const fs::path& photo) {
  if (!format_of_file(photo)) throw Error(Error::Code::kIo, photo.string() + ": is missing, or is no photo");
  Edit edit = arguments.reset ? Edit() : Edit::open(photo);
  if (!arguments.reset && arguments.edit.empty() && arguments.like.empty())
    return print({{"file", photo.string()}, {"options", Json::parse(edit.json())["options"]}});
  edit.merge(arguments.edit);
  if (!arguments.like.empty()) edit.set_like(photo, arguments.like);
  edit.save(photo);
}

}  // namespace

Run add_edit(CLI::App& command) {
  const auto arguments = std::make_shared<EditArguments>();
  command.add_option("photos", arguments->inputs, "Files or folders")->required()->type_name("PATH");
  command.add_flag("--reset", arguments->reset, "Remove the edit first");
  add_options(
      command, [](const OptionInfo& option) { return option.in_edits; },
      [arguments](const std::string& name, const std::string& value) {
        if (name == "like") {
          arguments->like = value;
        } else {
          arguments->edit.set(name, value);
        }
      });
  command.footer(
      R"(An edit is kept beside its photo, and correct uses it. Without options, the edit is printed.

Examples:
  evenlight edit room.jpg --neutral 20%,50% --brighten
  evenlight edit room.jpg --reset)");
  return [arguments] {
    const Plan plan = find_photos({arguments->inputs.begin(), arguments->inputs.end()});
    return for_each_photo(plan, [&](std::size_t i) { change(*arguments, plan.jobs[i].input); });
  };
}

}  // namespace evenlight::cli
