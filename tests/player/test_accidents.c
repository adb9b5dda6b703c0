/* Kills, full disks and closed folders, while a game saves. LINKCABLE_KILLS asks for more kills. */
#include "files/backups.h"
#include "files/disk.h"
#include "roms/probe.h"
#include "support/outcomes.h"

#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/inotify.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define PLAY "SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy linkcable saver.gb --players 1 "
#define UNTIL(condition) "for i in $(seq 1000); do " condition " && break; sleep 0.02; done; "

enum { MEMORY_SIZE = 32 * KIB, CLOCK_SIZE = 48, LONGEST_WAIT_MILLISECONDS = 60000 };

static uint64_t seed = 1;

static unsigned kills_wanted(unsigned usual) {
    const char *asked = getenv("LINKCABLE_KILLS");
    return asked ? (unsigned)strtoul(asked, nullptr, 10) : usual;
}

static void new_save(const char *path) {
    disk_make_folders_for(path);
    write_filled_file(path, 0, MEMORY_SIZE + CLOCK_SIZE);
}

/* Returns how often the game has saved. */
static uint8_t check_whole(const char *path) {
    struct bytes save = read_file(path);
    assert_int_equal(save.size, MEMORY_SIZE + CLOCK_SIZE);
    for (size_t i = 0; i < MEMORY_SIZE; i++) {
        assert_int_equal(save.data[i], i % SAVER_PAGE ? 0 : save.data[0]);
    }
    return save.data[0];
}

/* It is no older than it was, and what it was is among its backups. */
static void check_survivor(const char *path, uint8_t *count) {
    struct backups backups;
    uint8_t found = check_whole(path);
    assert_in_range((uint8_t)(found - *count), 0, 100);
    backups_list(path, &backups);
    for (size_t i = 0; i < backups.count; i++) {
        check_whole(backups.list[i].path);
    }
    assert_true(found == *count || (backups.count && check_whole(backups.list->path) == *count));
    backups_free(&backups);
    *count = found;
}

/* Returns the process's number. */
static pid_t start(const char *arguments) {
    return (pid_t)strtol(shell("linkcable %s & echo $!", arguments)->output, nullptr, 10);
}

static void kill_outright(pid_t process) {
    int status = 0;
    assert_true(process > 0 && kill(process, SIGKILL) == 0);
    assert_int_equal(waitpid(process, &status, 0), process);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
}

/* Moments picked by the clock alone would seldom fall inside a write. */
static void wait_for_changes(int watch, uint32_t count) {
    char events[4 * KIB];
    while (count-- > 0) {
        assert_int_equal(poll(&(struct pollfd){watch, POLLIN, 0}, 1, LONGEST_WAIT_MILLISECONDS), 1);
        assert_true(read(watch, events, sizeof events) > 0);
    }
    usleep(random_below(&seed, 2) * random_below(&seed, 1000));
}

static int watch_folder(const char *folder, uint32_t changes) {
    int watch = inotify_init1(IN_CLOEXEC);
    assert_true(inotify_add_watch(watch, folder, changes) >= 0);
    return watch;
}

TEST(a_kill_at_any_moment_leaves_the_old_save_or_the_new_and_no_litter_for_long) {
    uint8_t counts[2] = {};
    new_save("local/1.sav");
    new_save("local/2.sav");
    for (unsigned kills = kills_wanted(20); kills > 0; kills--) {
        int watch = watch_folder("local", IN_CREATE | IN_MODIFY | IN_MOVE);
        pid_t game =
            start("run saver.gb --frames 999999 --save 1:local/1.sav --save 2:local/2.sav");
        wait_for_changes(watch, 1 + random_below(&seed, 12));
        kill_outright(game);
        close(watch);
        check_survivor("local/1.sav", &counts[0]);
        check_survivor("local/2.sav", &counts[1]);
    }
    check_prints(
        shell("touch local/1.sav.linkcable-7.tmp local/1.sav.7.tmp; linkcable run saver.gb "
              "--frames 9 --save 1:local/1.sav --save 2:local/2.sav >/dev/null; "
              "echo \"<$(find local -name '*.tmp' -o -name '*.lock')>\""),
        "<local/1.sav.7.tmp>");
}

TEST(so_does_a_kill_of_either_side_online) {
    static const char *const paths[] = {"host/game.sav", "guest/game.sav"};
    uint8_t counts[2] = {};
    new_save(paths[0]);
    new_save(paths[1]);
    for (unsigned kills = kills_wanted(1); kills > 0; kills--) {
        unlink("invite");
        pid_t sides[] = {
            start("host saver.gb --headless --listen 127.0.0.1:0 --save 1:host/game.sav >invite"),
            0};
        shell(UNTIL("[ -s invite ]"));
        sides[1] = start("join $(head -1 invite | cut -d' ' -f3) saver.gb --headless "
                         "--save 1:guest/game.sav >/dev/null");
        shell(UNTIL("grep -q begins invite"));
        int watch = watch_folder(kills % 2 ? "guest" : "host", IN_CREATE | IN_MODIFY | IN_MOVE);
        wait_for_changes(watch, 1 + random_below(&seed, 3));
        kill_outright(sides[kills % 2]);
        usleep(random_below(&seed, 50000));
        kill_outright(sides[1 - kills % 2]);
        close(watch);
        check_survivor(paths[0], &counts[0]);
        check_survivor(paths[1], &counts[1]);
    }
}

/* The trouble comes once the game has begun, and goes once the player has been told of it. */
static void check_trouble_passes(const char *namespaces, const char *before, const char *trouble,
                                 const char *cure, const char *words) {
    if (shell("mkdir -p disk; unshare %s sh -c '%s'", namespaces, before)->status != 0) {
        print_message("Skipped, for want of namespaces.\n");
        skip();
    }
    new_save("first.sav");
    char *script = format_text(
        "%s; cp first.sav disk/game.sav; " PLAY "--save 1:disk/game.sav 2>told & "          //
        UNTIL("[ -f disk/game.sav.lock ]") "%s 2>/dev/null; " UNTIL("grep -q written told") //
        "cp disk/game.sav during.sav; cat told; %s; "                                       //
        UNTIL("! cmp -s during.sav disk/game.sav") "cp disk/game.sav after.sav; kill $!; wait $!",
        before, trouble, cure);
    write_text("script", script);
    free(script);
    check_prints(shell("rm -f told; unshare %s sh script", namespaces), words);
    uint8_t count = check_whole("during.sav");
    assert_true(check_whole("after.sav") > count);
}

TEST(a_full_disk_is_told_at_once_and_the_save_is_written_when_there_is_room) {
    check_trouble_passes("--map-root-user --mount", "mount -t tmpfs -o size=256k none disk",
                         "(cat /dev/zero >disk/filler)", "rm disk/filler", "No space left");
}

/* In a user namespace with no mapping, even root obeys permissions. */
TEST(so_is_a_folder_that_turns_read_only_and_one_that_is_so_at_the_start_is_refused) {
    check_trouble_passes("--user", "true", "chmod -R a-w disk", "chmod -R u+w disk",
                         "Permission denied");
    check_refused(shell("chmod a-w disk; unshare --user linkcable run saver.gb --frames 1 --save "
                        "1:disk/game.sav; status=$?; chmod u+w disk; exit $status"),
                  "disk/game.sav: cannot be written");
}

TEST(of_copies_started_together_each_saves_alone_or_is_refused) {
    new_save("shared.sav");
    const struct outcome *run =
        shell("for i in $(seq %u); do linkcable run saver.gb --players 1 --frames 30 --save "
              "1:shared.sav 2>&1 & done | grep -cv -e 'in use by' -e '^player'",
              kills_wanted(8) % 200);
    assert_int_equal(check_whole("shared.sav"), strtol(run->output, nullptr, 10));
    assert_true(check_whole("shared.sav") > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_kill_at_any_moment_leaves_the_old_save_or_the_new_and_no_litter_for_long),
        cmocka_unit_test(so_does_a_kill_of_either_side_online),
        cmocka_unit_test(a_full_disk_is_told_at_once_and_the_save_is_written_when_there_is_room),
        cmocka_unit_test(
            so_is_a_folder_that_turns_read_only_and_one_that_is_so_at_the_start_is_refused),
        cmocka_unit_test(of_copies_started_together_each_saves_alone_or_is_refused),
    };
    prctl(PR_SET_CHILD_SUBREAPER, 1); /* so that what start() starts becomes ours */
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
