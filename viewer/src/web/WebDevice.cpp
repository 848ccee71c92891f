#include "web/WebDevice.hpp"

#include "picture/Text.hpp"

namespace tickwire::web {

using namespace viewer;

// In page/speaker.js.
namespace speaker {

TICKWIRE_IMPORT(speaker, load)
void load(std::uint32_t id, const std::int16_t* samples, std::size_t count, std::uint32_t rate);
TICKWIRE_IMPORT(speaker, release) void release(std::uint32_t id);
TICKWIRE_IMPORT(speaker, play) void play(std::uint32_t id, float side, float volume, float pitch);
TICKWIRE_IMPORT(speaker, startMusic)
void startMusic(std::uint32_t id, const std::uint8_t* file, std::size_t size, double seconds);
TICKWIRE_IMPORT(speaker, voiceMusic) void voiceMusic(std::uint32_t id, float volume, float pitch);
TICKWIRE_IMPORT(speaker, stopMusic) void stopMusic(std::uint32_t id);

}  // namespace speaker

namespace {

class WebSpeaker : public Speaker {
 public:
  WebSpeaker(std::span<const Clip> clips, std::uint32_t& lastId) {
    for (const Clip& clip : clips) {
      speaker::load(ids_.emplace_back(++lastId), clip.samples().data(), clip.samples().size(),
                    clip.rate());
    }
  }
  WebSpeaker(const WebSpeaker&) = delete;
  WebSpeaker& operator=(const WebSpeaker&) = delete;
  ~WebSpeaker() override {
    for (const std::uint32_t id : ids_) speaker::release(id);
  }

  void play(Cue cue) override {
    speaker::play(ids_.at(cue.clip), cue.side, cue.voicing.volume, cue.voicing.pitch);
  }

 private:
  std::vector<std::uint32_t> ids_;
};

class WebMelody : public Melody {
 public:
  WebMelody(std::uint32_t id, const MusicTrack& track, double seconds) : id_(id) {
    speaker::startMusic(id, track.file().data(), track.file().size(), seconds);
  }
  WebMelody(const WebMelody&) = delete;
  WebMelody& operator=(const WebMelody&) = delete;
  ~WebMelody() override { speaker::stopMusic(id_); }

  void voice(Voicing voicing) override { speaker::voiceMusic(id_, voicing.volume, voicing.pitch); }

 private:
  std::uint32_t id_;
};

}  // namespace

bool WebDevice::askForLine() {
  tell("line", {});
  return true;
}

std::unique_ptr<Melody> WebDevice::playMusic(const MusicTrack& track, double seconds) {
  return std::make_unique<WebMelody>(++clips_, track, seconds);
}

void WebDevice::present(const std::string& title) {
  bulletin_.post("title", capitalised(showable(title)));
  bulletin_.post("notice", std::exchange(notice_, {}));
  bulletin_.post("panels", std::exchange(panels_, {}));
}

void WebDevice::setFullScreen(FullScreen wish) {
  tell("fullScreen", wish == FullScreen::toggle ? Value{} : Value{wish == FullScreen::on});
}

void WebDevice::setKeycap(KeyCode code, char32_t letter) {
  if (code <= KeyCode::Z) keycaps_.letters.at(static_cast<std::size_t>(code)) = letter;
}

std::unique_ptr<Speaker> WebDevice::speakerFor(std::span<const Clip> clips) {
  return std::make_unique<WebSpeaker>(clips, clips_);
}

// The page has buttons for the window's own keys.
void WebDevice::status(const Status& status, std::span<const std::string> /*keys*/) {
  bulletin_.post("status", Record{{"text", showable(status.text)},
                                  {"isWarning", status.isWarning},
                                  {"hints", listOf(status.hints, showable)},
                                  {"aside", showable(status.aside)}});
}

void WebDevice::notice(std::string_view headline, std::string_view detail) {
  notice_ = Record{{"headline", headline}, {"detail", showable(detail)}};
}

int WebDevice::panel(const Panel& panel, const PanelStyle& style) {
  const auto valueOf = [](const Panel::Line& line) {
    return Record{{"name", showable(line.name)}, {"value", showable(line.value)}};
  };
  panels_.emplace_back(Record{{"title", showable(panel.title)},
                              {"lines", listOf(panel.lines, valueOf)},
                              {"isLeft", style.side == Align::left},
                              {"isSlight", style.isSlight}});
  return 0;
}

}  // namespace tickwire::web
