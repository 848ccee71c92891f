#!/usr/bin/env bash
# Each of these mistakes must not compile, and the compiler's first error must say what to write.
# Usage: first-errors.sh COMPILER SOURCE_DIR
set -euo pipefail
compiler=$1
flags=(-std=c++20 -O1 "-I$2/sim/include")

# Precompiled, as reading it is nearly all of the time.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
echo '#include <tickwire/sim/Game.hpp>' >"$work/Game.hpp"
"$compiler" "${flags[@]}" "$work/Game.hpp" -o "$work/Game.hpp.gch"

compile() {
  "$compiler" "${flags[@]}" -include "$work/Game.hpp" -S -o /dev/null -x c++ - 2>&1 <<END
using namespace tickwire;
struct Hp { int points = 3; TICKWIRE_FIELDS(points) };
void setup(GameEngine& engine, World& world, SpriteId id) { $1 }
END
}

refuse() {
  local output errors
  if output=$(compile "$1"); then
    echo "This compiles: $1" >&2
    exit 1
  fi
  errors=$(grep 'error:' <<<"$output")
  if [[ ${errors%%$'\n'*} != *"$2"* || $(wc -l <<<"$errors") -gt 2 ]]; then
    printf '%s\nwants at most two errors, of which the first says: %s\n%s\n' "$1" "$2" "$output" >&2
    exit 1
  fi
}

visitor() { echo "struct V : SpriteVisitor<V> { $1 }; engine.addVisitor(V{});"; }

compile "$(visitor 'void visit(const Sprite&, Hp&, SpriteId) const {}') world.edit(id)->layer = 1;"
refuse 'Sprite& sprite = *world.edit(id);' 'auto sprite = world.edit(id);'
refuse 'auto copy = *world.edit(id); world.spawn(copy);' 'world.sprite(id)'
refuse "$(visitor 'void visit(Sprite) const {}')" 'taken by value is a copy'
refuse 'engine.addControl([](Hp, const Input&) {});' 'taken by value is a copy'
refuse "$(visitor 'void visit(Sprite&) {}')" 'void visit(...) const'
refuse 'world.spawn({}, SpriteGraphicsComponent{}, CameraComponent{});' 'fill one slot'
refuse 'world.set(id, Look{});' 'change it with world.edit(id)'

compile 'const Fixed ends[]{-32768, 32767, 0.00001}; world.edit(id)->angle = ends[id.index];'
refuse 'world.edit(id)->angle = 100000;' 'does not fit Fixed'
advice='write Fixed{level} * 0.5'
[[ $("$compiler" --version) != *clang* ]] || advice=ConvertVariablesToFixed
refuse 'world.edit(id)->angle = id.index * 0.5;' "$advice"
