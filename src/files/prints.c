#include "files/prints.h"

#include <stdlib.h>

bool prints_open(struct prints *prints, const char *rom_path, const char *folder,
                 struct failure *failure) {
    (void)prints, (void)folder;
    return BAD_INPUT(failure, "%s: this build has no printer; leave out --cable", rom_path);
}

void prints_close(struct prints *prints) {
    free(prints->stem);
    free(prints->notice);
}

bool prints_collect(struct prints *prints, const struct rig *rig, struct failure *failure) {
    (void)rig;
    return prints_finish(prints, failure);
}

bool prints_finish(struct prints *prints, struct failure *failure) {
    (void)prints, (void)failure;
    return true;
}

char *prints_take_notice(struct prints *prints) {
    char *notice = prints->notice;
    prints->notice = NULL;
    return notice;
}
