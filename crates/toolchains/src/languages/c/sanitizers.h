/* Included ahead of the source in a checking build. */

/* Given an argument, the program ends as soon as the sanitizers have started. */
void firenet_exit(int) __asm__("_exit");
__attribute__((constructor(101))) static void firenet_probe(int words) {
    if (words > 1) firenet_exit(42);
}

/* The sanitizers do not see what `gets` and `cin >> row` write. The linker sends those calls here,
   where the last byte is written again. */
__attribute__((no_sanitize_address)) static char *firenet_end_of(char *text) {
    while (*text) text++;
    return text;
}

char *firenet_real_gets(char *) __asm__("__real_gets");
char *firenet_checked_gets(char *) __asm__("__wrap_gets");
char *firenet_checked_gets(char *line) {
    if (!firenet_real_gets(line)) return 0;
    *firenet_end_of(line) = 0;
    return line;
}

#ifdef __cplusplus
__attribute__((weak)) void firenet_real_extract(void *, char *, long)
    __asm__("__real__ZSt17__istream_extractRSiPcl");
void firenet_checked_extract(void *, char *, long) __asm__("__wrap__ZSt17__istream_extractRSiPcl");
void firenet_checked_extract(void *stream, char *word, long most) {
    /* At the end of the input nothing is written, and the word may have no end. */
    char first = *word;
    *word = 0;
    firenet_real_extract(stream, word, most);
    if (*word) *firenet_end_of(word) = 0;
    else *word = first;
}
#endif
