/* Each console announces a token, and the higher token is the lower player. A token is the frames
 * spent searching, above four random bits, and stops changing once anyone has been heard.
 *
 * A HELLO also echoes the sum of the tokens that its sender has heard. Nobody decides until every
 * peer's token and echo add up to the same total as their own, which shows that all compare the
 * same numbers. Between two consoles, that is when the echo is our own token. */
#include "lk_session.h"

#include "lk_pipe.h"

#define BURST 8
#define HELLO_INTERVAL 8
#define FRAMES_UNTIL_LOST 120
#define READS_PER_UPDATE 4 /* more than empties a pipe, yet ends in a flood */

#define DRAW_BITS 4
#define DRAW_MASK 0x000FU
#define ONE_FRAME 0x0010U
#define FORCED_HOST 0xFFF0U
#define FORCED_GUEST 0x0000U
#define LONGEST_SEARCH (FORCED_HOST - ONE_FRAME)

#define PEERS_END (lk_session.peers + LK_LINES)

enum standing { ABSENT, PRESENT, INCOMPATIBLE };

struct lk_session lk_session;

static lk_u8 write_frame(lk_u8 type, const lk_u8 *body, lk_u8 body_size) {
    static lk_u8 frame[LK_LONGEST_FRAME];
    lk_u8 size = (lk_u8)(body_size + LK_FRAME_OVERHEAD);
    frame[LK_FRAME_MAGIC] = LK_MAGIC;
    frame[LK_FRAME_TYPE] = type;
    frame[LK_FRAME_SEQUENCE] = lk_session.sequence;
    lk_copy(frame + LK_FRAME_BODY, body, body_size);
    frame[(lk_u8)(size - 1)] = lk_frame_check(frame, size);
    if (!lk_pipe_write(frame, size)) {
        return 0;
    }
    lk_session.sequence++;
    lk_session.quiet_frames = 0;
    return 1;
}

static void search_again(void) {
    if (lk_session.state == LK_READY) {
        lk_session.state = LK_SEARCHING;
    }
    lk_session.burst = BURST;
}

/* Never 0, which is the echo of a console that has heard nobody. */
static void draw_token(lk_u16 search) {
    lk_u16 draw = (lk_u16)(lk_session.chance ^ (lk_session.chance >> 8));
    lk_session.token = (lk_u16)(search | ((draw ^ (draw >> DRAW_BITS)) & DRAW_MASK));
    if (!lk_session.token) {
        lk_session.token = 1;
    }
    search_again();
}

static void forget_everyone(void) {
    struct lk_peer *peer;
    for (peer = lk_session.peers; peer != PEERS_END; peer++) {
        lk_parser_start(&peer->parser, lk_session.payload_size);
        peer->standing = ABSENT;
    }
}

/* Each seat has its own low bit, so that different parties never have the same total. */
static void take_seat(lk_u8 seat) {
    lk_session.seat = seat;
    lk_session.token = (lk_u16)((FORCED_HOST - seat * ONE_FRAME) | (1U << seat));
    lk_session.token_is_frozen = 1;
    forget_everyone();
    search_again();
}

static lk_u16 own_echo(void) {
    const struct lk_peer *peer;
    lk_u16 sum = 0;
    for (peer = lk_session.peers; peer != PEERS_END; peer++) {
        if (peer->standing == PRESENT) {
            sum = (lk_u16)(sum + peer->token);
        }
    }
    return sum;
}

/* READY if everyone agrees with us, and otherwise the reason why not. */
static lk_u8 verdict(void) {
    const struct lk_peer *peer;
    lk_u16 total = (lk_u16)(lk_session.token + own_echo());
    lk_u8 state = LK_READY;
    for (peer = lk_session.peers; peer != PEERS_END; peer++) {
        if (peer->standing == INCOMPATIBLE) {
            return LK_MISMATCH;
        }
        if (peer->standing == PRESENT && (lk_u16)(peer->token + peer->echo) != total) {
            state = LK_SEARCHING;
        }
    }
    return state;
}

static lk_u8 player_with(lk_u16 token) {
    const struct lk_peer *peer;
    lk_u8 higher = lk_session.token > token;
    for (peer = lk_session.peers; peer != PEERS_END; peer++) {
        if (peer->standing == PRESENT && peer->token > token) {
            higher++;
        }
    }
    return higher;
}

static void become_ready(void) {
    struct lk_peer *peer;
    lk_session.players = 1;
    for (peer = lk_session.peers; peer != PEERS_END; peer++) {
        if (peer->standing == PRESENT) {
            peer->player = player_with(peer->token);
            lk_session.players++;
        }
    }
    lk_session.player = player_with(lk_session.token);
    lk_session.queue_out = lk_session.queue_in; /* those bear the old players' numbers */
    lk_session.meetings++;
    lk_session.state = LK_READY;
}

static lk_u16 word_at(const lk_u8 *bytes) {
    return (lk_u16)(((lk_u16)bytes[0] << 8) | bytes[1]);
}

static void hear_hello(struct lk_peer *peer, const lk_u8 *hello) {
    lk_u16 token;
    lk_u8 is_known;
    lk_u8 found;
    if (hello[LK_HELLO_VERSION] != LK_VERSION ||
        hello[LK_HELLO_PAYLOAD_SIZE] != lk_session.payload_size) {
        peer->standing = INCOMPATIBLE;
        lk_session.state = LK_MISMATCH;
        return;
    }
    token = word_at(hello + LK_HELLO_TOKEN_HIGH);
    is_known = peer->standing == PRESENT && peer->token == token;
    peer->standing = PRESENT;
    peer->token = token;
    peer->echo = word_at(hello + LK_HELLO_ECHO_HIGH);
    lk_session.token_is_frozen = 1;

    found = verdict();
    if (found == LK_MISMATCH) {
        return;
    }
    if (lk_session.state == LK_MISMATCH) {
        lk_session.state = LK_SEARCHING;
    }
    if (found != LK_READY || (lk_session.state == LK_READY && !is_known)) {
        search_again();
    } else if (token == lk_session.token) {
        draw_token(token & FORCED_HOST);
    } else if (lk_session.state != LK_READY) {
        become_ready();
        lk_session.burst = BURST;
    } else if (!(hello[LK_HELLO_FLAGS] & LK_HELLO_IS_READY) && !lk_session.burst) {
        lk_session.burst = 1;
    }
}

static void hear_data(const struct lk_peer *peer) {
    struct lk_packet *packet;
    if (lk_session.state != LK_READY || peer->standing != PRESENT) {
        return;
    }
    if ((lk_u8)(lk_session.queue_in - lk_session.queue_out) == LK_QUEUE_LENGTH) {
        lk_session.dropped++;
        return;
    }
    packet = &lk_session.queue[lk_session.queue_in++ & (LK_QUEUE_LENGTH - 1)];
    packet->player = peer->player;
    lk_copy(packet->payload, peer->parser.bytes + LK_FRAME_BODY, lk_session.payload_size);
}

static void lose(struct lk_peer *peer) {
    if (peer->standing == PRESENT && lk_session.state != LK_MISMATCH && lk_session.players) {
        lk_session.state = LK_LOST;
    }
    peer->standing = ABSENT;
}

static void hear_frames(struct lk_peer *peer) {
    lk_u8 parsed;
    while ((parsed = lk_parser_next(&peer->parser)) != LK_PARSED_NOTHING) {
        lk_u8 type = peer->parser.bytes[LK_FRAME_TYPE];
        if (parsed == LK_PARSED_DAMAGE) {
            lk_session.damaged++;
            continue;
        }
        peer->silent_frames = 0;
        if (type == LK_DATA) {
            hear_data(peer);
        } else if (type == LK_HELLO) {
            hear_hello(peer, peer->parser.bytes + LK_FRAME_BODY);
        } else {
            lose(peer);
        }
    }
}

static void listen_on(lk_u8 line) {
    struct lk_peer *peer = lk_session.peers + line;
    lk_u8 reads = READS_PER_UPDATE;
    lk_u8 room;
    lk_u8 count;
    if (peer->standing != ABSENT && ++peer->silent_frames == FRAMES_UNTIL_LOST) {
        lose(peer);
    }
    do {
        room = (lk_u8)(LK_LONGEST_FRAME - peer->parser.count);
        count = lk_pipe_read(line, peer->parser.bytes + peer->parser.count, room);
        peer->parser.count = (lk_u8)(peer->parser.count + count);
        hear_frames(peer);
    } while (count == room && --reads);
}

static void say_hello(void) {
    lk_u8 hello[LK_HELLO_SIZE];
    lk_u16 echo = own_echo();
    hello[LK_HELLO_VERSION] = LK_VERSION;
    hello[LK_HELLO_PAYLOAD_SIZE] = lk_session.payload_size;
    hello[LK_HELLO_TOKEN_HIGH] = (lk_u8)(lk_session.token >> 8);
    hello[LK_HELLO_TOKEN_LOW] = (lk_u8)lk_session.token;
    hello[LK_HELLO_FLAGS] = lk_session.state == LK_READY ? LK_HELLO_IS_READY : 0;
    hello[LK_HELLO_ECHO_HIGH] = (lk_u8)(echo >> 8);
    hello[LK_HELLO_ECHO_LOW] = (lk_u8)echo;
    if (write_frame(LK_HELLO, hello, LK_HELLO_SIZE) && lk_session.burst) {
        lk_session.burst--;
    }
}

lk_u8 lk_open(lk_u8 payload_size, lk_u16 seed) {
    if (payload_size < 1 || payload_size > LK_MAX_PAYLOAD) {
        return 0;
    }
    lk_clear(&lk_session, sizeof lk_session);
    lk_session.state = LK_SEARCHING;
    lk_session.payload_size = payload_size;
    lk_session.seat = LK_NO_SEAT;
    lk_session.chance = seed;
    forget_everyone();
    draw_token(ONE_FRAME);
    lk_pipe_open();
    return 1;
}

void lk_force_role(lk_u8 role) {
    if (lk_session.seat == LK_NO_SEAT) {
        lk_session.token_is_frozen = 1;
        draw_token(role == LK_HOST ? FORCED_HOST : FORCED_GUEST);
    }
}

lk_u8 lk_update(lk_u8 pad) {
    lk_u8 seat = lk_pipe.seat;
    lk_u8 line;
    if (lk_session.state == LK_OFF) {
        return LK_OFF;
    }
    lk_pipe.chance = (lk_u8)(lk_pipe.chance + pad);
    lk_session.chance = (lk_u16)(lk_session.chance * 5U + lk_pipe.chance + 1U);
    if (seat != lk_session.seat) {
        take_seat(seat);
    }
    for (line = 0; line < LK_LINES; line++) {
        listen_on(line);
    }
    if (!lk_session.token_is_frozen && lk_session.token < LONGEST_SEARCH) {
        lk_session.token += ONE_FRAME;
    }
    /* A ready session that sends no data says HELLO too, so as not to count as lost. */
    if (lk_session.quiet_frames < HELLO_INTERVAL) {
        lk_session.quiet_frames++;
    }
    if (lk_session.burst || lk_session.quiet_frames == HELLO_INTERVAL) {
        say_hello();
    }
    return lk_session.state;
}

lk_u8 lk_send(const lk_u8 *payload) {
    return lk_session.state == LK_READY && write_frame(LK_DATA, payload, lk_session.payload_size);
}

const struct lk_packet *lk_receive(void) {
    if (lk_session.queue_out == lk_session.queue_in) {
        return 0;
    }
    return &lk_session.queue[lk_session.queue_out++ & (LK_QUEUE_LENGTH - 1)];
}

void lk_close(void) {
    if (lk_session.state != LK_OFF) {
        write_frame(LK_BYE, 0, 0);
        lk_session.state = LK_OFF;
    }
}
