#include "app/screens/ReplayScreen.hpp"

#include <utility>

#include <fmt/format.h>

#include "app/replay/Inspection.hpp"

namespace tickwire::viewer {

ReplayScreen::ReplayScreen(Shell& shell, OpenReplay replay)
    : window_(shell.window()),
      captions_(shell.captions()),
      host_(shell.host()),
      device_(shell.device()),
      name_(std::move(replay.name)),
      replay_(std::move(replay.reader)),
      view_(shell, replay_.header().stage),
      playhead_({replay_.firstTick(), replay_.lastTick()}, replay_.header().stage.tickRate),
      timeline_(window_, playhead_),
      makeAlbum_(std::move(replay.makeAlbum)) {}

void ReplayScreen::pauseAt(Tick tick) {
  playhead_.range().require(tick);
  playhead_.step(tick - playhead_.tick());
}

void ReplayScreen::watchFrom(Vantage vantage) {
  vantage_ = std::move(vantage);
  gliding_.reset();
  // Frames repeat recent sounds, and those of the new seat are past by now.
  view_.soundtrack().jumpTo(playhead_.tick() + 1);
}

void ReplayScreen::handle(const Event& event) {
  const auto* mouse = std::get_if<MouseDown>(&event);
  if (mouse != nullptr) news_.reset();
  if (timeline_.handle(event)) return;
  if (const auto* key = std::get_if<KeyDown>(&event)) press(*key);
  if (mouse != nullptr && mouse->button == MouseButton::left) inspect(mouse->pixel);
  if (const auto* wheel = std::get_if<WheelTurned>(&event))
    panelStyle_.firstLine += linesScrolled(*wheel);
}

bool ReplayScreen::repeats(KeyCode key) const {
  return key == KeyCode::Left || key == KeyCode::Right;
}

Panel ReplayScreen::help() const {
  const Keycaps& caps = device_.keycaps();
  Panel help{"Replay",
             {{"Space", "Play or pause"},
              {"← →", "Step one tick"},
              {"Shift ← →", "Step one second"},
              {"↑ ↓", "Faster, slower"},
              {"Home, End", "Go to the start, the end"},
              {"Click the timeline", "Seek"},
              {"Click a sprite", "Show its fields"},
              {caps.of(Key::V), "See what the next seat saw"},
              {caps.of(Key::G), "Show the game's state"}}};
  if (!makeAlbum_) return help;
  help.lines.insert(help.lines.end(),
                    {{caps.of(Key::I) + ", " + caps.of(Key::O), "Mark a range's start, its end"},
                     {caps.of(Key::E), "Export the range or tick as PNG"},
                     {"Esc", "Cancel, close or unmark"}});
  return help;
}

void ReplayScreen::press(const KeyDown& key) {
  news_.reset();
  const int stride = key.shift ? replay_.header().stage.tickRate : 1;
  const Tick now = playhead_.tick();
  const TickRange all = playhead_.range();
  const TickRange marked = marked_.value_or(all);
  // clang-format off
  switch (key.code) {
    case KeyCode::Space: return playhead_.toggle();
    case KeyCode::Left: return playhead_.step(-stride);
    case KeyCode::Right: return playhead_.step(stride);
    case KeyCode::Up: return playhead_.faster();
    case KeyCode::Down: return playhead_.slower();
    case KeyCode::Home: return playhead_.seek(all.first);
    case KeyCode::End: return playhead_.seek(all.last);
    case KeyCode::V: return watchFrom(vantage_.next(replay_, now));
    case KeyCode::G: return show(showing_ == Showing::game ? Showing::nothing : Showing::game);
    case KeyCode::I: return mark(now, marked.last < now ? all.last : marked.last);
    case KeyCode::O: return mark(marked.first > now ? all.first : marked.first, now);
    case KeyCode::E: return startExport();
    default: return;
  }
  // clang-format on
}

void ReplayScreen::show(Showing panel) {
  showing_ = panel;
  panelStyle_.firstLine = 0;
}

void ReplayScreen::inspect(Vec2i pixel) {
  constexpr float slack = 4;
  auto item = view_.painter().itemAt(frame(), pixel);
  if (!item) item = view_.painter().itemAt(frame(), pixel, slack * window_.zoom());
  show(item ? Showing::sprite : Showing::nothing);
  if (!item) return;
  sprite_ = item->id;
  panelStyle_.side = pixel.x < window_.scene().width / 2 ? Align::right : Align::left;

  // Also as text, to be copied.
  const Panel fields = panel();
  host_.print(fmt::format("{}, tick {}", fields.title, playhead_.tick().count));
  for (const auto& [name, value] : fields.lines) host_.print(fmt::format("  {} = {}", name, value));
}

bool ReplayScreen::dismiss() {
  news_.reset();
  if (export_) {
    export_.reset();
  } else if (showing_ != Showing::nothing) {
    show(Showing::nothing);
  } else {
    return std::exchange(marked_, {}).has_value();
  }
  return true;
}

void ReplayScreen::startExport() {
  if (export_ || !makeAlbum_) return;
  playhead_.pause();
  try {
    export_.emplace(replay_, marked_.value_or(TickRange{playhead_.tick(), playhead_.tick()}),
                    makeAlbum_, window_.scene().size(), vantage_);
  } catch (const Error& error) {
    report(error);
  }
}

void ReplayScreen::continueExport() {
  // The playhead follows, which shows the progress and keeps the reader from seeking back and
  // forth.
  try {
    const std::string file = export_->writeNext();
    host_.print(file);
    pauseAt(export_->ticks().first + (export_->written() - 1));
    if (!export_->isDone()) return;
    const std::int64_t count = export_->written();
    news_ = {count == 1 ? "Saved " + file
                        : fmt::format("Saved {} pictures in {}", count, export_->place())};
  } catch (const Error& error) {
    report(error);
  }
  export_.reset();
}

void ReplayScreen::report(const Error& error) {
  host_.complain(error.what());
  news_ = {.text = error.what(), .isWarning = true};
}

void ReplayScreen::advance(Seconds elapsed) {
  if (export_) continueExport();
  if (const auto tick = playhead_.takeJump()) view_.soundtrack().jumpTo(*tick);
  // Asked first, as the last tick is heard though it pauses there.
  const bool plays = playhead_.isPlaying() && !timeline_.isDragged();
  isHeard_ = plays && playhead_.speed() <= 2;
  if (plays) playhead_.advance(elapsed);
}

const Frame& ReplayScreen::frame() {
  const Tick tick = playhead_.tick();
  // Fields are those of a whole tick, so the picture beside them is too.
  const bool inspecting = showing_ == Showing::game || showing_ == Showing::sprite;
  if (playhead_.fraction() == 0 || playhead_.speed() > 2 || inspecting) {
    return vantage_.frameAt(replay_, tick);
  }
  if (gliding_ != tick) {
    if (gliding_ != tick - 1) {
      frames_.clear();
      frames_.add(vantage_.frameAt(replay_, tick));
    }
    frames_.add(vantage_.frameAt(replay_, tick + 1));
    gliding_ = tick;
  }
  return frames_.at(tick, playhead_.fraction());
}

void ReplayScreen::draw() {
  const Frame& shown = frame();
  view_.follow(shown, isHeard_);
  view_.draw();
  if (showing_ == Showing::sprite) outlineSprite(shown);
  if (showing_ != Showing::nothing) panelStyle_.firstLine = captions_.panel(panel(), panelStyle_);
  timeline_.draw(marked_);
}

void ReplayScreen::outlineSprite(const Frame& shown) {
  if (sprite_.index >= shown.rows() || shown.item(sprite_.index).id != sprite_) return;
  const DrawItem item = shown.item(sprite_.index);
  const float thickness = 2 * window_.zoom();
  const Painter::Extent extent = view_.painter().extentOf(shown, item);
  const Vec2f size = extent.size + Vec2f{4, 4} * thickness;
  const float angle = item.angle.toFloat();
  const Axes axes = Axes::turned(angle, extent.center);
  Canvas& canvas = window_.canvas();
  canvas.begin(window_.scene());
  for (const float side : {-0.5F, 0.5F}) {
    canvas.draw({Shape::box,
                 axes.toScreen({side * size.x, 0}),
                 {thickness, size.y + thickness},
                 angle,
                 palette::warning});
    canvas.draw({Shape::box,
                 axes.toScreen({0, side * size.y}),
                 {size.x + thickness, thickness},
                 angle,
                 palette::warning});
  }
  canvas.end();
}

Panel ReplayScreen::panel() {
  const Table& state = replay_.stateAt(playhead_.tick());
  if (showing_ == Showing::game) return inspectGame(replay_.schema(), state);
  return inspectSprite(replay_.schema(), state, sprite_);
}

Status ReplayScreen::status() const {
  if (export_) {
    return {.text = fmt::format("Exporting {} of {}", export_->written(), export_->ticks().count()),
            .hints = {"Esc Cancel"}};
  }
  if (news_) return *news_;
  const Tick tick = playhead_.tick();
  const Tick last = playhead_.range().last;
  Status status{
      .text = fmt::format("{} / {}    tick {}", playhead_.timeOf(tick), playhead_.timeOf(last),
                          tick.count),
      .hints = {playhead_.isPlaying() ? "Space Pause" : "Space Play", "←/→ Step", "↑/↓ Speed"}};
  if (makeAlbum_) status.hints.push_back(device_.keycaps().of(Key::E) + " Export");
  if (replay_.header().stage.seats != 0) {
    status.hints.insert(status.hints.begin() + 1, device_.keycaps().of(Key::V) + " Seat");
  }
  if (!vantage_.label().empty()) status.text += "    " + vantage_.label();
  if (const double speed = playhead_.speed(); speed != 1) {
    status.text += speed > 1 ? fmt::format("    {}×", speed) : fmt::format("    1/{}×", 1 / speed);
  }
  if (tick == last) {
    const auto& [result, failure] = replay_.ending();
    status.isWarning = replay_.damage() || failure;
    status.text += "    ";
    if (replay_.damage()) {
      status.text += replay_.damage()->isCut ? "The file is cut short here" : "The rest is damaged";
    } else {
      status.text += failure ? "The next tick failed: " + failure->cause : result;
    }
  }
  return status;
}

}  // namespace tickwire::viewer
