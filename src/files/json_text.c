#include "files/json_text.h"

enum { MOST_VALUES = 20000 };

json_t *json_parse_small(struct bytes text) {
    size_t values = 0;
    for (size_t i = 0; i < text.size; i++) {
        values += text.data[i] == ',' || text.data[i] == '[' || text.data[i] == '{';
    }
    return values <= MOST_VALUES ? json_loadb((const char *)text.data, text.size, 0, nullptr)
                                 : nullptr;
}
