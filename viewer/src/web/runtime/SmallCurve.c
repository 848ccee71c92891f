// libsodium's X25519, less 30 KB of tables that do not compress. They only speed up the making of a
// public key, which is also the product of the secret and the point 9 (RFC 7748, section 6.1).

#include "crypto_scalarmult/curve25519/ref10/x25519_ref10.h"

#define crypto_scalarmult_curve25519_ref10_implementation withTables
#include "crypto_scalarmult/curve25519/ref10/x25519_ref10.c"
#undef crypto_scalarmult_curve25519_ref10_implementation

static int publicKeyOf(unsigned char* key, const unsigned char* secret) {
  static const unsigned char basePoint[32] = {9};
  return crypto_scalarmult_curve25519_ref10(key, secret, basePoint);
}

struct crypto_scalarmult_curve25519_implementation
    crypto_scalarmult_curve25519_ref10_implementation = {.mult = crypto_scalarmult_curve25519_ref10,
                                                         .mult_base = publicKeyOf};
