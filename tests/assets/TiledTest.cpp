// Tiled's maps, and the plain files of the ASSETS folder. The viewer's tests compare the pictures.

#include <gmock/gmock.h>

#include <tickwire/sim/Match.hpp>

#include "tests/Throws.hpp"
#include "tests/assets/Files.hpp"

namespace tickwire {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

const embedder::Folder& savedByTiled() {
  static const auto folder = embedder::loadFolder(TICKWIRE_SOURCE_DIR "/tests/assets/tiled/maps");
  return folder;
}

struct Level {
  explicit Level(const std::string& name, const embedder::Folder& folder = savedByTiled())
      : match({.textures = folder.stage.textures,
               .files = folder.files,
               .setup = [&](GameEngine& engine) { map = addTiledMap(engine, name); }}) {}
  const TileMap& tiles(std::string_view layer) const {
    return match.world().tiles(map.layer(layer).id);
  }

  TiledMap map;
  Match match;
};

class TiledFile : public ::testing::TestWithParam<const char*> {
 protected:
  Level level{GetParam()};
  const TiledMap& map = level.map;
};

INSTANTIATE_TEST_SUITE_P(EachEncoding, TiledFile,
                         ::testing::Values("csv.tmx", "xml.tmx", "base64.tmx", "zlib.tmx",
                                           "gzip.tmx", "zstd.tmx", "csv.tmj", "zstd.tmj"));

TEST_P(TiledFile, GivesItsLayersObjectsAndProperties) {
  const Level twin{"csv.tmx"};
  EXPECT_EQ(level.match.stage().tileMaps, twin.match.stage().tileMaps);
  EXPECT_EQ(level.match.world().save(), twin.match.world().save());
  EXPECT_EQ(map.bounds, (Box{{}, {192, 128}}));
  EXPECT_EQ(map.background, rgb(0x102030));
  EXPECT_EQ(map.properties.get<std::string>("title"), "Höhle <1>");

  const TiledObject& lift = map.object("lift");
  EXPECT_EQ(lift.type, "platform");
  EXPECT_EQ(lift.sprite, (Sprite{.position = {6, 40}, .size = {40, 8}, .angle = 90}));
  EXPECT_EQ(lift.properties.get<std::string>("note"), "two\nlines");
  EXPECT_EQ(lift.properties.get<Color>("hue"), rgb(0xff8800, 0x80));
  EXPECT_EQ(lift.properties.get<Fixed>("speed"), Fixed{-1.5});
  EXPECT_EQ(map.object(lift.properties.get<int>("goal")).sprite.position, (Vec2{5.5, 6}));
  EXPECT_EQ(map.object("start").form, TiledObject::Form::point);
  EXPECT_EQ(map.object("pond").form, TiledObject::Form::ellipse);
  EXPECT_THAT(map.object("hill").points,
              ElementsAre(Vec2{100, 100}, Vec2{100, 120}, Vec2{110, 100}));
  EXPECT_THAT(map.object("rail").points, ElementsAre(Vec2{1, 2}, Vec2{5, 6}));
  EXPECT_EQ(map.object("sign").text, "Keep out");

  // From its tile, and from its template.
  EXPECT_EQ(map.objectsOf("tree").size(), 2U);
  EXPECT_EQ(map.object("oak").properties.get<Fixed>("age"), 80);
  EXPECT_EQ(map.object("coin").properties.get<int>("worth"), 5);
  EXPECT_TRUE(map.object("coin").properties.get<bool>("rare"));
}

TEST(TiledMap, TakesWhatIsSolidFromShapesAndProperties) {
  const Level level{"csv.tmx"};
  const TileMap& floor = level.tiles("floor");
  EXPECT_EQ(floor.traitsAt({0, 7}), TileTraits{.solid = true});
  EXPECT_EQ((floor[{0, 7}]), level.map.tile("wall"));
  EXPECT_TRUE(floor.isOpen({0, 5}));
  EXPECT_THAT(floor.outlineAt({9, 6}), UnorderedElementsAre(Vec2{0, 1}, Vec2{1, 0}, Vec2{1, 1}));
  EXPECT_THAT(floor.outlineAt({10, 6}), UnorderedElementsAre(Vec2{0, 0}, Vec2{1, 1}, Vec2{0, 1}));
  EXPECT_EQ(floor.traitsAt({9, 4}),
            (TileTraits{true, true, {{0, 0}, {1, 0}, {1, 0.25}, {0, 0.25}}}));
  EXPECT_TRUE(level.tiles("mist").isOpen({1, 3}));
  EXPECT_TRUE(level.tiles("roof").traitsAt({0, 0}).oneWay);
  EXPECT_THAT(floor.cellsOf(level.map.tile("door").kind), IsEmpty());
}

TEST(TiledMap, ThatIsInfiniteKeepsItsPlace) {
  const Level level{"infinite.tmx"};
  EXPECT_EQ(level.tiles("floor"), Level{"infinite.tmj"}.tiles("floor"));
  const Grid grid = level.match.world().gridOf(level.map.layer("floor").id);
  EXPECT_EQ(level.tiles("floor")[grid.cellOf({-64, 80})], level.map.tile("wall"));
}

TEST(TiledMap, NamesWhatAGameAsksForInVain) {
  const TiledMap map = Level{"csv.tmx"}.map;
  EXPECT_THAT([&] { map.layer("cellar"); }, throwsAbout("no layer \"cellar\": it has {\"floor\""));
  EXPECT_THAT([&] { map.object(""); }, throwsAbout("more than one object"));
  EXPECT_THAT([&] { map.object(99); }, throwsAbout("no object 99"));
  EXPECT_THAT([&] { map.tile("tree"); }, throwsAbout("no tile of the class \"tree\""));
  EXPECT_THAT([&] { map.object("lift").properties.get<int>("speed"); },
              throwsAbout("\"speed\" of object 7 \"lift\" is a Fixed"));
  EXPECT_THAT([&] { map.properties.get<int>("g"); },
              throwsAbout("it has [\"gravity\", \"title\"]"));
  EXPECT_EQ(map.properties.get<int>("g", 7), 7);
  EXPECT_THAT([] { Level{"cave.tmx"}; }, throwsAbout("missing map \"cave.tmx\": put it in"));
}

/// A copy of the saved files, with one edit, and perhaps a project above them.
embedder::Folder edited(const std::string& name, std::string_view from, std::string_view to,
                        std::string_view project = {}) {
  const AssetFolder folder;
  if (!project.empty()) folder.put("game.tiled-project", {project.begin(), project.end()});
  const std::filesystem::path source = TICKWIRE_SOURCE_DIR "/tests/assets/tiled";
  std::filesystem::copy(source / "outside", folder.path() / "outside");
  std::filesystem::create_directory(folder.path() / "maps");
  const std::string map = name.starts_with("maps") ? name : "maps/csv.tmx";
  for (const char* file : {map.c_str(), "maps/keyed.png", "maps/sky.png", "maps/tree.png"}) {
    std::filesystem::copy(source / file, folder.path() / file);
  }
  std::ifstream stream{source / name};
  std::string text{std::istreambuf_iterator<char>{stream}, {}};
  text.replace(text.find(from), from.size(), to);
  folder.put(name, {text.begin(), text.end()});
  return embedder::loadFolder(folder.path() / "maps");
}

TEST(TiledMap, GivesTheMembersOfAClass) {
  const auto xml = edited("maps/csv.tmx", R"(type="class"/>)",
                          R"(type="class"><properties><property name="lives" type="int" value="2"/>
                             </properties></property>)");
  const auto json = edited("maps/csv.tmj", R"("properties":[)",
                           R"("properties":[{"name":"stats","type":"class","value":{"lives":2}},)");
  EXPECT_EQ(Level("csv.tmx", xml).map.object("lift").properties.get<int>("stats.lives"), 2);
  EXPECT_EQ(Level("csv.tmj", json).map.layer("mist").properties.get<int>("stats.lives"), 2);
}

constexpr std::string_view classes = R"({"folders": ["."], "propertyTypes": [
  {"name": "Mood", "type": "enum", "values": ["calm"]},
  {"name": "door", "type": "class", "members": [{"name": "oneWay", "type": "bool", "value": true}]},
  {"name": "Stats", "type": "class", "members": [
    {"name": "lives", "type": "int", "value": 3},
    {"name": "mood", "type": "string", "propertyType": "Mood", "value": "calm"}]},
  {"name": "tree", "type": "class", "useAs": ["object", "tile"], "members": [
    {"name": "age", "type": "float", "value": 1},
    {"name": "owl", "type": "class", "propertyType": "Stats", "value": {"lives": 9}}]},
  {"name": "Loop", "type": "class", "members": [
    {"name": "again", "type": "class", "propertyType": "Loop", "value": {}}]}]})";

TEST(TiledMap, TakesTheDefaultsOfClassesFromTheProject) {
  const auto folder = edited(
      "maps/csv.tmj", R"("properties":[)",
      R"("properties":[{"name":"stats","type":"class","propertytype":"Stats","value":{"lives":2}},)",
      classes);
  const Level level{"csv.tmj", folder};
  const auto door = static_cast<std::size_t>(level.map.tile("door").kind);
  EXPECT_FALSE(Level{"csv.tmj"}.tiles("floor").kinds()[door].oneWay);
  EXPECT_EQ(level.tiles("floor").kinds()[door], (TileTraits{.solid = true, .oneWay = true}));
  const TiledProperties& oak = level.map.object("oak").properties;
  EXPECT_EQ(oak.get<Fixed>("age"), 80);
  EXPECT_EQ(oak.get<int>("owl.lives"), 9);
  EXPECT_EQ(oak.get<std::string>("owl.mood"), "calm");
  EXPECT_EQ(level.map.layer("mist").properties.get<int>("stats.lives"), 2);
  EXPECT_EQ(level.map.layer("mist").properties.get<std::string>("stats.mood"), "calm");
}

TEST(TiledMap, WhoseProjectIsBrokenFailsTheBuildByName) {
  EXPECT_THAT([] { edited("maps/csv.tmx", "platform", "Loop", classes); },
              throwsAbout("classes within one another"));
  EXPECT_THAT([] { edited("maps/csv.tmx", "", "", "{,"); },
              throwsAbout("game.tiled-project\": it is not valid JSON"));
}

TEST(TiledMap, ThatIsBrokenOrNotSupportedFailsTheBuildByName) {
  const char *const tmx = "maps/csv.tmx", *const tmj = "maps/csv.tmj",
                    *const tsx = "outside/ground.tsx";
  const std::vector<std::array<const char*, 4>> cases{
      {tmx, "orthogonal", "isometric", R"(map "csv.tmx": the orientation "isometric" is not)"},
      {tmx, "</map>", "", "not valid XML, at line"},
      {tmj, "[", "[,", "not valid JSON, at line"},
      {tmj, R"("layers":[)", R"("layers":[3,)", "not as Tiled saves it"},
      {tmx, "1,1,1,1\n", "1,1,1\n", R"(layer "floor": it has 95 tiles, and its size calls for 96)"},
      {tmx, "1,1,1,1\n", "1,1,1,x\n", "in place of a number"},
      {tmx, "1,1,1,1\n", "1,1,1,11\n", R"(tile 2 of tileset "things": the tileset has no such)"},
      {tmx, "1,1,1,1\n", "1,1,1,12\n", "a tile of 16 by 32 pixels on a grid of another size"},
      {"maps/zlib.tmx", "eJ", "eK", "its tiles are damaged"},
      {"maps/zlib.tmx", "zlib", "lzma", R"(the compression "lzma" is not)"},
      {tmx, R"(width="12")", R"(width="1025")", R"(its width is "1025")"},
      {tmx, R"(tilewidth="16")", R"(tilewidth="2000")", "may be over 16000"},
      {tmx, R"(name="mist")", R"(name="mist" parallaxx="0.5")",
       R"("front": layer "mist": parallax)"},
      {tmx, R"(name="mist")", R"(name="mist" mode="add")", R"(the blend mode "add")"},
      {tmx, R"(name="sky")", R"(name="sky" repeatx="1")", "an image that repeats"},
      {tmx, "ground.tsx", "gone.tsx", "gone.tsx\" cannot be opened"},
      {tmx, "ground.tsx", "coin.tx", R"(it is a "template", and not a tileset)"},
      {tmx, "sky.png", "csv.tmx", R"(the format of "csv.tmx" is not)"},
      {tmx, R"(x="5.5")", R"(x="nan")", R"(object 8 "start": its x is "nan")"},
      {tmx, "-1.5", "1e9", R"(property "speed": its value is "1e9")"},
      {tmx, R"(gid="8")", R"(gid="5")", "object 4: an animated tile as an object"},
      {tmx, "<ellipse/>", "<capsule/>", "a capsule is not"},
      {tsx, "16,0 ", "16,0 12,-4 16,-8 ", R"(tile 2 of tileset "ground": a collision shape that)"},
      {tsx, R"(height="4"/>)", R"(height="4"/><object/>)", "more than one collision shape"},
      {tsx, R"(height="4"/>)", R"(height="4"><ellipse/></object>)", R"(the form "ellipse")"},
      {tsx, R"(margin="2")", R"(margin="30")", "holds only 0 tiles"},
      {tsx, "<image", R"(<tileoffset x="1"/><image)", "drawing offset"}};
  for (const auto& each : cases) {
    EXPECT_THAT([&] { edited(each[0], each[1], each[2]); }, throwsAbout(each[3]));
  }
}

TEST(TiledMap, IsBuiltAgainWhenATilesetOutsideTheFolderChanges) {
  const e2e::Scratch out;
  e2e::run({"tickwire-embedder", TICKWIRE_SOURCE_DIR "/tests/assets/tiled/maps", out / "Out.cpp"});
  std::ifstream rule{out / "Out.cpp.d"};
  EXPECT_THAT(std::string(std::istreambuf_iterator<char>{rule}, {}),
              ::testing::HasSubstr("/outside/ground.tsx"));
}

TEST(PlainFiles, AreReadInSetupAndStayOffTheStage) {
  const AssetFolder folder;
  folder.put("rules/words.txt", {'a', 0, 0xff});
  folder.put(".hidden", {1});
  folder.put("art.psd", {});
  std::filesystem::resize_file(folder.path() / "art.psd", AssetFile::maxBytes);
  std::string words;
  const Match match{
      {.files = embedder::loadFolder(folder.path()).files,
       .setup = [&](GameEngine& engine) { words = engine.world().file("rules/words.txt"); }}};
  EXPECT_EQ(words, std::string("a\0\xff", 3));
  EXPECT_EQ(match.stage(), Stage{});
  const World& world = match.world();
  EXPECT_THAT([&] { world.file("art.psd"); },
              throwsAbout("left out, as plain files may take 16.0 MiB"));
  EXPECT_THAT([&] { world.file("words.txt"); }, throwsAbout("The game has [rules/words.txt]"));
  EXPECT_THAT([&] { world.file(".hidden"); }, throwsAbout("hidden files are left out"));
}

}  // namespace
}  // namespace tickwire
