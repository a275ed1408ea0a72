#include "album.h"

#include <algorithm>
#include <fstream>
#include <utility>

#include "core/text.h"
#include "refusal.h"

namespace evenlight::web {
namespace {

constexpr std::size_t kLongestName = 230;  // leaves room for a number and an edit file's extension

// The page of 0.2.0 has filed its settings under these.
std::string id_of(const fs::path& path) { return std::to_string(std::hash<std::string>()(path)); }

}  // namespace

Album::Album(const fs::path& folder, fs::path output, fs::path weights, std::uint64_t room)
    : folder_(folder), output_(std::move(output)), weights_(std::move(weights)), room_(room) {
  std::error_code unknown;
  if (!folder.empty() && !fs::is_directory(folder, unknown))
    throw Error(Error::Code::kInvalidArgument, folder.string() + ": is not a folder");
  if (!folder.empty()) root_ = fs::canonical(folder);
  if (folder_.string().starts_with('-')) folder_ = "." / folder_;
  if (output_.empty()) output_ = folder_ / "corrected";
  read();
}

std::string Album::id() const { return id_of(root_); }

bool Album::is_inside(const File& photo) const {
  std::error_code missing;
  return photo.is_upload || fs::canonical(photo.path, missing).string().starts_with((root_ / "").string());
}

void Album::read(const std::optional<Settings>& settings) {
  const std::scoped_lock lock(mutex_);
  Settings chosen = settings.value_or(settings_);
  chosen.method.weights = weights_;
  Plan plan{.to_folder = true};
  std::vector<File> photos;
  if (!folder_.empty()) {
    for (const Job& job : make_plan({folder_}, output_ / "", chosen.save, true).jobs) {
      const fs::path name = fs::path(job.input).lexically_relative(folder_);
      File photo{id_of(name), name, job.input};
      if (job.output.empty() || !is_inside(photo)) continue;
      photos.push_back(std::move(photo));
      plan.jobs.push_back(job);
    }
  }
  for (const File& upload : uploads_) {
    photos.push_back(upload);
    plan.jobs.push_back(make_plan({upload.path}, output_ / "", chosen.save).jobs.front());
  }
  shoot_.change(std::move(plan), chosen);
  settings_ = chosen;
  photos_ = std::move(photos);
  places_.clear();
  for (std::size_t i = 0; i < photos_.size(); ++i) places_.emplace(photos_[i].id, i);
}

std::vector<File> Album::photos() const {
  const std::scoped_lock lock(mutex_);
  return photos_;
}

std::size_t Album::place_of(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = places_.find(id);
  if (found == places_.end())
    throw Refusal(Status::kNotFound, "This photo is not known any more. Load the page again.");
  return found->second;
}

File Album::find(const std::string& id) const {
  const std::scoped_lock lock(mutex_);
  const File& photo = photos_[place_of(id)];
  // It may have become a link since the folder was read.
  if (!is_inside(photo)) throw Refusal(Status::kNotFound, photo.name + ": is not in the folder any more");
  return photo;
}

bool Album::has(const fs::path& path) const {
  const std::scoped_lock lock(mutex_);
  const fs::path name = path.filename();
  std::error_code missing;
  return std::ranges::any_of(photos_, [&](const File& photo) {
    return photo.path.filename() == name && fs::equivalent(photo.path, path, missing) && is_inside(photo);
  });
}

Edit Album::edit(const File& photo) const {
  const std::scoped_lock lock(mutex_);
  return shoot_.edit(place_of(photo.id));
}

void Album::set_edit(const File& photo, const Edit& edit) {
  const std::scoped_lock lock(mutex_);
  shoot_.set_edit(place_of(photo.id), edit);
}

Corrector Album::corrector(const File& photo, const Edit& trial) const {
  const std::scoped_lock lock(mutex_);
  return shoot_.corrector(place_of(photo.id), trial);
}

void Album::receive(const Arrival& file, const std::function<void(const fs::path&)>& use) const {
  const std::string& name = file.name;
  if (name.empty() || name == "." || name == ".." || name.size() > kLongestName ||
      name.find_first_of(std::string("/\0", 2)) != std::string::npos)
    throw Refusal(Status::kBadRequest, "an upload needs a plain file name");
  const Scratch folder(scratch_.path());
  std::ofstream stream(folder.path() / name, std::ios::binary);
  if (!file.write(stream) || !stream.flush())
    throw Refusal(Status::kFailed, name + ": could not be stored whole");
  use(folder.path() / name);
}

// A name whose stem no other photo has, so that no two are exported to one file.
fs::path Album::free_name(const fs::path& name) const {
  const std::string first = name.stem();
  std::string stem = first;
  const auto has_it = [&](const File& file) {
    return lower_case(file.path.stem().string()) == lower_case(stem);
  };
  for (int number = 2; std::ranges::any_of(photos_, has_it); ++number)
    stem = first + '-' + std::to_string(number);
  return stem + name.extension().string();
}

File Album::add(const Arrival& photo) {
  File added;
  receive(photo, [&](const fs::path& arrived) {
    // Decoding it says what is wrong with it.
    if (!format_of_file(arrived)) Photo::open(arrived);
    if (fs::path(photo.name).extension() == Edit::file_of("photo").extension())
      throw Refusal(Status::kBadRequest, photo.name + ": has the name of an edit file");
    const std::scoped_lock lock(mutex_);
    if (photo.size > room_)
      throw Refusal(Status::kTooLarge, photo.name + ": there is no room for more uploads");
    const fs::path kept = scratch_.path() / "uploads" / free_name(photo.name);
    fs::create_directory(kept.parent_path());
    fs::rename(arrived, kept);
    room_ -= photo.size;
    added = uploads_.emplace_back(File{id_of(kept), kept.filename(), kept, true});
    read();
  });
  return added;
}

std::string Album::for_user(std::string message) const {
  const std::string prefix = scratch_.path() / "";
  if (message.starts_with(prefix)) message.erase(0, message.find('/', prefix.size()) + 1);
  return message;
}

}  // namespace evenlight::web
