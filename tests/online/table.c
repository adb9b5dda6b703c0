#include "online/table.h"

#include "support/outcomes.h"

#include <math.h>
#include <stdio.h>

enum { HOST_ADDRESS = 1, LONGEST_WAIT = 4000 /* seconds */ };

static struct player *player_of(struct network *network) {
    return CONTAINER_OF(network, struct player, network);
}

void table_send(struct table *table, uint8_t from, uint8_t to, struct bytes datagram) {
    const struct weather *weather = &table->weather;
    if (table->in_flight < MOST_IN_FLIGHT) {
        struct flight *flight = &table->flights[table->in_flight++];
        double jitter = weather->jitter * (random_below(&table->seed, 1000) / 1000.0 - 0.5);
        *flight = (struct flight){table->now + weather->one_way + jitter, from, to, {}};
        buffer_assign(&flight->datagram, datagram);
    }
}

static void send_datagram(struct network *network, const struct address *to,
                          struct bytes datagram) {
    enum { UDP_AND_IPV4_HEADERS = 28 };
    struct player *self = player_of(network);
    struct table *table = self->table;
    assert_in_range(datagram.size, 1, LARGEST_DATAGRAM);
    self->bytes_sent += datagram.size + UDP_AND_IPV4_HEADERS;
    if (table->now < self->cut_off_until || random_below(&table->seed, 100) < table->weather.loss) {
        return;
    }
    do {
        table_send(table, self->address, to->bytes[0], datagram);
    } while (random_below(&table->seed, 100) < table->weather.doubles);
    if (table->eavesdrop) {
        table->eavesdrop(table, &table->flights[table->in_flight - 1]);
    }
}

static bool receive_datagram(struct network *network, struct address *from,
                             struct buffer *datagram) {
    struct player *self = player_of(network);
    struct table *table = self->table;
    for (size_t i = table->in_flight; i-- > 0;) {
        struct flight flight = table->flights[i];
        bool is_ours = flight.to == self->address && flight.arrives_at <= table->now;
        if (is_ours || flight.arrives_at < table->now - 1) {
            table->flights[i] = table->flights[--table->in_flight];
            *from = (struct address){{flight.from}};
            buffer_free(datagram);
            *datagram = flight.datagram;
        }
        if (is_ours && table->now >= self->cut_off_until) {
            self->datagrams_received++;
            return true;
        }
    }
    return false;
}

static double seconds(struct network *network) {
    return 1000.0 * player_of(network)->clock_rate +
           player_of(network)->table->now * player_of(network)->clock_rate;
}

static const char *route(struct network *, const struct address *) {
    return "simulated";
}

struct table *table_open(struct weather weather, uint64_t seed) {
    struct table *table = allocate_zeroed(sizeof *table);
    table->weather = weather;
    table->seed = seed;
    return table;
}

struct player *table_add(struct table *table, const char *format, ...) {
    char line[4000];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    bool is_guest = table->count > 0;
    struct player *player = &table->players[table->count++];
    *player =
        (struct player){{send_datagram, receive_datagram, seconds, .route = route,
                         .host_addresses = {{{HOST_ADDRESS}}}, .host_address_count = is_guest},
                        table,
                        session_open("%s --headless %s", is_guest ? "join invite" : "host", line),
                        .address = (uint8_t)table->count,
                        .due = table->now + random_below(&table->seed, 16) / 1000.0,
                        .clock_rate = 1 + random_below(&table->seed, 100) / 1e5};
    player->session->request.options.desync_path = "desync-";
    player->online =
        online_open(player->session->runner, &player->network, &(struct key){{7}}, "there");
    return player;
}

static bool is_running(const struct player *player) {
    return player->online && !player->is_frozen && status_of(player)->stage != OVER;
}

/* False once nobody is left to take a turn. */
static bool take_a_turn(struct table *table) {
    struct player *next = nullptr;
    for (struct player *player = table->players; player < &table->players[table->count]; player++) {
        next = is_running(player) && (!next || player->due < next->due) ? player : next;
    }
    if (next) {
        bool has_frame = false;
        struct failure failure;
        table->now = next->due = fmax(table->now, next->due);
        assert_true(table->now < LONGEST_WAIT);
        next->due += online_turn(next->online, &next->input, 0, &has_frame) / next->clock_rate;
        next->input = (struct rig_input){};
        must(online_check_saves(next->online, &failure), &failure);
    }
    return next;
}

void table_run_for(struct table *table, double seconds) {
    for (double end = table->now + seconds; table->now < end && take_a_turn(table);) {
    }
}

void table_start(struct table *table) {
    for (size_t running = 0; running != json_array_size(status_of(table->players)->roster);) {
        table_run_for(table, 0.5);
        running = 0;
        for (int i = 0; i < table->count; i++) {
            running += is_running(&table->players[i]);
        }
    }
    online_start(table->players[0].online);
}

void table_run_to_the_end(struct table *table) {
    while (take_a_turn(table)) {
    }
}

struct rig *rig_of(const struct player *player) {
    return runner_rig(player->session->runner);
}

uint64_t player_close(struct player *player) {
    online_close(player->online);
    player->online = nullptr;
    player->session->rig = rig_of(player);
    return session_close(player->session);
}

void table_close(struct table *table) {
    for (int i = 0; i < table->count; i++) {
        if (table->players[i].online) {
            player_close(&table->players[i]);
        }
    }
    for (size_t i = 0; i < table->in_flight; i++) {
        buffer_free(&table->flights[i].datagram);
    }
    free(table);
}
