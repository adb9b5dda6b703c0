#include "net/channel.h"

#include "net/network.h"

#include <assert.h>
#include <ctype.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>

enum {
    GREETING_NONCE = crypto_secretbox_NONCEBYTES,
    SEALED_GREETING = sizeof(struct greeting) + crypto_secretbox_MACBYTES,
    TAG = crypto_aead_chacha20poly1305_ietf_ABYTES,
    COUNTS_REMEMBERED = 64,
    /* Fixed for good, or two versions could not even tell each other that they differ. */
    GUESS_PASSES = 2,
    GUESS_MEMORY = 32 * MIB
};

void code_make(char code[CODE_SIZE]) {
    static const char alphabet[] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    (void)!sodium_init(); /* code_to_key() tells if this fails */
    for (size_t i = 0; i < CODE_SIZE - 1; i++) {
        code[i] = (char)(i % 5 == 4 ? '-' : alphabet[randombytes_uniform(sizeof alphabet - 1)]);
    }
    code[CODE_SIZE - 1] = '\0';
}

bool code_to_key(const char *code, struct key *key, struct failure *failure) {
    [[gnu::nonstring]] static const uint8_t salt[crypto_pwhash_SALTBYTES] = "linkcable invite";
    char *plain = format_text("%s", code);
    size_t length = 0;
    for (; *code; code++) {
        char character = (char)toupper((unsigned char)*code);
        plain[length] = (char)(character == 'O' ? '0' : strchr("IL", character) ? '1' : character);
        length += character != '-' && character != ' ';
    }
    bool made =
        sodium_init() >= 0 && crypto_pwhash(key->bytes, KEY_SIZE, plain, length, salt, GUESS_PASSES,
                                            GUESS_MEMORY, crypto_pwhash_ALG_ARGON2ID13) == 0;
    free(plain);
    if (length == 0) {
        return BAD_INPUT(failure, "the code is empty; give letters or digits");
    }
    return made ||
           JOB_FAILED(failure, "cannot make a key, as memory is short; close other programs");
}

void greeting_seal(const struct key *code, const struct greeting *greeting,
                   struct buffer *datagram) {
    uint8_t sealed[GREETING_NONCE + SEALED_GREETING];
    randombytes_buf(sealed, GREETING_NONCE);
    crypto_secretbox_easy(sealed + GREETING_NONCE, (const uint8_t *)greeting, sizeof *greeting,
                          sealed, code->bytes);
    buffer_assign(datagram, BYTES_OF(sealed));
}

bool greeting_open(const struct key *code, struct bytes datagram, struct greeting *greeting,
                   uint64_t *mark) {
    return datagram.size == GREETING_NONCE + SEALED_GREETING &&
           crypto_secretbox_open_easy((uint8_t *)greeting, datagram.data + GREETING_NONCE,
                                      SEALED_GREETING, datagram.data, code->bytes) == 0 &&
           bytes_take(&datagram, mark, sizeof *mark);
}

void channel_begin(struct channel *channel) {
    *channel = (struct channel){};
    crypto_kx_keypair(channel->public_key.bytes, channel->secret_key.bytes);
}

bool channel_agree(struct channel *channel, const struct key *code, const struct key *other,
                   bool is_host) {
    struct key in;
    struct key out;
    if ((is_host ? crypto_kx_server_session_keys
                 : crypto_kx_client_session_keys)(in.bytes, out.bytes, channel->public_key.bytes,
                                                  channel->secret_key.bytes, other->bytes) != 0) {
        return false;
    }
    crypto_generichash(channel->receiving_key.bytes, KEY_SIZE, in.bytes, KEY_SIZE, code->bytes,
                       KEY_SIZE);
    crypto_generichash(channel->sending_key.bytes, KEY_SIZE, out.bytes, KEY_SIZE, code->bytes,
                       KEY_SIZE);
    sodium_memzero(&channel->secret_key, KEY_SIZE);
    return true;
}

struct nonce {
    uint32_t count;
    uint32_t zeros[2];
};

void channel_seal(struct channel *channel, struct bytes payload, struct buffer *datagram) {
    uint8_t sealed[LARGEST_DATAGRAM];
    struct nonce nonce = {.count = ++channel->sent};
    size_t size = sizeof nonce.count + payload.size + TAG;
    assert(size <= sizeof sealed);
    memcpy(sealed, &nonce.count, sizeof nonce.count);
    crypto_aead_chacha20poly1305_ietf_encrypt(sealed + sizeof nonce.count, nullptr, payload.data,
                                              payload.size, nullptr, 0, nullptr,
                                              (const uint8_t *)&nonce, channel->sending_key.bytes);
    buffer_assign(datagram, (struct bytes){sealed, size});
}

enum opened channel_open(struct channel *channel, struct bytes datagram, struct buffer *payload) {
    uint8_t plain[LARGEST_DATAGRAM];
    struct nonce nonce = {};
    if (datagram.size > sizeof plain || !bytes_take(&datagram, &nonce.count, sizeof nonce.count)) {
        return NOT_OPENED;
    }
    bool is_newest = nonce.count > channel->newest;
    uint32_t distance = is_newest ? nonce.count - channel->newest : channel->newest - nonce.count;
    if ((!is_newest && (distance >= COUNTS_REMEMBERED || (channel->recent >> distance & 1))) ||
        crypto_aead_chacha20poly1305_ietf_decrypt(
            plain, nullptr, nullptr, datagram.data, datagram.size, nullptr, 0,
            (const uint8_t *)&nonce, channel->receiving_key.bytes) != 0) {
        return NOT_OPENED;
    }
    buffer_assign(payload, (struct bytes){plain, datagram.size - TAG});
    if (!is_newest) {
        channel->recent |= UINT64_C(1) << distance;
        return OPENED_LATE;
    }
    channel->recent = (distance < COUNTS_REMEMBERED ? channel->recent << distance : 0) | 1;
    channel->newest = nonce.count;
    return OPENED_NEWEST;
}
