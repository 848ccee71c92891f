#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <tickwire/protocol/TableDelta.hpp>

#include "codec/StageCodec.hpp"
#include "snapshot/SnapshotFields.hpp"
#include "tests/Throws.hpp"
#include "tests/protocol/snapshot/SnapshotLink.hpp"

namespace tickwire::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

std::string hex(std::span<const std::uint8_t> bytes) {
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

Bytes unhex(const std::string& digits) {
  Bytes bytes;
  for (std::size_t at = 0; at < digits.size(); at += 2) {
    bytes.push_back(static_cast<std::uint8_t>(std::stoi(digits.substr(at, 2), nullptr, 16)));
  }
  return bytes;
}

Table tableOf(std::int64_t tick, std::vector<Word> globals,
              const std::vector<std::vector<Word>>& columns, Texts texts) {
  Table table{
      {tick}, std::move(globals), Columns{columns.size(), columns[0].size()}, std::move(texts)};
  for (std::size_t column = 0; column < columns.size(); ++column) {
    std::ranges::copy(columns[column], table.columns[column].begin());
  }
  return table;
}

std::string deltaOf(const Table& table, Baselines baselines = {}) {
  Bytes bytes;
  encodeTable(table, baselines, bytes);
  Table decoded;
  decodeTable(bytes, table.tick, baselines, decoded);
  EXPECT_TRUE(decoded == table);
  return hex(bytes);
}

TEST(SnapshotFormat, TableDeltasKeepTheirBytes) {
  EXPECT_EQ(deltaOf(tableOf(0, {}, {{5, 5, 7}}, {{TextId{1}, "A"}})), "8b884325f8b58302");

  const Table older = tableOf(10, {10, -1}, {{0, 0, 0, 0}, {1, 2, 3, 4}, {0, 100, 200, -300}},
                              {{TextId{1}, "a"}, {TextId{7}, "b"}});
  const Table newer =
      tableOf(13, {13, -1}, {{0, 0, 0, 0}, {4, 8, 12, 16}, {70, 0, 500, -900}}, older.texts);
  const Table table = tableOf(
      18, {18, -1}, {{4096, 0, -8192, 4096, 0}, {9, 18, 27, 36, 0}, {190, -165, 1001, 1 << 30, 3}},
      {{TextId{7}, "bc"}});
  EXPECT_EQ(deltaOf(older), "4d9848a80aa54da10f4bb1484c0c80ccf1da61dc6201");
  EXPECT_EQ(deltaOf(newer, {&older}), "442141b7a2c08565680c1c00a998d3e906");
  EXPECT_EQ(deltaOf(table, {&newer, &older}), "4d68c95896ae305914000b2000008cb60000d439111b0b");
}

TEST(SnapshotFormat, PartsKeepTheirBytes) {
  const auto stateOf = [](std::int64_t tick, const std::vector<std::vector<Word>>& sprites) {
    return Table{.tick = {tick}, .parts = {tableOf(0, {}, sprites, {}).columns, Columns{1}}};
  };
  const Table older = stateOf(1, {{0, 1, 2, 900}, {10, 20, 30, 40}, {7, 7, 7, 7}});
  const Table newer = stateOf(2, {{0, 2, 900}, {11, 33, 44}, {7, 7, 7}});
  const Table table = stateOf(3, {{0, 2, 3, 900}, {12, 36, 5, 48}, {7, 7, 7, 7}});
  EXPECT_EQ(deltaOf(older), "9a486e00059721713a1350c5e10f");
  EXPECT_EQ(deltaOf(newer, {&older}), "4817851e1f");
  EXPECT_EQ(deltaOf(table, {&newer, &older}), "48a45286b40f");
}

Bytes messageOf(const Snapshot& snapshot) {
  flatbuffers::FlatBufferBuilder builder;
  const SnapshotFields fields{builder, snapshot};
  fb::MessageBuilder message{builder};
  fields.addTo(message);
  builder.Finish(message.Finish());
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

TEST(SnapshotFormat, MessagesKeepTheirBytes) {
  SnapshotFeed feed{SnapshotKind::frames};
  SnapshotLink link{feed, SnapshotKind::frames, {.delay = 1}};
  std::vector<Snapshot> sent;
  Frame frame;
  for (int tick = 0; tick < 6; ++tick) {
    frame.table.tick = {(1LL << 32) + tick};
    frame.put({.id = {258, 1}, .position = {tick * tick, 2 * tick}, .size = {8, 8}});
    feed.publish(frame.table);
    link.tick();
    sent.push_back(link.sent.at(0));
  }
  EXPECT_EQ(hex(sent[0].slices), "5e5e00431a565907432203");
  EXPECT_EQ(hex(sent[2].slices), "fee4030bd6933f234a064bc9e001");
  EXPECT_EQ(hex(sent[5].slices), "d27b5f234345f80e");
  EXPECT_LE(messageOf(sent[0]).size(), sent[0].bytes() + 54);
  EXPECT_LE(messageOf(sent[5]).size(), 48);
}

TEST(SnapshotFormat, ARecordHasTheFieldsOfItsSpriteByName) {
  const Snapshot snapshot{
      {1LL << 40},
      {1, 2, 3},
      {fromWords<DrawItem>({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19})}};
  const DrawItem& item = snapshot.sprites[0];
  const Bytes bytes = messageOf(snapshot);
  const fb::Message& message = *flatbuffers::GetRoot<fb::Message>(bytes.data());
  const fb::Sprite& record = *message.sprites()->Get(0);
  const auto fixed = [](Word raw) { return Fixed::fromRaw(raw); };
  EXPECT_EQ(item, (DrawItem{.id = {record.index(), record.generation()},
                            .position = {fixed(record.x()), fixed(record.y())},
                            .size = {fixed(record.width()), fixed(record.height())},
                            .angle = fixed(record.angle()),
                            .look = {.shape = Shape{record.shape()},
                                     .color = Color{record.color()},
                                     .texture = TextureId{record.texture()},
                                     .text = TextId{record.text()},
                                     .frame = record.frame(),
                                     .flip = Flip{record.flip()},
                                     .pivot = {fixed(record.pivot_x()), fixed(record.pivot_y())},
                                     .space = Space{record.space()}},
                            .layer = record.layer(),
                            .jumps = record.jumps(),
                            .audience = Audience{record.audience()}}));
  Snapshot read;
  readSnapshot(message, read);
  EXPECT_TRUE(read == snapshot);
}

const Bytes onePixel = unhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108000000003a7e9b550000000a49444154789c63f80f00"
    "01010100b138f6140000000049454e44ae426082");

Stage fullStage() {
  return {.size = {640.5, 480},
          .background = rgb(0x102030),
          .tickRate = 30,
          .seats = 2,
          .controls = {.bindings = {{Key::W, "Move up", Key::Up}, {Key::Space, "Serve"}},
                       .clicks = true,
                       .pointer = true,
                       .units = {{-3, 4}, 20}},
          .textures = {Texture{"dot", onePixel}}};
}

Stage readBack(flatbuffers::FlatBufferBuilder& builder, flatbuffers::Offset<fb::Stage> stage) {
  builder.Finish(stage);
  flatbuffers::Verifier verifier{builder.GetBufferPointer(), builder.GetSize()};
  EXPECT_TRUE(verifier.VerifyBuffer<fb::Stage>());
  return readStage(flatbuffers::GetRoot<fb::Stage>(builder.GetBufferPointer()));
}

TEST(StoredStage, ComesBackTheSame) {
  Stage fuller = fullStage();
  fuller.controls.bindings[0].pad = Key::PadY;
  fuller.controls.sticks.right = "Aim";
  fuller.controls.line = LineControl{"Guess", 9, Key::T};
  fuller.textures[0].setSharp(true);
  fuller.typefaces.emplace_back("face", Typeface::Letters{{U'a', {5}}});
  fuller.music.push_back(MusicTrack::of(Clip{"tune", 8000, {1}}));
  const std::array tiles{MapTile{}, MapTile{300, Flip::vertical, true}};
  std::vector<TileTraits> kinds(301);
  kinds.back() = {true, true, {{0, 1}, {1, 0}, {1, 1}}, {{7, 100}, {8, 50}}};
  const Stage tiled{.tileMaps = {TileMap::fromTiles(2, tiles, kinds), {1, {3, 200}, 4}}};
  for (const Stage& stage : {Stage{}, fullStage(), fuller, tiled}) {
    flatbuffers::FlatBufferBuilder builder;
    EXPECT_TRUE(readBack(builder, writeStage(builder, stage)) == stage);
  }
}

TEST(StoredStage, PinnedBytesStillRead) {
  const Bytes bytes = unhex(
      "18000000000012002000040008000c001000140018001c0012000000008080020000e001ff3020101e0000000200"
      "000020000000040000000100000080000000100018000800060007000c0010001400100000000000010110000000"
      "0000fdff000004000000140002000000300000000c00000008000c00070008000800000000000004040000000500"
      "00005365727665000a000c000600080007000a0000000000200004000000070000004d6f76652075700008000c00"
      "040008000800000050000000040000004300000089504e470d0a1a0a0000000d4948445200000001000000010800"
      "0000003a7e9b550000000a49444154789c63f80f0001010100b138f6140000000049454e44ae4260820003000000"
      "646f7400");
  EXPECT_TRUE(readStage(flatbuffers::GetRoot<fb::Stage>(bytes.data())) == fullStage());
}

/// A stage as another program might write it.
struct Foreign {
  int tickRate = 60;
  std::uint8_t key = 0;
  std::string action = "Jump";
  Bytes png = onePixel;
  std::size_t textures = 1;

  void operator()() const {
    flatbuffers::FlatBufferBuilder builder;
    const std::vector bindings{fb::CreateBindingDirect(builder, key, action.c_str())};
    const auto controls = fb::CreateControlsDirect(builder, &bindings, false, false, 0, 0, 1);
    const std::vector images(textures, fb::CreateTextureDirect(builder, "dot", &png));
    readBack(builder,
             fb::CreateStageDirect(builder, 1 << 20, 1 << 20, 0, tickRate, 0, controls, &images));
  }
};

TEST(StoredStage, IsRefusedWithTheCauseIfItBreaksALimit) {
  EXPECT_NO_THROW(Foreign{}());
  EXPECT_THAT(Foreign{.tickRate = 0}, throwsAbout("tick rate of 0"));
  EXPECT_THAT(Foreign{.key = 200}, throwsAbout("unknown key"));
  EXPECT_THAT(Foreign{.action = std::string(257, 'x')}, throwsAbout("257 bytes"));
  EXPECT_THAT((Foreign{.png = {1, 2, 3}}), throwsAbout("not a readable PNG"));
  EXPECT_THAT(Foreign{.textures = 10'000}, throwsAbout("65 textures"));
  EXPECT_THAT([] { readStage(nullptr); }, throwsAbout("missing"));
}

}  // namespace
}  // namespace tickwire::test
