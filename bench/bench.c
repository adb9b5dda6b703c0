/* bench [--roms FOLDER] [--core FILE]... [--only TEXT]: times everything; docs/speed.md says how.
 */
#include "bench.h"
#include "files/disk.h"
#include "roms/probe.h"
#include "support/files.h"
#include "support/outside_games.h"

#include <getopt.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define ANY_GAME_PRESSES                                                                           \
    "--press "                                                                                     \
    "200:1:start,200:2:start,400:1:a,400:2:a,600:1:start,600:2:start,800:1:a:300,800:2:a:300"

static const struct workload known[] = {
    /* On an unlinked peer the demo finds nobody, and never gets to play. */
    {"demo.gb --press 70:1:start", .goes_through_interfaces = true},
    {"demo.gba --press 70:1:start", .goes_through_interfaces = true},
    {.arguments = "demo.gba --players 4 --press 70:1:start"},
    {"demo.ngp", .goes_through_interfaces = true},
    {.arguments = "chaos.gb"},
    {.arguments = "chaos.gba"},
    {.arguments = "signals.gba --cable crossed"},
    {PETRIS, .goes_through_interfaces = true},
    {.arguments = AIRAKI},
    {.arguments = GBDK_COMM},
    {.arguments = TOBU},
    {.arguments = BUTANO_FIGHTER},
    {.arguments = BUTANO_FIGHTER " --players 4"},
    {.arguments = SNOWTANK},
    {.arguments = SNOWTANK " --players 4"},
    /* Once linked, this ROM does far more than it ever does on a stock core. */
    {LINKCABLE_BASIC, .suits_lockstep = true, .goes_through_interfaces = true},
    {LINKCABLE_BASIC " --players 4", .suits_lockstep = true},
    {LINKCABLE_BASIC " --cable none", .remark = ", no cable"},
    {BOMBERMAN, .goes_through_interfaces = true},
    {.arguments = LINK_PROBE},
};

struct choices {
    char *folder;
    char *cores[MOST_CORES + 1];
    const char *only;
};

/* The paths are made absolute, since the work is done in a scratch folder. */
static void read_choices(int count, char **arguments, struct choices *choices) {
    static const struct option names[] = {{"roms", required_argument, nullptr, 'r'},
                                          {"core", required_argument, nullptr, 'c'},
                                          {"only", required_argument, nullptr, 'o'},
                                          {}};
    static const struct failure usage = {
        EXIT_BAD_INPUT, "usage: bench [--roms FOLDER] [--core FILE]... [--only TEXT]"};
    size_t cores = 0;
    for (int option = 0; (option = getopt_long(count, arguments, "", names, nullptr)) != -1;) {
        must(option != '?' && cores < MOST_CORES, &usage);
        if (option == 'o') {
            choices->only = optarg;
        } else {
            char **path = option == 'r' ? &choices->folder : &choices->cores[cores++];
            free(*path);
            must((*path = realpath(optarg, nullptr)), &usage);
        }
    }
    must(optind == count, &usage);
}

static bool is_wanted(const struct workload *workload, const char *only) {
    char *rom = format_text("%.*s", (int)strcspn(workload->arguments, " "), workload->arguments);
    bool wanted = disk_exists(rom) && strstr(rom, only);
    free(rom);
    return wanted;
}

static void measure_unknown_games(const struct choices *choices) {
    glob_t roms = {};
    glob("outside/*.{gb,gbc,gba,ngp,ngc}", GLOB_BRACE, nullptr, &roms);
    for (size_t i = 0; i < roms.gl_pathc; i++) {
        const char *rom = roms.gl_pathv[i];
        bool is_passed_over = !strstr(rom, choices->only) || strchr(rom, '\'');
        for (size_t j = 0; j < COUNT_OF(known); j++) {
            is_passed_over |= strncmp(known[j].arguments, rom, strlen(rom)) == 0;
        }
        char *arguments = format_text("'%s' " ANY_GAME_PRESSES, rom);
        if (!is_passed_over) {
            games_measure(&(struct workload){.arguments = arguments}, choices->cores);
        }
        free(arguments);
    }
    globfree(&roms);
}

static void measure_memory(void) {
    const struct outcome *run =
        shell("cp demo.gba large.gba; truncate -s 8M large.gba; env time -f %%M "
              "linkcable run large.gba --players 4 --frames 600 --screenshot large.png");
    printf("\nFour Advances with an 8 MiB ROM: %ld MB at most\n",
           strtol(run->errors, nullptr, 10) * 1024 / 1000000);
}

int main(int count, char **arguments) {
    static struct choices choices = {.only = ""};
    read_choices(count, arguments, &choices);
    must(enter_scratch_folder(nullptr) == 0 &&
             (!choices.folder || symlink(choices.folder, "outside") == 0),
         &(struct failure){EXIT_JOB_FAILED, "cannot make a scratch folder"});
    copy_rom("probe.gba", "signals.gba", PROBE_SIGNALS);
    games_print_heading();
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (is_wanted(&known[i], choices.only)) {
            games_measure(&known[i], choices.cores);
        }
    }
    measure_unknown_games(&choices);
    interfaces_print_heading();
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (known[i].goes_through_interfaces && is_wanted(&known[i], choices.only)) {
            interfaces_measure(&known[i]);
        }
    }
    library_measure();
    measure_memory();
    return leave_scratch_folder(nullptr);
}
