// A binary trie without nodes that have one child. Its shape follows from its handles alone, so two
// are compared side by side, skipping the nodes that they share. A shared node never changes.

#include <tickwire/sim/Texts.hpp>

#include <array>
#include <bit>

namespace tickwire {

struct detail::TextNode {
  /// Any handle with the bits above `bit` that all of its handles have.
  std::uint32_t key = 0;
  /// The highest in which its handles differ, or 0 for a leaf.
  std::uint32_t bit = 0;
  std::size_t count = 1;

  bool covers(std::uint32_t other) const { return other == key || (other ^ key) >> 1 < bit; }
  std::size_t sideOf(std::uint32_t other) const { return (other & bit) != 0 ? 1 : 0; }
};

namespace {

using detail::TextNode;
using TextLink = std::shared_ptr<TextNode>;

struct TextLeaf : TextNode {
  TextLeaf(TextId id, std::string_view text)
      : TextNode{static_cast<std::uint32_t>(id)}, entry(id, text) {}
  Texts::value_type entry;
};

struct TextFork : TextNode {
  std::array<TextLink, 2> sides;
};

const auto& sidesOf(const TextNode& node) { return static_cast<const TextFork&>(node).sides; }
const auto& entryOf(const TextNode& node) { return static_cast<const TextLeaf&>(node).entry; }

const Texts::value_type* firstEntry(const TextNode* node) {
  while (node != nullptr && node->bit != 0) node = sidesOf(*node)[0].get();
  return node != nullptr ? &entryOf(*node) : nullptr;
}

/// Null if there is none.
const TextLink* findLeaf(const TextLink& root, TextId id) {
  if (root == nullptr) return nullptr;
  const auto key = static_cast<std::uint32_t>(id);
  const TextLink* link = &root;
  while ((*link)->bit != 0) link = &sidesOf(**link)[(*link)->sideOf(key)];
  return (*link)->key == key ? link : nullptr;
}

/// A copy, if it is shared.
TextFork& ownFork(TextLink& link) {
  if (link.use_count() > 1) link = std::make_shared<TextFork>(static_cast<TextFork&>(*link));
  return static_cast<TextFork&>(*link);
}

/// Adds the leaf, or replaces the one of its handle. Says which.
bool putLeaf(TextLink& link, TextLink leaf) {
  const std::uint32_t key = leaf->key;
  if (link == nullptr || (link->bit == 0 && link->key == key)) {
    return std::exchange(link, std::move(leaf)) == nullptr;
  }
  if (link->covers(key)) {
    TextFork& fork = ownFork(link);
    const bool isNew = putLeaf(fork.sides[fork.sideOf(key)], std::move(leaf));
    fork.count += isNew ? 1 : 0;
    return isNew;
  }
  auto fork = std::make_shared<TextFork>();
  static_cast<TextNode&>(*fork) = {key, std::bit_floor(key ^ link->key), link->count + 1};
  fork->sides[1 - fork->sideOf(key)] = std::move(link);
  fork->sides[fork->sideOf(key)] = std::move(leaf);
  link = std::move(fork);
  return true;
}

/// It must be there.
void removeLeaf(TextLink& link, std::uint32_t key) {
  if (link->bit == 0) return link.reset();
  const std::size_t side = link->sideOf(key);
  if (sidesOf(*link)[side]->bit == 0) {
    link = TextLink{sidesOf(*link)[1 - side]};
    return;
  }
  TextFork& fork = ownFork(link);
  --fork.count;
  removeLeaf(fork.sides[side], key);
}

/// Whether they differ. With a list, it goes on to add all handles in which they do, rising.
bool compareTries(const TextNode* a, const TextNode* b, std::vector<TextId>* list) {
  if (a == b) return false;
  if (a == nullptr || (b != nullptr && a->bit < b->bit)) std::swap(a, b);
  // What to compare next, lower handles first.
  std::array<const TextNode*, 2> ours{};
  std::array<const TextNode*, 2> theirs{};
  if (b != nullptr && !a->covers(b->key)) {
    ours = a->key < b->key ? std::array{a, b} : std::array{b, a};
  } else if (a->bit == 0) {
    if (b != nullptr && entryOf(*a).second == entryOf(*b).second) return false;
    if (list != nullptr) list->push_back(entryOf(*a).first);
    return true;
  } else {
    ours = {sidesOf(*a)[0].get(), sidesOf(*a)[1].get()};
    if (b != nullptr && b->bit == a->bit) {
      theirs = {sidesOf(*b)[0].get(), sidesOf(*b)[1].get()};
    } else if (b != nullptr) {
      theirs[a->sideOf(b->key)] = b;
    }
  }
  const bool differ = ours[0] != theirs[0] && compareTries(ours[0], theirs[0], list);
  if (differ && list == nullptr) return true;
  return (ours[1] != theirs[1] && compareTries(ours[1], theirs[1], list)) || differ;
}

}  // namespace

Texts::const_iterator& Texts::const_iterator::operator++() {
  const auto key = static_cast<std::uint32_t>(at_->first);
  const TextNode* next = nullptr;
  for (const TextNode* node = root_; node->bit != 0;) {
    const std::size_t side = node->sideOf(key);
    next = side == 0 ? sidesOf(*node)[1].get() : next;
    node = sidesOf(*node)[side].get();
  }
  at_ = firstEntry(next);
  return *this;
}

Texts::Texts(std::initializer_list<value_type> texts) {
  for (const auto& [id, text] : texts) set(id, text);
}

std::size_t Texts::size() const { return empty() ? 0 : root_->count; }

Texts::const_iterator Texts::begin() const { return {root_.get(), firstEntry(root_.get())}; }

Texts::const_iterator Texts::find(TextId id) const {
  const TextLink* leaf = findLeaf(root_, id);
  return {root_.get(), leaf != nullptr ? &entryOf(**leaf) : nullptr};
}

std::string_view Texts::of(TextId id) const {
  const const_iterator found = find(id);
  return found != end() ? found->second : std::string_view{};
}

void Texts::set(TextId id, std::string_view text) {
  const const_iterator found = find(id);
  if (found == end() || found->second != text) putLeaf(root_, std::make_shared<TextLeaf>(id, text));
}

std::string& Texts::operator[](TextId id) {
  const auto leaf = std::make_shared<TextLeaf>(id, of(id));
  putLeaf(root_, leaf);
  return leaf->entry.second;
}

void Texts::erase(TextId id) {
  if (contains(id)) removeLeaf(root_, static_cast<std::uint32_t>(id));
}

void Texts::take(const Texts& other, TextId id) {
  const TextLink* leaf = findLeaf(other.root_, id);
  if (leaf == nullptr) return erase(id);
  const TextLink* own = findLeaf(root_, id);
  if (own == nullptr || *own != *leaf) putLeaf(root_, *leaf);
}

void Texts::takeAll(const Texts& other) {
  if (empty()) {
    root_ = other.root_;
    return;
  }
  for (const auto& [id, text] : other) take(other, id);
}

std::vector<TextId> Texts::changedSince(const Texts& before) const {
  std::vector<TextId> changed;
  compareTries(before.root_.get(), root_.get(), &changed);
  return changed;
}

bool Texts::operator==(const Texts& other) const {
  return !compareTries(root_.get(), other.root_.get(), nullptr);
}

}  // namespace tickwire
