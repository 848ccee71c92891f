#include "http/site/Site.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#define ZLIB_CONST
#include <zlib.h>

#include <tickwire/sim/Error.hpp>

#include "channel/ServerKey.hpp"
#include "http/HeaderText.hpp"

namespace tickwire {
namespace {

constexpr const char* factsFile = "site.json";
constexpr const char* contentPolicy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; "
    "media-src blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

std::string hashOfFile(ByteSpan bytes) { return toHex(Mac::of({}, bytes).bytes); }

Bytes gunzipped(ByteSpan gzip) {
  // The format ends with the size of what it holds.
  Bytes plain(ByteReader{gzip.last(std::min<std::size_t>(gzip.size(), 4))}.get<std::uint32_t>() +
              1);
  z_stream stream{};
  stream.next_in = gzip.data();
  stream.avail_in = static_cast<uInt>(gzip.size());
  stream.next_out = plain.data();
  stream.avail_out = static_cast<uInt>(plain.size());
  constexpr int gzipFormat = 16 + MAX_WBITS;
  const bool isWhole =
      inflateInit2(&stream, gzipFormat) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  if (!isWhole) throw Error("a file of the page is not in gzip's format; build the program again");
  plain.resize(stream.total_out);
  return plain;
}

std::string mediaTypeOf(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".wasm")) return "application/wasm";
  if (name.ends_with(".svg")) return "image/svg+xml";
  if (name.ends_with(".json")) return "application/json";
  if (name.ends_with(".txt")) return "text/plain; charset=utf-8";
  return "application/octet-stream";
}

bool takesGzip(const HttpRequest& request) {
  const auto items = itemsOfHeader(lowerCase(std::string{request.header("accept-encoding")}));
  return std::ranges::any_of(items, [](std::string_view item) {
    constexpr std::string_view weighted = "gzip;q=";
    return item == "gzip" || (item.starts_with(weighted) &&
                              item.find_first_not_of("0.", weighted.size()) != std::string::npos);
  });
}

}  // namespace

Site::Site(web::PageFiles page, const std::optional<SiteFacts>& facts) {
  for (const auto& [name, gzip] : page) files_.emplace(name, File{gzip, hashOfFile(gzip)});
  std::string hashes;
  for (const auto& [name, file] : files_) hashes += name + file.hash;
  nlohmann::ordered_json json{{"build", hashOfFile(bytesOf(hashes))}};
  if (facts) {
    json["game"] = facts->game;
    if (facts->hasPassword) json["hasPassword"] = true;
  }
  json_ = json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

HttpResponse Site::answer(const std::string& name, const HttpRequest& request) {
  HttpResponse response{.type = mediaTypeOf(name),
                        .headers = {{"Cache-Control", "no-cache"},
                                    {"Content-Security-Policy", contentPolicy},
                                    {"Referrer-Policy", "no-referrer"},
                                    {"Vary", "Accept-Encoding"}}};
  const auto found = files_.find(name);
  const bool isCompressed = found != files_.end() && takesGzip(request);
  if (found == files_.end() && name != factsFile) {
    if (files_.empty()) return {503, fmt::format("{}\n", missingNotice)};
    return {404, "there is no such file\n"};
  }

  const std::string tag = fmt::format(
      "\"{}{}\"", found != files_.end() ? found->second.hash : hashOfFile(bytesOf(json_)),
      isCompressed ? "-gzip" : "");
  response.headers["ETag"] = tag;
  if (request.header("if-none-match").find(tag) != std::string_view::npos) {
    response.status = 304;
  } else if (found == files_.end()) {
    response.body = json_;
  } else if (File& file = found->second; isCompressed) {
    response.headers["Content-Encoding"] = "gzip";
    response.lastingBody = file.gzip;
  } else {
    if (!file.plain) file.plain = gunzipped(file.gzip);
    response.lastingBody = *file.plain;
  }
  return response;
}

std::map<std::string, Bytes> Site::files() const {
  std::map<std::string, Bytes> all{{factsFile, {json_.begin(), json_.end()}}};
  for (const auto& [name, file] : files_) all[name] = gunzipped(file.gzip);
  return all;
}

}  // namespace tickwire
