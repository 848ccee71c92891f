#include "picture/TextBlock.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tickwire::viewer {
namespace {

/// From one line to the next, as a share of the text's height.
constexpr float linePitch = 1.25F;
/// In pixels. Text that is smaller cannot be read, so it is cut instead.
constexpr float leastShrunk = 4;

float sideOf(Fixed pivot) { return static_cast<float>(sign(pivot)) / 2; }

}  // namespace

TextBlock::TextBlock(Canvas& canvas, std::string_view text, const DrawItem& item, Face face,
                     const Viewport& viewport)
    : canvas_(canvas), side_(sideOf(item.look.pivot.x), sideOf(item.look.pivot.y)) {
  const Vec2f box = viewport.toScreenSize({abs(item.size.x), abs(item.size.y)});
  label_ = {.height = box.y,
            .color = item.look.color,
            .widest = box.x,
            .angle = item.angle.toFloat(),
            .face = std::move(face)};
  if (const Fixed lineHeight = ItemStyle::of(item.look).text.lineHeight; lineHeight > 0) {
    label_.height = lineHeight.toFloat() * viewport.scale();
    size_ = box;
    fitInto(text, box);
  } else if (text.find('\n') == std::string_view::npos) {
    line_ = text;
    size_ = canvas.measure(text, label_);
  } else {
    lines_ = canvas.wrap(text, leastShrunk, std::numeric_limits<float>::max(), label_.face);
    for (const std::string_view line : lines_) label_.height = canvas.measure(line, label_).y;
    for (const std::string_view line : lines_)
      size_.x = std::max(size_.x, canvas.measure(line, label_).x);
    size_.y = heightOf(lines_.size());
  }
}

float TextBlock::heightOf(std::size_t lines) const {
  return label_.height * (1 + linePitch * (static_cast<float>(lines) - 1));
}

void TextBlock::fitInto(std::string_view text, Vec2f box) {
  const bool isLog = side_.y > 0;
  // The slack keeps rounding from shrinking a text that just fits.
  const auto fits = [&](std::size_t lines) { return heightOf(lines) <= box.y + 0.5F; };
  label_.height = std::min(label_.height, box.y);
  for (;;) {
    lines_ = canvas_.wrap(text, label_.height, box.x, label_.face);
    if (isLog || fits(lines_.size()) || label_.height <= leastShrunk) break;
    // Text takes room by the square of its height. Half of that step seldom goes too far.
    const float share = std::pow(box.y / heightOf(lines_.size()), 0.25F);
    label_.height = std::max(std::ceil(label_.height * share) - 1, leastShrunk);
  }
  std::size_t kept = lines_.size();
  while (kept > 1 && !fits(kept)) --kept;
  if (isLog) lines_.erase(lines_.begin(), lines_.end() - static_cast<std::ptrdiff_t>(kept));
  lines_.resize(kept);
}

void TextBlock::draw(Vec2f center) const {
  Label label = label_;
  label.anchor = center;
  if (!line_.empty()) canvas_.write(line_, label);
  if (lines_.empty()) return;
  const Axes axes = Axes::turned(label.angle, center);
  const float height = heightOf(lines_.size());
  Vec2f place{side_.x * size_.x, side_.y * (size_.y - height) + (label.height - height) / 2};
  if (side_.x != 0) label.align = side_.x < 0 ? Align::left : Align::right;
  // Lines were broken by the widths of their words, and one that is a hair wider need not shrink.
  label.widest *= 1.03F;
  for (const std::string_view line : lines_) {
    label.anchor = axes.toScreen(place);
    canvas_.write(line, label);
    place.y += linePitch * label.height;
  }
}

}  // namespace tickwire::viewer
