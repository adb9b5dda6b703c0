/* JSON that comes from someone else. */
#ifndef FILES_JSON_TEXT_H
#define FILES_JSON_TEXT_H

#include "base/memory.h"

#include <jansson.h>

/* null if it is malformed, or has far more values than any line or message of ours. A value costs
 * a hundred times its text in memory, so a limit on the text's size is not enough. */
json_t *json_parse_small(struct bytes text);

#endif
