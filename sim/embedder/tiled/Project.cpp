#include "embedder/tiled/Project.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "embedder/tiled/Sources.hpp"

namespace tickwire::embedder {
namespace {

std::optional<std::filesystem::path> nearestProject(const std::filesystem::path& map) {
  for (auto folder = absolute(map).lexically_normal(); folder.has_relative_path();) {
    folder = folder.parent_path();
    std::set<std::string> names;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator{folder, unreadable}) {
      const std::string name = entry.path().filename().string();
      if (name.ends_with(".tiled-project") && !name.starts_with('.')) names.insert(name);
    }
    if (names.size() == 1) return folder / *names.begin();
    if (names.empty()) continue;
    throw Error(
        fmt::format("its classes could be those of any of {} in {:?}: keep one project there",
                    names, folder.string()));
  }
  return {};
}

}  // namespace

Project::Project(const std::filesystem::path& map, Sources& sources) {
  const std::optional<std::filesystem::path> file = nearestProject(map);
  if (!file) return;
  within(fmt::format("project {:?}", file->string()), [&] {
    for (const Element* each : sources.document(*file, "project").all("propertyType")) {
      if (each->string("type") == "class") classes_[each->string("name")] = each;
    }
  });
}

TiledProperties Project::withDefaults(TiledProperties own, const Element& element,
                                      const std::string& type) const {
  addClass(own, type, {}, 0);
  addMembers(own, element, {}, 0);
  return own;
}

void Project::addClass(TiledProperties& found, const std::string& type, const std::string& prefix,
                       std::size_t depth) const {
  const auto known = classes_.find(type);
  if (known == classes_.end()) return;
  constexpr std::size_t deepest = 32;
  requireAtMost(depth, deepest, "classes within one another");
  const TiledProperties defaults =
      within(fmt::format("class {:?}", type), [&] { return known->second->properties({}); });
  for (const auto& [name, value] : defaults.values) found.values.try_emplace(prefix + name, value);
  addMembers(found, *known->second, prefix, depth + 1);
}

void Project::addMembers(TiledProperties& found, const Element& holder, const std::string& prefix,
                         std::size_t depth) const {
  for (const Element* list : holder.all("properties")) {
    for (const Element* member : list->all("property")) {
      if (member->string("type") != "class") continue;
      const std::string inner = prefix + member->string("name") + '.';
      addClass(found, member->string("propertytype"), inner, depth);
      addMembers(found, *member, inner, depth);
    }
  }
}

}  // namespace tickwire::embedder
