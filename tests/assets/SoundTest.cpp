#include <cmath>
#include <numbers>

#include <gmock/gmock.h>
#include <sndfile.h>

#include "audio/MusicReader.hpp"
#include "tests/Throws.hpp"
#include "tests/assets/Files.hpp"

namespace tickwire {
namespace {

constexpr int flac = SF_FORMAT_FLAC | SF_FORMAT_PCM_16;

/// 400 Hz, at half of full volume.
File toneFile(int format, double seconds = 0.5, int rate = 24'000, int channels = 1) {
  const e2e::Scratch folder;
  SF_INFO info{};
  info.samplerate = rate;
  info.channels = channels;
  info.format = format;
  SNDFILE* sound = sf_open((folder / "tone").c_str(), SFM_WRITE, &info);
  if (sound == nullptr) throw Error(sf_strerror(nullptr));
  std::vector<double> samples;
  for (int i = 0; i < seconds * rate; ++i) {
    samples.insert(samples.end(), static_cast<std::size_t>(channels),
                   std::sin(2 * std::numbers::pi * 400 * i / rate) / 2);
  }
  sf_write_double(sound, samples.data(), std::ssize(samples));
  sf_close(sound);
  const std::string bytes = e2e::contentsOf(folder / "tone");
  return {bytes.begin(), bytes.end()};
}

/// As an encoder leaves it that cannot go back: with no count of samples and no checksum.
File asIfPiped(File flacFile) {
  std::fill_n(flacFile.begin() + 22, 20, 0);
  return flacFile;
}

void expectTone(const Clip& clip) {
  SCOPED_TRACE(clip.name());
  EXPECT_EQ(clip.rate(), 24'000U);
  ASSERT_GE(clip.samples().size(), 12'000U);
  EXPECT_LT(clip.samples().size(), 14'400U);
  const auto middle = clip.samples().subspan(3000, 6000);
  int waves = 0;
  for (std::size_t i = 1; i < middle.size(); ++i) {
    if (middle[i - 1] < 8000 && middle[i] >= 8000) ++waves;
  }
  EXPECT_NEAR(waves, 100, 1);
  EXPECT_NEAR(std::ranges::max(middle), 16'384, 1500);
}

TEST(SoundFile, OfEachKindIsLoadedWhateverTheCaseOfItsName) {
  const AssetFolder folder;
  folder.put("a.Wav", toneFile(SF_FORMAT_WAV | SF_FORMAT_FLOAT));
  folder.put("b.flac", toneFile(flac));
  folder.put("c.ogg", toneFile(SF_FORMAT_OGG | SF_FORMAT_VORBIS));
  folder.put("d.OPUS", toneFile(SF_FORMAT_OGG | SF_FORMAT_OPUS));
  folder.put("e.MP3", toneFile(SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, 0.5, 24'000, 2));
  const Stage stage = folder.load();
  EXPECT_EQ(stage.sounds.size(), 5U);
  for (const Clip& clip : stage.sounds) expectTone(clip);
}

TEST(SoundFile, OfUnknownLengthIsLoadedWhole) {
  EXPECT_EQ(Clip::decode("a", asIfPiped(toneFile(flac))), Clip::decode("a", toneFile(flac)));
}

TEST(SoundFile, InMp3FramesOfVaryingSizeIsLoadedWholeThoughItStatesNoLength) {
  // Frames of silence, each of 1,152 samples: one at 320 kbit/s, and twenty at 32.
  File file;
  for (int frame = 0; frame <= 20; ++frame) {
    const std::size_t start = file.size();
    file.insert(file.end(),
                {0xff, 0xfb, frame == 0 ? std::uint8_t{0xe4} : std::uint8_t{0x14}, 0xc0});
    file.resize(start + (frame == 0 ? 960 : 96));
  }
  EXPECT_EQ(Clip::decode("a", file), (Clip{"a", 48'000, std::vector<std::int16_t>(21UL * 1152)}));
}

TEST(SoundFile, PastTheLimitIsRefusedInSecondsAlsoIfItsLengthIsUnknown) {
  EXPECT_THAT([] { Clip::decode("long", asIfPiped(toneFile(flac, 22, 96'000))); },
              throwsAbout("\"long\" lasts 22.0 seconds, and at 96000 samples a second the limit is "
                          "21.8: shorten it"));
}

TEST(SoundFile, ThatIsCutShortIsRefused) {
  File file = toneFile(flac, 1);
  file.resize(file.size() * 2 / 3);
  EXPECT_THAT([&] { Clip::decode("cut", file); }, throwsAbout("\"cut\" is not readable"));
}

TEST(MusicFile, StaysAsItIsAndLoopsInStereo) {
  for (const auto& [name, format] : {std::pair{"a.music.ogg", SF_FORMAT_OGG | SF_FORMAT_VORBIS},
                                     {"a.music.opus", SF_FORMAT_OGG | SF_FORMAT_OPUS},
                                     {"a.music.mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III},
                                     {"a.MUSIC.flac", flac}}) {
    const File file = toneFile(format, 0.5, 24'000, 2);
    const MusicTrack track = loadedAlone(name, file).music.at(0);
    EXPECT_TRUE(std::ranges::equal(track.file(), file)) << name;
    MusicReader reader{track};
    EXPECT_EQ(reader.channels(), 2U);
    reader.seek(100.25);
    std::vector<std::int16_t> second(48'000);
    reader.read(second);
    EXPECT_NEAR(std::ranges::max(std::span{second}.last(1000)), 16'384, 2500) << name;
  }
  EXPECT_THAT([] { loadedAlone("b.music.ogg", {'O', 'g', 'g', 'S'}); },
              throwsAbout("music \"b.music.ogg\" is not readable"));
}

}  // namespace
}  // namespace tickwire
