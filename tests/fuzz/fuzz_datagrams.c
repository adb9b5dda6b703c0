/* Datagrams before decryption. Without the code they get no answer and change nothing; and not even
 * greetings from someone who has the code may disturb those who are connected. */
#include "fuzz/fuzz.h"
#include "fuzz/pair.h"

enum kind { NOISE, ALTERED, CUT_SHORT, GREETING, TIME_PASSES, KINDS };

static void count_report(void *count, struct peer *, struct wire *) {
    ++*(unsigned *)count;
}

/* `last` has been heard already, so even an exact copy must count for nothing. */
static void forge(enum kind kind, struct bytes bytes, struct bytes last, struct buffer *datagram) {
    struct greeting greeting = {};
    buffer_assign(datagram, kind == NOISE ? bytes : last);
    for (size_t i = 0; kind == ALTERED && i < bytes.size && i < last.size; i++) {
        datagram->data[i] ^= bytes.data[i];
    }
    if (kind == CUT_SHORT) {
        datagram->size = fuzz_number(&bytes, 1) % (last.size + 1);
    } else if (kind == GREETING) {
        bytes_take(&bytes, &greeting, sizeof greeting);
        greeting_seal(&pair_code, &greeting, datagram);
    }
}

static void check_report_arrives(struct peers peers[SIDES], enum side to) {
    unsigned reports = 0;
    peers_report(&peers[!to], &peers[!to].list[0], (struct bytes){});
    peers_receive(&peers[to], count_report, &reports);
    assert(reports == 1);
}

static void take_step(struct pair *pair, struct peers peers[SIDES], struct fuzz_step step) {
    enum side to = step.kind % SIDES;
    enum kind kind = step.kind / SIDES % KINDS;
    if (kind == TIME_PASSES) {
        pair->now += fuzz_number(&step.bytes, 1);
        check_report_arrives(peers, to);
        return;
    }
    struct buffer datagram = {};
    unsigned reports = 0;
    unsigned sent_before = pair->ends[to].sent_count;
    forge(kind, step.bytes, buffer_bytes(&pair->ends[!to].last_sent), &datagram);
    pair_deliver(pair, to, buffer_bytes(&datagram));
    peers_receive(&peers[to], count_report, &reports);
    assert(reports == 0 && (kind == GREETING || pair->ends[to].sent_count == sent_before));
    buffer_free(&datagram);
}

static void try_input(struct bytes input) {
    static struct peers peers[SIDES];
    struct pair pair;
    pair_open(&pair);
    pair_connect(&pair, peers);
    for (struct fuzz_step step; fuzz_take_step(&input, &step);) {
        take_step(&pair, peers, step);
    }
    check_report_arrives(peers, HOST_SIDE);
    check_report_arrives(peers, GUEST_SIDE);
    peers_close(&peers[HOST_SIDE]);
    peers_close(&peers[GUEST_SIDE]);
    pair_close(&pair);
}

static void set_up(void) {
    struct buffer seed = {};
    struct greeting greeting = {.version = PROTOCOL_VERSION, .guest_key = {{9}}};
    for (unsigned kind = 0; kind < (unsigned)KINDS * SIDES; kind++) {
        fuzz_put_step(&seed, (uint8_t)kind, BYTES_OF(greeting));
    }
    fuzz_add_seed(buffer_bytes(&seed));
    buffer_free(&seed);
}

const struct fuzz_target fuzz_target = {set_up, try_input, .short_run = 150};
