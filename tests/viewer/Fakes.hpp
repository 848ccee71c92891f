#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "app/Shell.hpp"
#include "picture/Text.hpp"

// A platform with no window, file, socket or clock.
namespace tickwire::viewer {

/// It can read back its pictures, since a glyph's place in its page is its letter.
struct FakeSurface : Surface {
  Vec2i size() const override { return Window::usualSize(1); }

  std::optional<ImageId> upload(const Bitmap& /*bitmap*/) override {
    return *images.insert(ImageId{++uploads}).first;
  }
  void patch(ImageId /*image*/, Vec2i corner, const Bitmap& part) override {
    patches.emplace_back(corner, part.size);
  }
  void release(ImageId image) override { images.erase(image); }

  Glyph glyph(char32_t letter, unsigned size) override {
    const float width = static_cast<float>(size) / 2;
    return {width, {0, -width, width, width}, {static_cast<float>(letter) + 1, 0, 1, 1}};
  }
  float kerning(char32_t /*first*/, char32_t /*second*/, unsigned /*size*/) override { return 0; }
  void forgetGlyphs() override {}

  void clear() override {
    letters.clear();
    figures.clear();
  }
  void setView(RectI /*clip*/) override {}
  void cover(Color /*color*/) override {}
  void draw(Ink ink, std::span<const Quad> quads) override {
    for (const Quad& quad : quads) {
      const Vertex& first = quad[0];
      if (ink.glyphSize == 0) {
        figures.emplace_back(first.color, (first.position + quad[2].position) * 0.5F);
      } else {
        letters.emplace(std::pair{first.position.y, first.position.x},
                        static_cast<char32_t>(first.source.x));
      }
    }
  }

  /// All of the last picture's, in reading order.
  std::string text() const {
    std::u32string all;
    for (const auto& [place, letter] : letters) all += letter;
    return toUtf8(all);
  }

  std::set<ImageId> images;
  std::uint32_t uploads = 0;
  std::vector<RectI> patches;
  std::multimap<std::pair<float, float>, char32_t> letters;
  /// The color and the middle of each.
  std::vector<std::pair<Color, Vec2f>> figures;
};

struct FakeDevice : Device {
  struct Ear : Speaker {
    explicit Ear(std::vector<Cue>& into) : cues(into) {}
    void play(Cue cue) override { cues.push_back(cue); }
    std::vector<Cue>& cues;
  };

  /// It is listed for as long as it plays.
  struct Tune : Melody {
    Tune(FakeDevice& owner, std::string track, double from)
        : device(owner), name(std::move(track)), seconds(from) {
      device.tunes.push_back(this);
    }
    Tune(const Tune&) = delete;
    Tune& operator=(const Tune&) = delete;
    ~Tune() override { std::erase(device.tunes, this); }
    void voice(Voicing wish) override { voicing = wish; }

    FakeDevice& device;
    std::string name;
    double seconds;
    Voicing voicing;
  };

  Surface& surface() override { return screen; }
  void present(const std::string& newTitle) override {
    title = newTitle;
    ++pictures;
  }
  void setFullScreen(FullScreen wish) override { wishes.push_back(wish); }
  std::string clipboard() override { return copied; }
  void setClipboard(const std::string& text) override { copied = text; }
  const Keycaps& keycaps() override { return caps; }
  std::unique_ptr<Speaker> speakerFor(std::span<const Clip> /*clips*/) override {
    return std::make_unique<Ear>(heard);
  }
  std::unique_ptr<Melody> playMusic(const MusicTrack& track, double seconds) override {
    return std::make_unique<Tune>(*this, track.name(), seconds);
  }
  void setMuted(bool muted) override { isMuted = muted; }

  FakeSurface screen;
  std::string title;
  int pictures = 0;
  std::vector<FullScreen> wishes;
  std::string copied;
  Keycaps caps;
  std::vector<Cue> heard;
  std::vector<const Tune*> tunes;
  bool isMuted = false;
};

struct FakeHost : Host {
  /// It looks for its server until the host has a `lookUpError`.
  struct Search : Connection {
    explicit Search(FakeHost& owner) : host(owner) {}
    void poll(AbstractInputWrapper& /*input*/) override {
      if (host.lookUpError) throw Error(*host.lookUpError);
    }
    Client* client() const override { return nullptr; }
    std::string status() const override { return "searching"; }
    FakeHost& host;
  };

  struct TickAlbum : Album {
    std::string place() const override { return "the album"; }
    std::string add(Tick tick, const Frame& /*frame*/) override {
      return fmt::format("picture {}", tick.count);
    }
  };

  Instant now() override { return time; }
  Seed randomSeed() override { return Seed{1}; }
  Entropy entropy() override {
    return [](std::span<std::uint8_t> bytes) { std::ranges::fill(bytes, 0x77); };
  }
  void print(std::string_view line) override { printed.emplace_back(line); }
  void complain(std::string_view line) override { complaints.emplace_back(line); }
  std::string keysOf(const std::string& game) override { return keys[game]; }
  void keepKeys(const std::string& game, const std::string& changes) override {
    keys[game] = changes;
  }

  std::unique_ptr<Connection> connect(const Address& address,
                                      const ClientOptions& options) override {
    asked.emplace_back(address, options);
    return std::make_unique<Search>(*this);
  }

  NewRecording newRecording(const std::string& game) override {
    return {game + ".twr", replayBytes(files[game + ".twr"])};
  }
  OpenReplay openReplay(const std::string& path) override {
    if (!files.contains(path)) throw Error("there is no " + path);
    return {path, ReplayReader{ByteSpan{files.at(path)}},
            [](const Stage&, TickRange, Vec2i) { return std::make_unique<TickAlbum>(); }};
  }
  std::optional<Folder> folderAt(const std::string& path) override {
    if (path != ".") return {};
    Folder folder{path};
    for (const auto& [name, bytes] : files) folder.entries.push_back({name, name});
    return folder;
  }
  std::string pathOf(const std::string& typed, const Folder& /*folder*/) override { return typed; }

  Instant time;
  std::vector<std::string> printed;
  std::vector<std::string> complaints;
  std::map<std::string, std::string> keys;
  std::vector<std::pair<Address, ClientOptions>> asked;
  std::optional<std::string> lookUpError;
  std::map<std::string, Bytes> files;
};

}  // namespace tickwire::viewer
