#include "picture/Scripts.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <vector>

#include <utf8proc.h>

namespace tickwire::viewer {
namespace {

const utf8proc_property_t& propertyOf(char32_t letter) {
  return *utf8proc_get_property(static_cast<utf8proc_int32_t>(letter));
}

enum class Flow { neutral, leftward, rightward, digit, mark };

Flow flowOf(char32_t letter) {
  // clang-format off
  switch (propertyOf(letter).bidi_class) {
    case UTF8PROC_BIDI_CLASS_L: return Flow::rightward;
    case UTF8PROC_BIDI_CLASS_R: case UTF8PROC_BIDI_CLASS_AL: return Flow::leftward;
    case UTF8PROC_BIDI_CLASS_EN: case UTF8PROC_BIDI_CLASS_AN: return Flow::digit;
    case UTF8PROC_BIDI_CLASS_NSM: return Flow::mark;
    default: return Flow::neutral;
  }
  // clang-format on
}

/// What a letter, or lam with alef, becomes by the neighbours that it joins. Zero if it cannot.
struct JoinedForms {
  char32_t alone = 0;
  char32_t last = 0;
  char32_t first = 0;
  char32_t middle = 0;
};

/// Unicode has a character for each form, which decomposes into the plain letters.
const std::map<std::u32string, JoinedForms>& arabicForms() {
  static const auto forms = [] {
    std::map<std::u32string, JoinedForms> found;
    for (const auto& [from, to] : {std::pair{U'\ufb50', U'\ufbff'}, {U'\ufe80', U'\ufefc'}}) {
      for (char32_t form = from; form <= to; ++form) {
        std::array<utf8proc_int32_t, 8> plain{};
        const auto options = utf8proc_option_t(UTF8PROC_COMPAT | UTF8PROC_COMPOSE);
        auto count = utf8proc_decompose_char(static_cast<utf8proc_int32_t>(form), plain.data(),
                                             plain.size(), options, nullptr);
        count = utf8proc_normalize_utf32(plain.data(), count, options);
        JoinedForms& entry = found[std::u32string(plain.begin(), plain.begin() + count)];
        const int type = propertyOf(form).decomp_type;
        if (type == UTF8PROC_DECOMP_TYPE_ISOLATED) entry.alone = form;
        if (type == UTF8PROC_DECOMP_TYPE_FINAL) entry.last = form;
        if (type == UTF8PROC_DECOMP_TYPE_INITIAL) entry.first = form;
        if (type == UTF8PROC_DECOMP_TYPE_MEDIAL) entry.middle = form;
      }
    }
    constexpr char32_t stretch = U'\u0640';
    found[{stretch}] = {stretch, stretch, stretch, stretch};
    return found;
  }();
  return forms;
}

std::u32string withArabicJoined(std::u32string_view letters) {
  const auto& forms = arabicForms();
  std::u32string joined;
  // The last letter so far, and whether that joins the one before it.
  JoinedForms open;
  std::size_t openAt = 0;
  bool isOpenJoined = false;
  for (std::size_t at = 0; at < letters.size(); ++at) {
    joined += letters[at];
    if (flowOf(letters[at]) == Flow::mark) continue;
    auto found = forms.find({letters[at]});
    if (letters[at] == U'\u0644' && at + 1 < letters.size()) {
      const auto ligature = forms.find(std::u32string{letters.substr(at, 2)});
      if (ligature != forms.end()) {
        found = ligature;
        joined.back() = ligature->second.alone;
        ++at;
      }
    }
    const JoinedForms own = found != forms.end() ? found->second : JoinedForms{};
    const bool joins = open.first != 0 && open.middle != 0 && own.last != 0;
    if (joins) {
      joined[openAt] = isOpenJoined ? open.middle : open.first;
      joined.back() = own.last;
    }
    open = own;
    openAt = joined.size() - 1;
    isOpenJoined = joins;
  }
  return joined;
}

/// As Unicode counts them: odd runs leftward, and 2 runs rightward within that.
std::vector<int> levelsOf(std::u32string_view letters) {
  const int base = startsFromTheRight(letters) ? 1 : 0;
  std::vector<int> levels;
  bool isLeftward = base == 1;
  bool followsDigit = false;
  std::size_t firstNeutral = 0;
  for (const char32_t letter : letters) {
    const Flow flow = flowOf(letter);
    if (flow == Flow::neutral || flow == Flow::mark) {
      const bool clings = flow == Flow::mark && !levels.empty() && firstNeutral == levels.size();
      levels.push_back(clings ? levels.back() : base);
      if (clings) ++firstNeutral;
      continue;
    }
    const bool wasLeftward = isLeftward;
    if (flow != Flow::digit) isLeftward = flow == Flow::leftward;
    const int ofDirection = isLeftward ? 1 : 2 * base;
    const int level = flow == Flow::digit && isLeftward ? 2 : ofDirection;
    // One sign between digits, as in 12:30, belongs to their number.
    const bool isInNumber = followsDigit && flow == Flow::digit &&
                            firstNeutral + 1 == levels.size() && letters[firstNeutral] != U' ';
    if (wasLeftward == isLeftward) {
      std::ranges::fill(std::span{levels}.subspan(firstNeutral), isInNumber ? level : ofDirection);
    }
    levels.push_back(level);
    firstNeutral = levels.size();
    followsDigit = flow == Flow::digit;
  }
  return levels;
}

char32_t mirrorOf(char32_t letter) {
  constexpr std::u32string_view pairs = U"()[]{}<>«»";
  const std::size_t place = pairs.find(letter);
  return place == std::u32string_view::npos ? letter : pairs[place ^ 1];
}

}  // namespace

bool startsFromTheRight(std::u32string_view letters) {
  for (const char32_t letter : letters) {
    const Flow flow = flowOf(letter);
    if (flow == Flow::leftward || flow == Flow::rightward) return flow == Flow::leftward;
  }
  return false;
}

std::u32string asDrawn(std::u32string letters) {
  if (std::ranges::count(letters, Flow::leftward, flowOf) == 0) return letters;
  letters = withArabicJoined(letters);
  const std::vector<int> levels = levelsOf(letters);
  for (std::size_t at = 0; at < letters.size(); ++at) {
    if (levels[at] == 1) letters[at] = mirrorOf(letters[at]);
  }
  for (const int least : {2, 1}) {
    const auto isInRun = [least](int level) { return level >= least; };
    for (auto end = levels.begin(); end != levels.end();) {
      const auto start = std::find_if(end, levels.end(), isInRun);
      end = std::find_if_not(start, levels.end(), isInRun);
      std::reverse(letters.begin() + (start - levels.begin()),
                   letters.begin() + (end - levels.begin()));
    }
  }
  return letters;
}

bool needsNoSpaces(char32_t letter) {
  const utf8proc_property_t& property = propertyOf(letter);
  return property.charwidth == 2 && property.category == UTF8PROC_CATEGORY_LO;
}

}  // namespace tickwire::viewer
