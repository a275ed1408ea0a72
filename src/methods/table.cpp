#include "core/file.h"
#include "methods/classic/classic.h"
#include "methods/field/field.h"
#include "methods/method.h"

namespace evenlight {
namespace {

struct Entry {
  const char* name;
  const char* description;
  MakeMethod make;
  bool has_weights = false;
};

constexpr Entry kTable[] = {
    {"field", "a network finds the light at every place and brightness", make_field, true},
    {"grey-world", "one light: the mean colour", make_grey_world},
};

}  // namespace

std::vector<MethodInfo> methods() {
  std::vector<MethodInfo> all;
  for (const Entry& entry : kTable) all.push_back({entry.name, entry.description});
  return all;
}

std::shared_ptr<const Method> make_method(const MethodOptions& options) {
  std::string names;
  for (const Entry& entry : kTable) {
    names += (names.empty() ? "" : ", ") + std::string(entry.name);
    if (options.name != entry.name) continue;
    if (options.weights.empty()) return entry.make(options, {});
    if (!entry.has_weights) invalid("the method " + options.name + " takes no weights");
    return naming(options.weights, [&] { return entry.make(options, InputFile(options.weights).bytes()); });
  }
  invalid("there is no method " + options.name + "; choose from " + names);
}

}  // namespace evenlight
