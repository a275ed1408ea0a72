#include <algorithm>
#include <sstream>
#include <utility>

#include "methods/blend/blend.h"
#include "methods/classic/classic.h"
#include "methods/field/field.h"
#include "methods/gan/gan.h"
#include "methods/method.h"

namespace evenlight {
namespace {

struct Entry {
  const char* name;
  const char* description;
  MakeMethod make;
  const char* options = "";
};

constexpr Entry kTable[] = {
    {"field", "a network finds the light at every place and brightness", make_field, "weights,judge"},
    {"blend", "a network blends renders at white-balance presets", make_blend,
     "weights,presets,ensemble,solver"},
    {"gan", "a generator maps the light, and a consensus picks from the map", make_gan,
     "weights,consensus,selector"},
    {"grey-world", "one light: the mean colour", make_minkowski<0, 1, 0>, "norm,sigma"},
    {"white-patch", "one light: the largest value of each channel", make_minkowski<0, kMaximum, 0>,
     "norm,sigma"},
    {"shades-of-grey", "one light: a mean that favours bright pixels", make_minkowski<0, 6, 0>, "norm,sigma"},
    {"grey-edge", "one light: the colour of gradients", make_minkowski<1, 6, 2>, "norm,sigma"},
    {"grey-edge-2", "one light: the colour of second derivatives", make_minkowski<2, 6, 2>, "norm,sigma"},
    {"greyness-index", "one light: the colour of the pixels likeliest to be grey", make_greyness_index},
    {"none", "leaves the picture as shot", make_none},
};

struct Option {
  const char* name;
  bool (*unset)(MethodOptions&);  // returns whether it was set
};

template <auto kField>
bool unset(MethodOptions& options) {
  const MethodOptions defaults;
  return std::exchange(options.*kField, defaults.*kField) != defaults.*kField;
}

constexpr Option kOptions[] = {
    {"weights", unset<&MethodOptions::weights>},     {"presets", unset<&MethodOptions::presets>},
    {"ensemble", unset<&MethodOptions::ensemble>},   {"solver", unset<&MethodOptions::solver>},
    {"consensus", unset<&MethodOptions::consensus>}, {"selector", unset<&MethodOptions::selector>},
    {"norm", unset<&MethodOptions::norm>},           {"sigma", unset<&MethodOptions::sigma>},
    {"judge", unset<&MethodOptions::judge>},
};

std::vector<std::string> words_of(const std::string& list) {
  std::vector<std::string> words;
  std::istringstream stream(list);
  for (std::string word; std::getline(stream, word, ',');) words.push_back(word);
  return words;
}

const Entry& entry_named(const std::string& name) {
  std::string names;
  for (const Entry& entry : kTable) {
    if (name == entry.name) return entry;
    names += (names.empty() ? "" : ", ") + std::string(entry.name);
  }
  invalid("there is no method " + name + "; choose from " + names);
}

bool takes(const Entry& entry, const char* option) {
  const std::vector<std::string> taken = words_of(entry.options);
  return std::find(taken.begin(), taken.end(), option) != taken.end();
}

void check_options(MethodOptions options, const std::vector<const Entry*>& entries) {
  for (const Option& option : kOptions) {
    const auto takes_it = [&](const Entry* entry) { return takes(*entry, option.name); };
    if (option.unset(options) && std::none_of(entries.begin(), entries.end(), takes_it))
      invalid("the method " + options.name + " takes no " + option.name);
  }
}

}  // namespace

std::vector<MethodInfo> methods() {
  std::vector<MethodInfo> all;
  for (const Entry& entry : kTable) all.push_back({entry.name, entry.description, words_of(entry.options)});
  return all;
}

std::vector<MethodOptions> expand(const MethodOptions& options) {
  std::vector<const Entry*> entries;
  if (options.name == "all") {
    for (const Entry& entry : kTable) entries.push_back(&entry);
  } else {
    for (const std::string& name : words_of(options.name)) entries.push_back(&entry_named(name));
  }
  if (entries.empty()) invalid("no method is named");
  if (entries.size() > 1 && !options.weights.empty()) invalid("weights fit one method, not several");
  check_options(options, entries);

  std::vector<MethodOptions> each;
  for (const Entry* entry : entries) {
    MethodOptions own = options;
    own.name = entry->name;
    for (const Option& option : kOptions) {
      if (!takes(*entry, option.name)) option.unset(own);
    }
    if (own.consensus.empty()) each.push_back(own);
    for (const std::string& consensus : own.consensus == "all" ? consensuses() : words_of(own.consensus))
      each.emplace_back(own).consensus = consensus;
  }
  // Where one consensus uses the selector, the others pass over it.
  const auto is_learned = [](const MethodOptions& own) { return own.consensus == "learned"; };
  if (std::any_of(each.begin(), each.end(), is_learned)) {
    for (MethodOptions& own : each) {
      if (!is_learned(own)) own.selector.clear();
    }
  }
  return each;
}

std::shared_ptr<const Method> make_method(const MethodOptions& options) {
  const Entry& entry = entry_named(options.name);
  check_options(options, {&entry});
  return entry.make(options);
}

}  // namespace evenlight
