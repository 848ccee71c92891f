#pragma once

#include <filesystem>

#include "embedder/tiled/Element.hpp"

namespace tickwire::embedder {

class Sources;

/// The classes of a Tiled project. Maps leave out each value that is its class's default.
class Project {
 public:
  /// The one in the map's folder or else in the nearest above. With none, it has no classes.
  Project(const std::filesystem::path& map, Sources& sources);

  /// Adds what `own` lacks of the defaults of the class `type`, and of the classes of the
  /// element's properties.
  TiledProperties withDefaults(TiledProperties own, const Element& element,
                               const std::string& type) const;
  /// The element's own, and the defaults.
  TiledProperties propertiesOf(const Element& element, std::string owner) const {
    return withDefaults(element.properties(std::move(owner)), element, element.type());
  }

 private:
  void addClass(TiledProperties& found, const std::string& type, const std::string& prefix,
                std::size_t depth) const;
  void addMembers(TiledProperties& found, const Element& holder, const std::string& prefix,
                  std::size_t depth) const;

  std::map<std::string, const Element*> classes_;
};

}  // namespace tickwire::embedder
