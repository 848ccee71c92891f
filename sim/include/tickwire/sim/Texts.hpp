#pragma once

#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tickwire/sim/Ids.hpp>

namespace tickwire {

namespace detail {
struct TextNode;
}

/// Texts by handle, read like a std::map. A copy shares all of them with its original, so copying
/// costs nothing, and comparing the two costs only as much as has changed since. A text stays where
/// it is until it is changed itself, but any change ends all iterators.
class Texts {
 public:
  using value_type = std::pair<const TextId, std::string>;

  class const_iterator {  // NOLINT(*-identifier-naming): as in any container
   public:
    using iterator_category = std::forward_iterator_tag;
    using difference_type = std::ptrdiff_t;
    using value_type = Texts::value_type;

    const_iterator() = default;
    const_iterator(const detail::TextNode* root, const value_type* at) : root_(root), at_(at) {}

    const value_type& operator*() const { return *at_; }
    const value_type* operator->() const { return at_; }
    const_iterator& operator++();
    const_iterator operator++(int) { return std::exchange(*this, ++const_iterator{*this}); }
    bool operator==(const const_iterator& other) const { return at_ == other.at_; }

   private:
    const detail::TextNode* root_ = nullptr;
    const value_type* at_ = nullptr;
  };

  Texts() = default;
  Texts(std::initializer_list<value_type> texts);

  bool empty() const { return root_ == nullptr; }
  std::size_t size() const;
  const_iterator begin() const;
  const_iterator end() const { return {root_.get(), nullptr}; }
  const_iterator find(TextId id) const;
  bool contains(TextId id) const { return find(id) != end(); }  // NOLINT(*-container-contains)
  /// Empty for a handle that has no text.
  std::string_view of(TextId id) const;

  /// It shares nothing less if the text is what it was.
  void set(TextId id, std::string_view text);
  /// To write through at once: a later copy would see the change too.
  std::string& operator[](TextId id);
  void erase(TextId id);
  void clear() { root_.reset(); }
  /// Gives the handle the text that it has in `other`, or none.
  void take(const Texts& other, TextId id);
  /// Takes all of the other's texts.
  void takeAll(const Texts& other);

  /// The handles, rising, whose texts have come, gone or changed.
  std::vector<TextId> changedSince(const Texts& before) const;
  bool operator==(const Texts& other) const;

 private:
  std::shared_ptr<detail::TextNode> root_;
};

namespace detail {

/// Keeps `shown` as those of `all` that a column of handles names, given that it was so for the
/// column `before`, and that just the texts of `changed` have changed since. Those rise.
void followShownTexts(Texts& shown, const Texts& all, std::span<const TextId> changed,
                      std::span<const std::int32_t> before, std::span<const std::int32_t> handles);

/// What each pass that drew a frame last brought of the world's texts, so that the next frame costs
/// only what has changed. It is no part of the frame's value, and a copy starts afresh.
class TextMemo {
 public:
  TextMemo() = default;
  TextMemo(const TextMemo& /*other*/) {}
  TextMemo(TextMemo&&) = default;
  TextMemo& operator=(const TextMemo& other) { return *this = TextMemo{other}; }
  TextMemo& operator=(TextMemo&&) = default;
  ~TextMemo() = default;

  void beginFrame() { done_ = 0; }
  /// Adds to `drawn` those of `all` that the handles name.
  void bring(Texts& drawn, const Texts& all, std::span<const std::int32_t> handles);

  bool operator==(const TextMemo& /*other*/) const { return true; }

 private:
  struct Pass {
    Texts all;
    std::vector<std::int32_t> handles;
    Texts shown;
  };
  std::vector<Pass> passes_;
  std::size_t done_ = 0;
};

}  // namespace detail
}  // namespace tickwire
