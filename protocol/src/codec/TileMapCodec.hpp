#pragma once

#include "codec/StageCodec.hpp"

namespace tickwire {

flatbuffers::Offset<fb::TileMap> writeTileMap(flatbuffers::FlatBufferBuilder& builder,
                                              const TileMap& map);
/// Throws unless it is a valid one.
TileMap readTileMap(const fb::TileMap& stored);

}  // namespace tickwire
