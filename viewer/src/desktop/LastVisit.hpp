#pragma once

#include <optional>

#include <tickwire/protocol/Client.hpp>

// The server that last let this user in, with its fingerprint, and under which name. It is kept
// between runs, as a link.
namespace tickwire::viewer {

/// Nothing if there was none, or its file is unreadable.
std::optional<Invitation> lastVisit();
/// Keeps no room, secret or password. Where nothing can be written, it keeps nothing.
void noteVisit(const Address& address, const ClientOptions& options);

}  // namespace tickwire::viewer
