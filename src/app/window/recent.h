/* The games that were last played, newest first. Each is a JSON object: its "title", the "folder"
 * that it was started in, and the "arguments" that start it there. */
#ifndef APP_WINDOW_RECENT_H
#define APP_WINDOW_RECENT_H

#include <jansson.h>

enum { RECENT_GAMES = 5 };

json_t *recent_load(void);
/* Its first option, which tells it from the same game played another way; or "". */
const char *recent_detail(const json_t *game);
void recent_add(const char *title, json_t *arguments);

#endif
