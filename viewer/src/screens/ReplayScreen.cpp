#include "screens/ReplayScreen.hpp"

#include <utility>

#include <fmt/core.h>

#include "Text.hpp"
#include "replay/Inspection.hpp"

namespace tickwire::viewer {

ReplayScreen::ReplayScreen(Window& window, ReplayReader& replay, ExportTarget target)
    : window_(window),
      replay_(replay),
      view_(window, replay.header().stage),
      playhead_({replay.firstTick(), replay.lastTick()}, replay.header().stage.tickRate),
      timeline_(window, playhead_),
      target_(std::move(target)) {}

void ReplayScreen::handle(const sf::Event& event) {
  const bool clicked = event.type == sf::Event::MouseButtonPressed;
  if (clicked) news_.reset();
  if (timeline_.handle(event)) return;
  if (event.type == sf::Event::KeyPressed) press(event.key);
  if (clicked && event.mouseButton.button == sf::Mouse::Left) {
    inspect({event.mouseButton.x, event.mouseButton.y});
  }
  if (event.type == sf::Event::MouseWheelScrolled) panelStyle_.firstLine += linesScrolled(event);
}

bool ReplayScreen::repeats(sf::Keyboard::Key key) const {
  return key == sf::Keyboard::Left || key == sf::Keyboard::Right;
}

Panel ReplayScreen::help() const {
  return {"Replay",
          {{"Space", "Play or pause"},
           {"← →", "Step one tick"},
           {"Shift ← →", "Step one second"},
           {"↑ ↓", "Faster, slower"},
           {"Home, End", "Go to the start, the end"},
           {"Click the timeline", "Seek"},
           {"Click a sprite", "Show its fields"},
           {"G", "Show the game's state"},
           {"I, O", "Mark a range's start, its end"},
           {"E", "Export the range or tick as PNG"},
           {"Esc", "Cancel, close or unmark"}}};
}

void ReplayScreen::press(const sf::Event::KeyEvent& key) {
  using Sf = sf::Keyboard;
  news_.reset();
  const int stride = key.shift ? replay_.header().stage.tickRate : 1;
  const Tick now = playhead_.tick();
  const TickRange all = playhead_.range();
  const TickRange marked = marked_.value_or(all);
  // clang-format off
  switch (key.code) {
    case Sf::Space: return playhead_.toggle();
    case Sf::Left: return playhead_.step(-stride);
    case Sf::Right: return playhead_.step(stride);
    case Sf::Up: return playhead_.faster();
    case Sf::Down: return playhead_.slower();
    case Sf::Home: return playhead_.seek(all.first);
    case Sf::End: return playhead_.seek(all.last);
    case Sf::G: return show(showing_ == Showing::game ? Showing::nothing : Showing::game);
    case Sf::I: return mark(now, marked.last < now ? all.last : marked.last);
    case Sf::O: return mark(marked.first > now ? all.first : marked.first, now);
    case Sf::E: return startExport();
    default: return;
  }
  // clang-format on
}

void ReplayScreen::show(Showing panel) {
  showing_ = panel;
  panelStyle_.firstLine = 0;
}

void ReplayScreen::inspect(sf::Vector2i pixel) {
  constexpr float slack = 4;
  auto item = view_.renderer().itemAt(frame(), pixel);
  if (!item) item = view_.renderer().itemAt(frame(), pixel, slack * window_.zoom());
  show(item ? Showing::sprite : Showing::nothing);
  if (!item) return;
  sprite_ = item->id;
  panelStyle_.side = pixel.x < window_.scene().width / 2 ? Align::right : Align::left;

  // Also as text, to be copied.
  const Panel fields = panel();
  printLine(fmt::format("{}, tick {}", fields.title, playhead_.tick().count));
  for (const auto& [name, value] : fields.lines) printLine(fmt::format("  {} = {}", name, value));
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
  if (export_) return;
  playhead_.pause();
  const sf::IntRect scene = window_.scene();
  try {
    export_.emplace(replay_, marked_.value_or(TickRange{playhead_.tick(), playhead_.tick()}),
                    target_, sf::Vector2i{scene.width, scene.height});
  } catch (const Error& error) {
    report(error);
  }
}

void ReplayScreen::continueExport() {
  // The playhead follows, which shows the progress and keeps the reader from seeking back and
  // forth.
  try {
    const std::string file = export_->writeNext().string();
    printLine(file);
    pauseAt(export_->ticks().first + (export_->written() - 1));
    if (!export_->isDone()) return;
    const std::int64_t count = export_->written();
    news_ = {count == 1 ? "Saved " + file
                        : fmt::format("Saved {} pictures in {}", count, target_.folder.string())};
  } catch (const Error& error) {
    report(error);
  }
  export_.reset();
}

void ReplayScreen::report(const Error& error) {
  fmt::print(stderr, "{}\n", error.what());
  news_ = {.text = error.what(), .isWarning = true};
}

void ReplayScreen::advance(Seconds elapsed) {
  if (export_) continueExport();
  if (!timeline_.isDragged()) playhead_.advance(elapsed);
}

const Frame& ReplayScreen::frame() {
  const Tick tick = playhead_.tick();
  // Fields are those of a whole tick, so the picture beside them is too.
  const bool inspecting = showing_ == Showing::game || showing_ == Showing::sprite;
  if (playhead_.fraction() == 0 || playhead_.speed() > 2 || inspecting) {
    return replay_.frameAt(tick);
  }
  if (gliding_ != tick) {
    if (gliding_ != tick - 1) {
      frames_.clear();
      frames_.add(replay_.frameAt(tick));
    }
    frames_.add(replay_.frameAt(tick + 1));
    gliding_ = tick;
  }
  return frames_.at(tick, playhead_.fraction());
}

void ReplayScreen::draw() {
  const Frame& shown = frame();
  view_.show(shown, playhead_.isPlaying() && playhead_.speed() <= 2);
  if (showing_ == Showing::sprite) outlineSprite(shown);
  if (showing_ != Showing::nothing)
    panelStyle_.firstLine = drawPanel(window_, panel(), panelStyle_);
  timeline_.draw(marked_);
}

void ReplayScreen::outlineSprite(const Frame& shown) {
  if (sprite_.index >= shown.rows() || shown.item(sprite_.index).id != sprite_) return;
  const DrawItem item = shown.item(sprite_.index);
  const float thickness = 2 * window_.zoom();
  const SFMLRenderer::Extent extent = view_.renderer().extentOf(shown, item);
  const sf::Vector2f size = extent.size + sf::Vector2f{4, 4} * thickness;
  const float angle = item.angle.toFloat();
  const sf::Transform place = sf::Transform{}.translate(extent.center).rotate(angle);
  Canvas& canvas = window_.canvas();
  canvas.begin(window_.scene());
  for (const float side : {-0.5F, 0.5F}) {
    canvas.draw({Shape::box,
                 place.transformPoint(side * size.x, 0),
                 {thickness, size.y + thickness},
                 angle,
                 palette::warning});
    canvas.draw({Shape::box,
                 place.transformPoint(0, side * size.y),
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
  Status status{.text = fmt::format("{} / {}    tick {}", playhead_.timeOf(tick),
                                    playhead_.timeOf(last), tick.count),
                .hints = {playhead_.isPlaying() ? "Space Pause" : "Space Play", "←/→ Step",
                          "↑/↓ Speed", "E Export"}};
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
