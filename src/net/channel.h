/* Encryption between a guest and the host, from the invite's code.
 *
 *   guest --- greeting: version, its one-time public key ----------> host     sealed with the code
 *   guest <-- greeting: version, the host's, and the guest's again -- host     sealed with the code
 *   guest <-- count (4 bytes), sealed payload ----------------------> host     a key for each way
 *
 * Those two keys come of the one-time keys and the code together. So whoever learns the code later
 * cannot read a recorded match. The greetings keep their form in every version. */
#ifndef NET_CHANNEL_H
#define NET_CHANNEL_H

#include "base/failure.h"
#include "base/memory.h"

enum { KEY_SIZE = 32, CODE_SIZE = sizeof "ABCD-EFGH-JKMN", PROTOCOL_VERSION = 1 };

struct key {
    uint8_t bytes[KEY_SIZE];
};

/* Case, dashes, spaces and look-alike characters in a code do not matter. */
void code_make(char code[CODE_SIZE]);
bool code_to_key(const char *code, struct key *key, struct failure *failure);

struct greeting {
    uint8_t is_from_host;
    uint8_t version;
    struct key guest_key;
    struct key host_key;
};

void greeting_seal(const struct key *code, const struct greeting *greeting,
                   struct buffer *datagram);
/* `mark` is the same only for copies of one datagram. */
bool greeting_open(const struct key *code, struct bytes datagram, struct greeting *greeting,
                   uint64_t *mark);

struct channel {
    struct key public_key;
    struct key secret_key;
    struct key sending_key;
    struct key receiving_key;
    uint32_t sent;
    uint32_t newest; /* the highest count that has come */
    uint64_t recent; /* a bit for that, and for each of those before it */
};

void channel_begin(struct channel *channel);
bool channel_agree(struct channel *channel, const struct key *code, const struct key *other,
                   bool is_host);
void channel_seal(struct channel *channel, struct bytes payload, struct buffer *datagram);

enum opened { NOT_OPENED, OPENED_LATE, OPENED_NEWEST };

/* A datagram opens only once. */
enum opened channel_open(struct channel *channel, struct bytes datagram, struct buffer *payload);

#endif
