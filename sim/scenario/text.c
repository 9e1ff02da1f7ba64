#include "scenario/text.h"

#include "scenario/complaint.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_CAPACITY = 1 << 16, MOST_AT_ONCE = 1 << 20 };

int text_read(int descriptor, size_t most, Text *text) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) return errno;
    size_t capacity = S_ISREG(status.st_mode) ? (size_t)status.st_size + 1 : MIN(FIRST_CAPACITY, most + 1);
    if (capacity > most + 1) return EFBIG;
    *text = (Text){g_malloc(capacity + 1), 0};
    for (;;) {
        if (text->length > most) return EFBIG;
        if (text->length == capacity) {
            capacity = MIN(capacity * 2, most + 1);
            text->bytes = g_realloc(text->bytes, capacity + 1);
        }
        char *chunk = text->bytes + text->length;
        ssize_t count = read(descriptor, chunk, MIN(capacity - text->length, MOST_AT_ONCE));
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) return errno;
        text->length += (size_t)count;
        text->bytes[text->length] = '\0';
        if (!count || memchr(chunk, '\0', (size_t)count)) return 0;
    }
}

/* The compiler does this many bytes at a time, so most files never need the slower check. */
static bool is_plain_ascii(Text text) {
    unsigned char seen = 0;
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.bytes[i];
        seen |= (unsigned char)(byte | (byte - 1));
    }
    return seen < 0x80;
}

static bool looks_like_utf16(Text text) {
    const char *at = text.bytes;
    if (!strncmp(at, "\xff\xfe", 2) || !strncmp(at, "\xfe\xff", 2)) return true;
    return text.length >= 4 && !at[0] == !at[2] && !at[1] == !at[3] && !at[0] != !at[1];
}

static void complain_of_encoding(Text text, const char *bad, const char *file, Problems *problems) {
    const char *line = NULL, *complaint;
    uint32_t number = 0;
    if (looks_like_utf16(text)) {
        complaint = "this file is in UTF-16 or UTF-32, not UTF-8\n"
                    "save it as UTF-8, or convert it with `iconv -f UTF-16 -t UTF-8`";
    } else if (memchr(text.bytes, '\0', text.length)) {
        complaint = "this is a binary file, not a scenario: it holds a NUL byte\n"
                    "a scenario is UTF-8 text; `hubsim import` reads exports and traces";
    } else {
        complaint = "this byte is not UTF-8, so the file is in another encoding\n"
                    "save it as UTF-8, or convert it with `iconv -f WINDOWS-1252 -t UTF-8`";
        line = text.bytes;
        number = 1;
        for (const char *end; (end = memchr(line, '\n', (size_t)(bad - line))); number++) line = end + 1;
    }
    problems_complain(problems, file, number, line, (Word){.at = bad}, complaint);
}

const char *text_accept(Text text, const char *file, Problems *problems) {
    static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
    for (char *at = text.bytes; (at = strchr(at, '\r')); at++)
        if (at[1] != '\n') *at = '\n';
    const char *bad;
    if (!is_plain_ascii(text) && !g_utf8_validate_len(text.bytes, text.length, &bad)) {
        complain_of_encoding(text, bad, file, problems);
        return NULL;
    }
    size_t mark = strlen(BYTE_ORDER_MARK);
    return text.bytes + (strncmp(text.bytes, BYTE_ORDER_MARK, mark) == 0 ? mark : 0);
}
