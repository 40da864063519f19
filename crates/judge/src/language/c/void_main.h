/* Included ahead of a source that has `void main`. C++ forbids that, and in C it leaves the exit
   status to chance. So that function gets another name, and a proper `main` calls it.

   A `main` of another type conflicts with these declarations, and is then built without them. */
#pragma GCC system_header

#ifdef __cplusplus
__attribute__((weak)) void firenet_main();
__attribute__((weak)) void firenet_main(int);
__attribute__((weak)) void firenet_main(int, char *);
__attribute__((weak)) void firenet_main(int, char **);
__attribute__((weak)) void firenet_main(int, const char **);
__attribute__((weak)) void firenet_main(int, char **, char **);

/* Only the one that the source defines has an address. */
__attribute__((weak)) int main(int count, char **words, char **variables) {
    if (void (*start)() = firenet_main) start();
    if (void (*start)(int) = firenet_main) start(count);
    if (void (*start)(int, char *) = firenet_main) start(count, words[0]);
    if (void (*start)(int, char **) = firenet_main) start(count, words);
    if (void (*start)(int, const char **) = firenet_main) start(count, (const char **)words);
    if (void (*start)(int, char **, char **) = firenet_main) start(count, words, variables);
    return 0;
}
#else
/* Before C23, this says nothing of the parameters. */
void firenet_main();

/* The same function, to be called with arguments under any standard. */
__attribute__((weak)) void firenet_start(int, char **, char **) __asm__("firenet_main");

__attribute__((weak)) int main(int count, char **words, char **variables) {
    firenet_start(count, words, variables);
    return 0;
}
#endif

#define main firenet_main
