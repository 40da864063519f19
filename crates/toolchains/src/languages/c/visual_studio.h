/* Stand-ins for names that only Visual Studio has. The judge asks for those that a submission uses. */
#pragma GCC system_header
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Reads from `text` if there is one, or else from `stream`. In Visual Studio's functions a size
   follows the argument of each %s, %c and %[, so the arguments are collected without the sizes. */
static int firenet_scan(FILE *stream, const char *text, const char *format, ...) {
    void *to[16] = {0};
    int count = 0;
    const char *at = strchr(format, '%');
    va_list rest;
    va_start(rest, format);
    while (count < 16 && at && at[1]) {
        int is_stored = at[1] != '*' && at[1] != '%';
        /* On to the letter of the conversion. */
        at += 1 + strspn(at + 1, "*0123456789hlLjzt");
        if (is_stored) to[count++] = va_arg(rest, void *);
        if (is_stored && *at && strchr("sc[", *at)) (void)va_arg(rest, unsigned);
        /* On to the end of a set, whose first character may be a bracket. */
        if (*at == '[' && at[1]) at += 2 + strcspn(at + 2, "]");
        at = *at ? strchr(at + 1, '%') : 0;
    }
    va_end(rest);
#define FIRENET_FOUR(at) to[at], to[at + 1], to[at + 2], to[at + 3]
#define FIRENET_ALL FIRENET_FOUR(0), FIRENET_FOUR(4), FIRENET_FOUR(8), FIRENET_FOUR(12)
    return text ? sscanf(text, format, FIRENET_ALL) : fscanf(stream, format, FIRENET_ALL);
}

#ifdef FIRENET_scanf_s
#define scanf_s(...) firenet_scan(stdin, 0, __VA_ARGS__)
#endif
#ifdef FIRENET_sscanf_s
#define sscanf_s(...) firenet_scan(0, __VA_ARGS__)
#endif
#ifdef FIRENET_fscanf_s
#define fscanf_s(stream, ...) firenet_scan(stream, 0, __VA_ARGS__)
#endif

#ifdef FIRENET_gets_s
static char *firenet_gets(char *line, size_t size) {
    size_t length = 0;
    int next;
    while ((next = getchar()) != EOF && next != '\n')
        if (length + 1 < size) line[length++] = (char)next;
    line[length] = 0;
    return next == EOF && !length ? 0 : line;
}
/* The size may be left out for an array. */
#define FIRENET_GETS(line, size, ...) firenet_gets(line, (size) ? (size_t)(size) : sizeof(line))
#define gets_s(...) FIRENET_GETS(__VA_ARGS__, 0, 0)
#endif

#ifdef FIRENET_printf_s
#define printf_s printf
#endif
#ifdef FIRENET_fprintf_s
#define fprintf_s fprintf
#endif
#ifdef FIRENET_strcpy_s
/* The size may be left out, so the source is the last of two arguments or of three. */
#define FIRENET_THIRD(first, second, third, ...) third
#define strcpy_s(to, ...) (strcpy(to, FIRENET_THIRD(0, __VA_ARGS__, __VA_ARGS__, 0)), 0)
#endif
#ifdef FIRENET_fopen_s
#define fopen_s(file, ...) (!(*(file) = fopen(__VA_ARGS__)))
#endif
#ifdef FIRENET_freopen_s
#define freopen_s(file, ...) (!(*(file) = freopen(__VA_ARGS__)))
#endif
#ifdef FIRENET__tmain
#define _tmain main
#endif
#ifdef FIRENET__TCHAR
typedef char _TCHAR;
#endif
