#include "import/input.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { MB = 1000 * 1000, BLOCK_BYTES = 1 << 16 };

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_read_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(z_stream, inflateEnd)

static bool fail_too_large(Import *import, const char *name, int limit_mb) {
    return import_fail(import, (Place){.file = name}, "split it into smaller files",
                       "this holds more than the limit of %d MB of unpacked data", limit_mb);
}

static bool append_block(Import *import, const char *name, GString *bytes, const char *block, size_t length) {
    if (bytes->len + length > (size_t)MAX_INPUT_MB * MB) return fail_too_large(import, name, MAX_INPUT_MB);
    g_string_append_len(bytes, block, (gssize)length);
    return true;
}

GString *input_load(Import *import, const char *path) {
    bool is_stdin = strcmp(path, "-") == 0;
    g_autoptr(FILE) opened = is_stdin ? NULL : fopen(path, "rb");
    FILE *file = is_stdin ? stdin : opened;
    g_autoptr(GString) bytes = g_string_new(NULL);
    char block[BLOCK_BYTES];
    for (size_t length; file && (length = fread(block, 1, sizeof block, file)) > 0;)
        if (!append_block(import, path, bytes, block, length)) return NULL;
    if (file && !ferror(file)) return g_steal_pointer(&bytes);
    import_fail(import, (Place){.file = path}, NULL, "cannot read it: %s", g_strerror(errno));
    return NULL;
}

static bool begins_with(const char *bytes, size_t length, const char *magic) {
    return length >= strlen(magic) && memcmp(bytes, magic, strlen(magic)) == 0;
}

bool input_is_zip(const Input *input) {
    return begins_with(input->bytes, input->length, "PK\3\4") ||
           begins_with(input->bytes, input->length, "PK\5\6");
}

static bool fail_damaged(Import *import, const char *name, const char *cause) {
    return import_fail(import, (Place){.file = name}, "download it again",
                       "the archive is truncated or damaged (%s)", cause ? cause : "it ends too soon");
}

/* The data of the entry whose header was just read. */
static GString *unpack_entry(Import *import, const char *name, Archive *archive, int64_t stated_size) {
    g_autoptr(GString) bytes = g_string_new(NULL);
    char block[BLOCK_BYTES];
    la_ssize_t length = 0;
    while ((int64_t)bytes->len <= stated_size &&
           (length = archive_read_data(archive, block, sizeof block)) > 0)
        if (!append_block(import, name, bytes, block, (size_t)length)) return NULL;
    if (length == 0) return g_steal_pointer(&bytes);
    fail_damaged(import, name, archive_error_string(archive));
    return NULL;
}

/* By zlib itself: libarchive does not test a gzip's checksum, so a flipped bit could change a reading. */
static GString *gunzip(Import *import, const Input *input) {
    enum { WITH_GZIP_HEADER = 16 };
    g_auto(z_stream) stream = {.next_in = (const Bytef *)input->bytes, .avail_in = (uInt)input->length};
    g_autoptr(GString) bytes = g_string_new(NULL);
    char block[BLOCK_BYTES];
    int status = inflateInit2(&stream, MAX_WBITS + WITH_GZIP_HEADER);
    while (status == Z_OK) {
        stream.next_out = (Bytef *)block;
        stream.avail_out = sizeof block;
        status = inflate(&stream, Z_NO_FLUSH);
        if (!append_block(import, input->name, bytes, block, sizeof block - stream.avail_out)) return NULL;
        if (status == Z_STREAM_END && stream.avail_in > 0) status = inflateReset(&stream); /* joined files */
    }
    if (status == Z_STREAM_END) return g_steal_pointer(&bytes);
    fail_damaged(import, input->name, stream.msg);
    return NULL;
}

uint32_t count_line_ends(const char *from, const char *to) {
    uint32_t count = 0;
    for (const char *at = from; at < to; at++) count += (*at == '\n') | ((*at == '\r') & (at[1] != '\n'));
    return count;
}

static bool convert_to_utf8(Import *import, const char *name, GString *text) {
    bool marked_utf16 = g_str_has_prefix(text->str, "\xFF\xFE") || g_str_has_prefix(text->str, "\xFE\xFF");
    const char *encoding = marked_utf16 ? "UTF-16" : import->encoding;
    if (!encoding) return true;
    g_autoptr(GError) error = NULL;
    gsize length;
    g_autofree char *utf8 = g_convert(text->str, (gssize)text->len, "UTF-8", encoding, NULL, &length, &error);
    if (!utf8)
        return import_fail(import, (Place){.file = name}, "`iconv -l` lists the names that --encoding takes",
                           "cannot read it as %s: %s", encoding, error->message);
    return append_block(import, name, g_string_truncate(text, 0), utf8, length);
}

GString *input_text(Import *import, const Input *input) {
    g_autoptr(GString) text = begins_with(input->bytes, input->length, "\x1F\x8B")
                                  ? gunzip(import, input)
                                  : g_string_new_len(input->bytes, (gssize)input->length);
    if (!text || !convert_to_utf8(import, input->name, text)) return NULL;
    if (g_str_has_prefix(text->str, "\xEF\xBB\xBF")) g_string_erase(text, 0, 3);
    const char *bad;
    if (g_utf8_validate_len(text->str, text->len, &bad)) return g_steal_pointer(&text);
    import_fail(import, (Place){input->name, count_line_ends(text->str, bad) + 1, 0},
                "if it is text in another encoding, name that: --encoding windows-1252, --encoding utf-16le",
                "this is not UTF-8 text: it holds the byte 0x%02X", (unsigned char)*bad);
    return NULL;
}

/* The default zip reader would accept a truncated file; the seekable one does not. */
static Archive *open_zip(Import *import, const Input *zip) {
    g_autoptr(Archive) archive = archive_read_new();
    archive_read_support_format_zip_seekable(archive);
    if (archive_read_open_memory(archive, zip->bytes, zip->length) == ARCHIVE_OK)
        return g_steal_pointer(&archive);
    import_fail(import, (Place){.file = zip->name}, "download it again",
                "the zip is truncated or damaged: its list of entries is missing");
    return NULL;
}

/* A warning is about the entry's name, which we can do without. */
static bool next_entry(Archive *archive, struct archive_entry **entry, int *status) {
    *status = archive_read_next_header(archive, entry);
    return *status == ARCHIVE_OK || *status == ARCHIVE_WARN;
}

/* Before anything is unpacked, so that a refusal is quick. */
static bool check_stated_sizes(Import *import, const Input *zip) {
    g_autoptr(Archive) archive = open_zip(import, zip);
    if (!archive) return false;
    int64_t total = 0;
    int status;
    for (struct archive_entry *entry; next_entry(archive, &entry, &status);) {
        int64_t size = archive_entry_size(entry);
        if (size > (int64_t)MAX_INPUT_MB * MB) return fail_too_large(import, zip->name, MAX_INPUT_MB);
        total += size;
        if (total > (int64_t)MAX_ZIP_MB * MB) return fail_too_large(import, zip->name, MAX_ZIP_MB);
    }
    return status == ARCHIVE_EOF || fail_damaged(import, zip->name, archive_error_string(archive));
}

static bool read_entry(Import *import, const Input *zip, Archive *archive, struct archive_entry *entry,
                       EntryReader read, void *context) {
    const char *stated_path = archive_entry_pathname(entry);
    const char *path = stated_path ? stated_path : "(unnamed).json";
    g_autofree char *name = g_strconcat(zip->name, "/", path, NULL);
    g_autofree char *lower = g_ascii_strdown(path, -1);
    if (archive_entry_filetype(entry) == AE_IFDIR || g_str_has_prefix(path, "__MACOSX/")) return true;
    if (!g_str_has_suffix(lower, ".json")) {
        import_note(import, (Place){.file = name}, "skipped: it is not a .json file");
        return true;
    }
    g_autoptr(GString) bytes = unpack_entry(import, name, archive, archive_entry_size(entry));
    return bytes && read(context, &(Input){name, bytes->str, bytes->len});
}

bool input_each_json_entry(Import *import, const Input *zip, EntryReader read, void *context) {
    if (!check_stated_sizes(import, zip)) return false;
    g_autoptr(Archive) archive = open_zip(import, zip);
    int status;
    for (struct archive_entry *entry; next_entry(archive, &entry, &status);)
        if (!read_entry(import, zip, archive, entry, read, context)) return false;
    return status == ARCHIVE_EOF || fail_damaged(import, zip->name, archive_error_string(archive));
}
