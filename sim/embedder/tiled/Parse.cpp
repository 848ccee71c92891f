// The only code that knows XML or JSON.

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>

#include "embedder/tiled/Element.hpp"

namespace tickwire::embedder {
namespace {

using Json = nlohmann::json;

constexpr std::size_t deepest = 200;

[[noreturn]] void throwMalformed(std::string_view language, std::string_view contents,
                                 std::size_t offset) {
  throw Error(fmt::format("it is not valid {}, at line {}: save it again with Tiled", language,
                          1 + std::ranges::count(contents.substr(0, offset), '\n')));
}

Element fromXml(pugi::xml_node node, std::size_t depth) {
  requireAtMost(depth, deepest, "levels of nesting");
  Element element{.tag = node.name(), .text = node.text().get()};
  for (const pugi::xml_attribute each : node.attributes()) {
    element.attributes[each.name()] = each.value();
  }
  for (const pugi::xml_node each : node.children()) {
    if (each.type() == pugi::node_element) element.children.push_back(fromXml(each, depth + 1));
  }
  return element;
}

std::string textOf(const Json& value) {
  return value.is_string() ? value.get<std::string>() : value.dump();
}

/// JSON does not say of what types the members of a class are.
std::string guessedTypeOf(const Json& value) {
  if (value.is_object()) return "class";
  if (value.is_array()) return "list";
  if (value.is_boolean()) return "bool";
  if (value.is_number()) return value.is_number_integer() ? "int" : "float";
  const std::string text = textOf(value);
  const bool isColor = text.size() == 9 && text[0] == '#' &&
                       text.find_first_not_of("0123456789abcdef", 1) == std::string::npos;
  return isColor ? "color" : "string";
}

Element propertyFrom(const std::string& name, const std::string& type, const Json& value) {
  Element property{"property", {{"name", name}, {"type", type}, {"value", textOf(value)}}};
  if (!value.is_object()) return property;
  Element& members = property.children.emplace_back(Element{"properties"});
  for (const auto& [key, member] : value.items()) {
    members.children.push_back(propertyFrom(key, guessedTypeOf(member), member));
  }
  return property;
}

Element fromJson(std::string tag, const Json& object);

/// The tiles of a layer, or of a chunk.
std::string tilesIn(const Json& data) {
  const std::string text = textOf(data);
  return data.is_array() ? text.substr(1, text.size() - 2) : text;
}

Element dataFrom(const Json& layer) {
  Element data{"data",
               {{"encoding", layer.value("encoding", "csv")},
                {"compression", layer.value("compression", "")}}};
  if (layer.contains("data")) data.text = tilesIn(layer["data"]);
  for (const Json& chunk : layer.value("chunks", Json::array())) {
    data.children.push_back(fromJson("chunk", chunk));
  }
  return data;
}

Element layerFrom(const Json& object) {
  const std::string type = object.value("type", "");
  Element layer = fromJson(type == "tilelayer" ? "layer" : type, object);
  layer.attributes.erase("type");
  layer.text.clear();
  if (type == "tilelayer") layer.children.push_back(dataFrom(object));
  return layer;
}

void addList(Element& element, const std::string& key, const Json& list) {
  if (!list.is_array()) {
    throwUnsupported("JSON from before Tiled 1.2", "save it again with a newer one");
  }
  const bool areProperties = key == "properties" || key == "members";
  Element holder{areProperties ? "properties" : key};
  for (const Json& each : list) {
    if (key == "layers") {
      element.children.push_back(layerFrom(each));
    } else if (areProperties) {
      holder.children.push_back(
          propertyFrom(each.value("name", ""), each.value("type", "string"), each.at("value")));
      // Maps spell it one way, and projects the other.
      holder.children.back().attributes["propertytype"] =
          each.value("propertytype", each.value("propertyType", ""));
    } else if (key == "animation") {
      holder.children.push_back(fromJson("frame", each));
    } else if (key.starts_with("poly")) {
      holder.attributes["points"] += textOf(each.at("x")) + ',' + textOf(each.at("y")) + ' ';
    } else {
      element.children.push_back(fromJson(key.substr(0, key.size() - 1), each));
    }
  }
  if (!holder.children.empty() || !holder.attributes.empty()) element.children.push_back(holder);
}

Element fromJson(std::string tag, const Json& object) {
  constexpr std::array lists{"layers",    "tilesets", "tiles",    "objects",       "properties",
                             "animation", "polygon",  "polyline", "propertyTypes", "members"};
  Element element{std::move(tag)};
  for (const auto& [key, value] : object.items()) {
    if (std::ranges::find(lists, key) != lists.end()) {
      addList(element, key, value);
    } else if (value.is_object()) {
      element.children.push_back(fromJson(key, value));
    } else if (key == "data" || key == "text") {
      element.text = tilesIn(value);
    } else if (key == "image") {
      element.children.push_back(
          {key, {{"source", textOf(value)}, {"trans", object.value("transparentcolor", "")}}});
    } else if (key == "ellipse" || key == "point" || key == "capsule") {
      if (value == true) element.children.push_back({key});
    } else if (!value.is_array()) {
      element.attributes[key] = textOf(value);
    }
  }
  return element;
}

Element parseJson(std::string_view contents, std::string_view tag) {
  const auto limitDepth = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    requireAtMost(static_cast<std::size_t>(depth), deepest, "levels of nesting");
    return true;
  };
  try {
    const Json root = Json::parse(contents, limitDepth);
    Element element = fromJson(root.value("type", std::string{tag}), root);
    element.attributes.erase("type");
    return element;
  } catch (const Json::parse_error& error) {
    throwMalformed("JSON", contents, error.byte - 1);
  } catch (const Json::exception& error) {
    throw Error(fmt::format("it is not as Tiled saves it: {}", error.what()));
  }
}

Element parseXml(std::string_view contents) {
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(
      contents.data(), contents.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
  if (!result) throwMalformed("XML", contents, static_cast<std::size_t>(result.offset));
  return fromXml(document.document_element(), 0);
}

}  // namespace

Element parseTiledFile(std::string_view contents, std::string_view tag) {
  const bool isJson = contents.find('{') < contents.find('<');
  Element root = isJson ? parseJson(contents, tag) : parseXml(contents);
  if (root.tag != tag) throw Error(fmt::format("it is a {:?}, and not a {}", root.tag, tag));
  return root;
}

}  // namespace tickwire::embedder
