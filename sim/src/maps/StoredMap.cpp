#include "maps/StoredMap.hpp"

namespace tickwire {
namespace {

template <class T, class Of>
concept Is = std::same_as<std::remove_const_t<T>, Of>;

// One list of members serves both writing and reading.
auto storedPartsOf(Is<TiledProperties> auto& x) { return std::tie(x.owner, x.values); }
auto storedPartsOf(Is<TiledTile> auto& x) { return std::tie(x.type, x.properties); }
auto storedPartsOf(Is<TiledLayer> auto& x) {
  return std::tie(x.name, x.type, x.properties, x.form, x.visible);
}
auto storedPartsOf(Is<TiledObject> auto& x) {
  return std::tie(x.number, x.name, x.type, x.properties, x.layer, x.form, x.visible, x.sprite,
                  x.points, x.text);
}
auto storedPartsOf(Is<TiledMap> auto& x) {
  return std::tie(x.name, x.bounds, x.tileSize, x.background, x.properties, x.layers, x.objects,
                  x.kinds);
}
auto storedPartsOf(Is<TileTraits::Frame> auto& x) { return std::tie(x.cell, x.milliseconds); }
auto storedPartsOf(Is<TileTraits> auto& x) {
  return std::tie(x.solid, x.oneWay, x.outline, x.animation);
}
auto storedPartsOf(Is<StoredMap::Picture> auto& x) {
  return std::tie(x.name, x.png, x.columns, x.rows);
}
auto storedPartsOf(Is<StoredMap::Layer> auto& x) {
  return std::tie(x.sprite, x.columns, x.tiles, x.allOpen, x.allSolid, x.allOneWay);
}
auto storedPartsOf(Is<StoredMap> auto& x) { return std::tie(x.map, x.pictures, x.kinds, x.layers); }

using PropertyValues = decltype(TiledProperties::values);

/// Every number is 32 bits, written seven to a byte.
struct MapWriter {
  std::string bytes;

  template <class T>
  void put(const T& value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      auto rest = static_cast<std::uint32_t>(value);
      for (; rest > 0x7f; rest >>= 7) bytes += static_cast<char>(rest | 0x80);
      bytes += static_cast<char>(rest);
    } else if constexpr (std::same_as<T, Fixed> || HasFields<T>) {
      for (const Word word : toWords(value)) put(word);
    } else if constexpr (std::ranges::range<T>) {
      put(value.size());
      for (const auto& each : value) put(each);
    } else {
      std::apply([this](const auto&... part) { (this->put(part), ...); }, storedPartsOf(value));
    }
  }
  void put(const std::string& text) {
    put(text.size());
    bytes += text;
  }
  void put(const PropertyValues::value_type& property) {
    put(property.first);
    put(property.second.index());
    std::visit([this](const auto& value) { this->put(value); }, property.second);
  }
};

struct MapReader {
  std::string_view bytes;

  std::string_view take(std::size_t count) {
    if (count > bytes.size()) throw Error("a converted map is cut short: build the game again");
    return std::exchange(bytes, bytes.substr(count)).substr(0, count);
  }
  std::uint32_t number() {
    std::uint32_t value = 0;
    for (int shift = 0; shift < 32; shift += 7) {
      const auto byte = static_cast<std::uint8_t>(take(1)[0]);
      value |= (byte & 0x7fU) << shift;
      if (byte <= 0x7f) break;
    }
    return value;
  }

  template <class T>
  void get(T& value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      value = static_cast<T>(number());
    } else if constexpr (std::same_as<T, Fixed> || HasFields<T>) {
      Words<T> words{};
      for (Word& word : words) get(word);
      value = fromWords<T>(words);
    } else if constexpr (std::ranges::range<T>) {
      for (std::uint32_t left = number(); left > 0; --left) get(value.emplace_back());
    } else {
      std::apply([this](auto&... part) { (this->get(part), ...); }, storedPartsOf(value));
    }
  }
  void get(std::string& text) { text = take(number()); }
  void get(PropertyValues& values) {
    const std::array<TiledProperties::Value, 5> blanks{false, 0, Fixed{}, std::string{}, Color{}};
    for (std::uint32_t left = number(); left > 0; --left) {
      auto& property = values[std::string{take(number())}];
      property = blanks.at(number());
      std::visit([this](auto& value) { this->get(value); }, property);
    }
  }
};

}  // namespace

TileMap StoredMap::tilesOf(const Layer& layer) const {
  std::vector<MapTile> tiles;
  tiles.reserve(layer.tiles.size());
  for (const std::uint16_t bits : layer.tiles) tiles.push_back(MapTile::fromBits(bits));
  std::vector<TileTraits> traits = kinds;
  for (TileTraits& each : traits) {
    each.oneWay = each.oneWay || layer.allOneWay;
    each.solid = each.solid || layer.allSolid || layer.allOneWay;
    if (layer.allOpen) each = {.animation = each.animation};
  }
  return TileMap::fromTiles(layer.columns, tiles, std::move(traits));
}

std::string StoredMap::toBytes() const {
  MapWriter writer;
  writer.put(*this);
  return std::move(writer.bytes);
}

StoredMap StoredMap::fromBytes(std::string_view bytes) {
  StoredMap stored;
  MapReader{bytes}.get(stored);
  return stored;
}

}  // namespace tickwire
