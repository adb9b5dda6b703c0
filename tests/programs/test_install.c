/* The installed tree, moved from where it was staged, as its three kinds of user meet it. */
#include "support/outcomes.h"

#define HEARD "1 heard pong, and 2 heard ping\n"
#define EXAMPLE "tree/share/linkcable/examples"
#define WITH_LIBRARY "export PKG_CONFIG_PATH=tree/lib/pkgconfig LD_LIBRARY_PATH=tree/lib; "
#ifdef __SANITIZE_ADDRESS__
#define FLAGS "-fsanitize=address,undefined"
#else
#define FLAGS "-Wall -Wextra -Wpedantic -Werror"
#endif

static int set_up(void **unused) {
    return enter_scratch_folder(unused) |
           shell("DESTDIR=$PWD/stage cmake --install '%s' --prefix /opt/x && mv stage/opt/x tree",
                 build_folder())
               ->status;
}

TEST(the_example_builds_as_c_and_as_cpp_with_pkg_config) {
    check_prints(shell(WITH_LIBRARY "cc " FLAGS " " EXAMPLE "/*.c $(pkg-config --cflags --libs "
                                    "linkcable) && ./a.out"),
                 HEARD);
    check_prints(shell(WITH_LIBRARY "c++ " FLAGS " -std=c++23 -x c++ " EXAMPLE
                                    "/*.c $(pkg-config --cflags "
                                    "--libs linkcable) && ./a.out"),
                 HEARD);
}

TEST(and_with_cmake) {
    check_prints(shell("CFLAGS='" FLAGS "' cmake -S " EXAMPLE " -B example "
                       "-DCMAKE_PREFIX_PATH=$PWD/tree && cmake --build example && "
                       "example/two_consoles"),
                 HEARD);
}

TEST(the_library_needs_only_a_compiler_and_exports_only_its_public_names) {
    check_prints(
        shell("cd '%s'; cc -std=c11 -Iinclude src/cable/*.c examples/*.c -o \"$OLDPWD\"/bare "
              "&& \"$OLDPWD\"/bare",
              source_folder()),
        HEARD);
    check_prints(shell("nm -Dj --defined-only tree/lib/liblinkcable.so >exported; "
                       "grep -ohE '^[a-z_0-9]+ lc_[a-z_]+\\(' tree/include/linkcable/*.h | "
                       "sed 's/.* //; s/(//' | sort >declared; sort exported | cmp - declared && "
                       "grep lc_gb_save exported"),
                 "lc_gb_save");
}

TEST(the_program_runs_its_probes_and_has_a_manual_and_completion) {
    check_prints(
        shell("tree/bin/linkcable run tree/share/linkcable/probes/probe-alone.ngp --players 1 "
              "--frames 200 --peek 1:4000:1 --json"),
        "[\"01\"]");
    check_prints(shell("cat tree/share/man/man1/linkcable.1"),
                 ".TP\n\\fB\\-\\-sweep\\fR \\fIN\\fR\n");
    write_text("complete",
               ". tree/share/bash-completion/completions/linkcable\n"
               "try() { COMP_WORDS=(\"$@\") COMP_CWORD=$(($# - 1)); _linkcable $1; "
               "echo \"${COMPREPLY[@]}\"; }\n"
               "try linkcable dec; try linkcable run --wire; try linkcable --cable n\n");
    check_prints(shell("bash complete"), "decode\n--wire-listen --wire-connect\nnone null-modem\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_example_builds_as_c_and_as_cpp_with_pkg_config),
        cmocka_unit_test(and_with_cmake),
        cmocka_unit_test(the_library_needs_only_a_compiler_and_exports_only_its_public_names),
        cmocka_unit_test(the_program_runs_its_probes_and_has_a_manual_and_completion),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
