#pragma once

#include <tickwire/protocol/Verify.hpp>

namespace tickwire::replay {

/// Those of CompareOptions::ignore that may name a field of the state.
std::vector<std::string> ignoredInState(std::span<const std::string> ignore);

/// Compares what two runs draw. Its fields are named "picture." and then as a sprite's, and to
/// ignore a sprite's field is to ignore it here too.
class PictureMatcher {
 public:
  explicit PictureMatcher(std::span<const std::string> ignore);

  /// False if all of it is ignored.
  bool isWanted() const { return !isIgnored({}); }
  /// The size, the background and the assets. `tick` is the first of the runs.
  std::optional<Divergence> compare(const Stage& old, const Stage& now, Tick tick) const;
  /// Of two frames.
  std::optional<Divergence> compare(const Table& old, const Table& now) const;

 private:
  bool isIgnored(std::string_view field) const;
  void compareSprite(const Table& old, const Table& now, std::size_t row, Divergence& found) const;

  std::vector<std::string> ignore_;
  /// Those of a DrawItem that are compared.
  std::vector<FieldCell> cells_;
};

/// Gives each sprite of a picture's divergence the groups that it has in the state of that tick.
void addGroups(Divergence& divergence, const Schema& schema, const Table& state);

}  // namespace tickwire::replay
