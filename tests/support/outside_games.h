/* Other people's games, with the presses that get each going. "outside" leads to their folder. */
#ifndef TESTS_SUPPORT_OUTSIDE_GAMES_H
#define TESTS_SUPPORT_OUTSIDE_GAMES_H

#define PETRIS                                                                                     \
    "outside/Petris.gbc --press 430:1:start,437:2:start,560:1:down,567:2:down,"                    \
    "590:1:right,627:2:right,730:1:start"
#define AIRAKI                                                                                     \
    "outside/airaki.gb --press 630:1:start,637:2:start,810:1:right,817:2:right,"                   \
    "840:1:a,857:2:a,930:1:start,967:2:start"
#define GBDK_COMM "outside/gbdk-comm.gb --press 230:2:b,260:1:a,330:2:select,360:1:start"
#define TOBU "outside/tobu.gb --press 400:1:start,500:1:a,600:1:a,700:1:a"
#define LINKCABLE_BASIC "outside/LinkCable_basic.gba --press 100:1:a:9999,100:2:b:9999"
#define BUTANO_FIGHTER "outside/butano-fighter.gba --press 300:1:a,400:1:a,500:1:a,700:1:a:500"
#define SNOWTANK "outside/snowtank.gba --press 200:1:start,300:1:up:500"
#define BOMBERMAN                                                                                  \
    "outside/bomberman.ngp --press 60:1:a,60:2:a,200:1:a,200:2:a,300:1:down,300:2:down,"           \
    "330:1:down,330:2:down,400:1:a,437:2:a"
#define LINK_PROBE "outside/link_probe.ngc --press 0:1:up:600,0:2:a:600"
/* Enough to get most Neo Geo Pocket games past their title, on both consoles. */
#define POCKET_GAME(file)                                                                          \
    "outside/" file " --press 300:1:a,300:2:a,500:1:a,500:2:a,700:1:a:500,700:2:a:500"

#endif
