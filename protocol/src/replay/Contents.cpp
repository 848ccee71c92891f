#include "replay/Contents.hpp"

#include <fmt/format.h>
#include <replay_generated.h>

#include <tickwire/protocol/TableDelta.hpp>

#include "codec/StageCodec.hpp"
#include "replay/Layouts.hpp"
#include "replay/RecordedInputs.hpp"

namespace tickwire::replay {
namespace {

namespace stored = fb::replay;
using flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;
using flatbuffers::Vector;

constexpr std::size_t maxNameBytes = 1024;
constexpr std::size_t maxSettings = 1024;
constexpr std::size_t maxMessageBytes = 4096;

template <class Root>
Bytes finish(FlatBufferBuilder& builder, Offset<Root> root) {
  builder.Finish(root);
  return {builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize()};
}

template <class Root>
const Root& rootIn(ByteView bytes) {
  constexpr flatbuffers::uoffset_t maxDepth = 8;
  flatbuffers::Verifier verifier{bytes.data(), bytes.size(), maxDepth, 2 * maxTableGlobals};
  if (!verifier.VerifyBuffer<Root>(nullptr)) throw Error("a chunk holds no valid FlatBuffer");
  return *flatbuffers::GetRoot<Root>(bytes.data());
}

Offset<Vector<std::uint8_t>> write(FlatBufferBuilder& builder, const Bytes& bytes) {
  return bytes.empty() ? 0 : builder.CreateVector(bytes);
}

Bytes read(const Vector<std::uint8_t>* bytes) {
  return bytes == nullptr ? Bytes{} : Bytes{bytes->data(), bytes->data() + bytes->size()};
}

/// Texts are shown in terminals, so none keeps a control character.
std::string read(const flatbuffers::String* stored, std::size_t limit) {
  if (stored == nullptr) return {};
  std::string text{stored->string_view().substr(0, limit)};
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = [&](std::size_t index) { return static_cast<std::uint8_t>(text[index]); };
    if (byte(at) == 0xc2 && byte(at + 1) >= 0x80 && byte(at + 1) < 0xa0) text.replace(at, 2, " ");
    if (byte(at) < 0x20 || byte(at) == 0x7f) text[at] = ' ';
  }
  return text;
}

Offset<stored::Layout> write(FlatBufferBuilder& builder, const FieldLayout& layout) {
  std::vector<Offset<stored::Field>> fields;
  fields.reserve(layout.fields.size());
  for (const Field& field : layout.fields) {
    std::vector<stored::Extent> extents;
    extents.reserve(field.extents.size());
    for (const auto [count, stride] : field.extents) extents.emplace_back(count, stride);
    fields.push_back(stored::CreateFieldDirect(
        builder, field.name.c_str(), static_cast<stored::FieldKind>(field.kind), field.offset,
        static_cast<std::uint8_t>(field.bytes), extents.empty() ? nullptr : &extents, field.guard));
  }
  return stored::CreateLayoutDirect(builder, layout.name.c_str(), &fields,
                                    static_cast<std::uint32_t>(layout.words));
}

/// Reads fields. They may share bytes of their buffer, but honest ones never add up to more.
class FieldReader {
 public:
  explicit FieldReader(ByteView buffer) : room_(buffer.size()) {}

  std::vector<Field> fields(const Vector<Offset<stored::Field>>* list) {
    if (list == nullptr) throw Error("the header names no fields");
    std::vector<Field> all;
    for (const stored::Field* each : *list) all.push_back(field(*each));
    return all;
  }

  FieldLayout layout(const stored::Layout* names) {
    if (names == nullptr) throw Error("the header names no fields");
    return {name(names->name()), fields(names->fields()), names->words()};
  }

 private:
  void take(std::size_t bytes) {
    if (bytes > room_) throw Error("the header's fields are larger than the header");
    room_ -= bytes;
  }

  std::string name(const flatbuffers::String* text) {
    take(sizeof(flatbuffers::uoffset_t) + (text == nullptr ? 0 : text->size()));
    return read(text, maxNameBytes);
  }

  Field field(const stored::Field& from) {
    if (from.kind() > stored::FieldKind::MAX) throw Error("a field of the header makes no sense");
    Field to{name(from.name()), static_cast<FieldKind>(from.kind()), from.offset(), from.bytes()};
    to.guard = from.guard();
    if (from.extents() == nullptr) return to;
    take(from.extents()->size() * sizeof(stored::Extent));
    for (const stored::Extent* extent : *from.extents()) {
      to.extents.push_back({extent->count(), extent->stride()});
    }
    return to;
  }

  std::size_t room_;
};

Fault::Kind kindIn(const stored::FailedTick& failure) {
  if (const auto kind = failure.kind(); kind && *kind <= stored::FaultKind::MAX) {
    return static_cast<Fault::Kind>(*kind);
  }
  if (failure.crashed()) return Fault::Kind::crash;
  // Release 0.1 stored no kind. Its audit ended with these words.
  return failure.cause()->string_view().ends_with("a static, a clock or an order of pointers")
             ? Fault::Kind::nondeterminism
             : Fault::Kind::exception;
}

}  // namespace

Bytes toBytes(const ReplayHeader& header) {
  FlatBufferBuilder builder;
  // One at a time, as compilers differ in the order in which they evaluate arguments.
  const auto game = builder.CreateString(header.game);
  const auto settings = builder.CreateVectorOfStrings(header.settings);
  const auto globals = write(builder, header.schema.globals);
  std::vector<Offset<stored::Layout>> layouts;
  layouts.reserve(header.schema.parts.size());
  for (const FieldLayout& part : header.schema.parts) layouts.push_back(write(builder, part));
  const auto parts = builder.CreateVector(layouts);
  const auto stage = writeStage(builder, header.stage);
  return finish(builder, stored::CreateHeader(builder, game, header.rulesVersion,
                                              static_cast<std::uint64_t>(header.seed), settings,
                                              static_cast<stored::Detail>(header.detail), 0, 0,
                                              stage, header.engineVersion, globals, parts));
}

StoredHeader headerIn(ByteView bytes, std::uint32_t format) {
  const auto& root = rootIn<stored::Header>(bytes);
  if (root.detail() > stored::Detail::MAX || root.settings()->size() > maxSettings) {
    throw Error("the header makes no sense");
  }
  StoredHeader found{{.game = read(root.game(), maxNameBytes),
                      .rulesVersion = root.rules_version(),
                      .seed = Seed{root.seed()},
                      .detail = static_cast<Detail>(root.detail()),
                      .stage = readStage(root.stage()),
                      .engineVersion = format == 1 ? 1 : root.engine_version(),
                      .format = format}};
  auto& [header, formatOne] = found;
  for (const auto* setting : *root.settings())
    header.settings.push_back(read(setting, maxNameBytes));
  FieldReader reader{bytes};
  if (format == 1) {
    formatOne.emplace(
        FlatSchema{reader.fields(root.flat_globals()), reader.fields(root.flat_columns())});
    header.schema = formatOne->schema();
  } else {
    header.schema.globals = reader.layout(root.globals());
    for (std::uint32_t part = 0; root.parts() != nullptr && part < root.parts()->size(); ++part) {
      header.schema.parts.push_back(reader.layout(root.parts()->Get(part)));
    }
  }
  requireSound(header.schema);
  return found;
}

Bytes toBytes(const Keyframe& keyframe) {
  FlatBufferBuilder builder;
  const auto state = write(builder, keyframe.state);
  const auto frame = write(builder, keyframe.frame);
  const auto result = keyframe.result.empty() ? 0 : builder.CreateString(keyframe.result);
  return finish(builder, stored::CreateKeyframe(builder, static_cast<std::uint64_t>(keyframe.hash),
                                                state, frame, result));
}

Keyframe keyframeIn(ByteView bytes) {
  const auto& root = rootIn<stored::Keyframe>(bytes);
  return {Hash{root.hash()}, read(root.state()), read(root.frame()),
          read(root.result(), maxMessageBytes)};
}

Bytes toBytes(const Ticks& ticks) {
  FlatBufferBuilder builder;
  const auto inputs = write(builder, ticks.inputs);
  const auto states = write(builder, ticks.states);
  const auto frames = write(builder, ticks.frames);
  std::vector<Offset<stored::Outcome>> outcomes;
  for (const auto& [tick, result] : ticks.results) {
    flatbuffers::Optional<std::uint32_t> winner;
    if (result.winner) winner = result.winner->index;
    outcomes.push_back(
        stored::CreateOutcome(builder, tick.count, winner, builder.CreateString(result.summary)));
  }
  const auto results = outcomes.empty() ? 0 : builder.CreateVector(outcomes);
  flatbuffers::Optional<std::uint64_t> hash;
  if (ticks.hash) hash = static_cast<std::uint64_t>(*ticks.hash);
  return finish(builder, stored::CreateTicks(builder, inputs, hash, ticks.hashesEveryTick, states,
                                             frames, results));
}

Ticks ticksIn(ByteView bytes) {
  const auto& root = rootIn<stored::Ticks>(bytes);
  Ticks ticks{
      read(root.inputs()), {}, root.hashes_every_tick(), read(root.states()), read(root.frames())};
  if (root.hash()) ticks.hash = Hash{*root.hash()};
  if (root.results() == nullptr) return ticks;
  // Summaries may share bytes of their buffer, but honest ones never add up to more.
  std::size_t total = 0;
  for (const stored::Outcome* each : *root.results()) {
    total += each->summary()->size();
    if (total > bytes.size()) throw Error("a chunk's results are larger than the chunk");
    ticks.results.push_back({Tick{each->tick()}, {.summary = each->summary()->str()}});
    if (const auto winner = each->winner()) ticks.results.back().result.winner = Seat{*winner};
  }
  return ticks;
}

Bytes toBytes(const ReplayEnding& ending, std::size_t seats) {
  FlatBufferBuilder builder;
  Offset<stored::FailedTick> failure;
  if (ending.failure) {
    InputEncoder encoder{seats};
    encoder.add(ending.failure->inputs);
    const auto inputs = write(builder, encoder.finish());
    failure = stored::CreateFailedTick(builder, inputs, builder.CreateString(ending.failure->cause),
                                       ending.failure->crashed,
                                       static_cast<stored::FaultKind>(ending.failure->kind));
  }
  return finish(builder,
                stored::CreateEnding(builder, builder.CreateString(ending.result), failure));
}

ReplayEnding endingIn(ByteView bytes, std::size_t seats) {
  const auto& root = rootIn<stored::Ending>(bytes);
  ReplayEnding ending{.result = read(root.result(), maxMessageBytes)};
  if (const stored::FailedTick* failure = root.failure()) {
    ending.failure = {.cause = read(failure->cause(), maxMessageBytes),
                      .crashed = failure->crashed(),
                      .kind = kindIn(*failure)};
    decodeInputs(read(failure->inputs()), seats, {&ending.failure->inputs, 1});
  }
  return ending;
}

}  // namespace tickwire::replay
