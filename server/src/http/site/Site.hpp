#pragma once

#include <tickwire/server/Page.hpp>

#include "http/HttpServer.hpp"

namespace tickwire {

/// What a running server tells its page.
struct SiteFacts {
  std::string game{};
  bool hasPassword = false;
};

/// The page's files and site.json, and nothing from any disk.
class Site {
 public:
  static constexpr const char* missingNotice =
      "this build has no page for browsers: install clang, lld, wasi-libc and libc++ for wasm32, "
      "and build again; scripts/play --browser does both";

  /// Without facts, it is a page that no server stands behind.
  explicit Site(web::PageFiles page, const std::optional<SiteFacts>& facts = {});

  /// To a request for the file of this name. Its bytes last as long as the site.
  HttpResponse answer(const std::string& name, const HttpRequest& request);
  /// By name, and not compressed.
  std::map<std::string, Bytes> files() const;

 private:
  struct File {
    ByteSpan gzip;
    std::string hash;
    /// Made when a client first needs it.
    std::optional<Bytes> plain{};
  };

  std::map<std::string, File> files_;
  std::string json_;
};

}  // namespace tickwire
