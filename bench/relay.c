/* relay PORT HOST_PORT ONE_WAY_MS JITTER_MS LOSS_PERCENT: a bad network for one guest, on loopback.
 * When nothing has come for five seconds, it prints the traffic each way and stops. */
#include "base/clock.h"
#include "base/failure.h"
#include "net/network.h"
#include "support/check.h"

#include <netinet/in.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_HELD = 1024, UDP_AND_IPV4_HEADERS = 28, SECONDS_OF_PATIENCE = 5 };

struct held {
    double due;
    size_t size; /* 0 for a free place */
    bool is_from_host;
    uint8_t bytes[LARGEST_DATAGRAM];
};

static struct held held[MOST_HELD];

static struct sockaddr_in on_loopback(const char *port) {
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)strtoul(port, nullptr, 10)),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

int main(int count, char **arguments) {
    if (count != 6) {
        return failure_report(&(struct failure){
            EXIT_BAD_INPUT, "usage: relay PORT HOST_PORT ONE_WAY_MS JITTER_MS LOSS_PERCENT"});
    }
    struct sockaddr_in ends[] = {on_loopback(arguments[2]),
                                 on_loopback(arguments[1])}; /* the host, and then the guest */
    int own = socket(AF_INET, SOCK_DGRAM, 0);
    if (own < 0 || bind(own, (struct sockaddr *)&ends[1], sizeof *ends) != 0) {
        return failure_report(&(struct failure){EXIT_JOB_FAILED, "the relay's port is taken"});
    }
    uint64_t seed = ends[1].sin_port;
    double bytes[2] = {};
    double first = 0;
    double last = clock_seconds();
    for (size_t next = 0; clock_seconds() < last + SECONDS_OF_PATIENCE;) {
        if (poll(&(struct pollfd){own, POLLIN, 0}, 1, 1) > 0) {
            struct held *one = &held[next++ % MOST_HELD];
            struct sockaddr_in from = {};
            one->size = (size_t)recvfrom(own, one->bytes, sizeof one->bytes, 0,
                                         (struct sockaddr *)&from, &(socklen_t){sizeof from});
            one->is_from_host = from.sin_port == ends[0].sin_port;
            ends[!one->is_from_host] = from;
            bytes[one->is_from_host] += (double)one->size + UDP_AND_IPV4_HEADERS;
            last = clock_seconds();
            first = first > 0 ? first : last;
            double jitter =
                strtod(arguments[4], nullptr) * (random_below(&seed, 1000) / 1000.0 - 0.5);
            one->due = last + (strtod(arguments[3], nullptr) + jitter) / 1000;
            one->size *= random_below(&seed, 100) >= strtoul(arguments[5], nullptr, 10);
        }
        double now = clock_seconds();
        for (struct held *one = held; one < &held[MOST_HELD]; one++) {
            if (one->size > 0 && one->due <= now) {
                sendto(own, one->bytes, one->size, 0, (struct sockaddr *)&ends[one->is_from_host],
                       sizeof *ends);
                one->size = 0;
            }
        }
    }
    printf("%.1f s; %.1f kB/s to the host and %.1f from it\n", last - first,
           bytes[0] / (last - first) / 1000, bytes[1] / (last - first) / 1000);
}
