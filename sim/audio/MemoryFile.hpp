#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>

#include <sndfile.h>

namespace tickwire {

using SoundFile = std::unique_ptr<SNDFILE, int (*)(SNDFILE*)>;

/// Bytes in memory, as the file that libsndfile reads.
struct MemoryFile {
  std::span<const std::uint8_t> bytes;
  sf_count_t place = 0;

  static MemoryFile& of(void* self) { return *static_cast<MemoryFile*>(self); }
  static sf_count_t size(void* self) { return std::ssize(of(self).bytes); }
  static sf_count_t tell(void* self) { return of(self).place; }
  static sf_count_t seek(sf_count_t offset, int whence, void* self) {
    if (whence == SEEK_CUR) offset += tell(self);
    if (whence == SEEK_END) offset += size(self);
    return of(self).place = std::clamp<sf_count_t>(offset, 0, size(self));
  }
  static sf_count_t read(void* out, sf_count_t count, void* self) {
    count = std::min(count, size(self) - tell(self));
    std::copy_n(of(self).bytes.begin() + tell(self), count, static_cast<std::uint8_t*>(out));
    of(self).place += count;
    return count;
  }

  /// It reads from this for as long as it is open. Null if the bytes are no sound file.
  SoundFile open(SF_INFO& info) {
    SF_VIRTUAL_IO io{size, seek, read, nullptr, tell};
    return {sf_open_virtual(&io, SFM_READ, &info, this), sf_close};
  }
};

}  // namespace tickwire
