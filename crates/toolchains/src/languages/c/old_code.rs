//! What old compilers took and today's do not. The source is left as it is wherever a flag or a
//! header can do the job.

use std::ffi::OsString;
use std::path::PathBuf;

use firenet_text::regex;
use regex_lite::Captures;

use super::compiler::{AS_C, Dialect};
use super::source::{self, MAINS, SYNTAX};
use crate::build::Builder;
use crate::error::ToolchainError;
use crate::source::{Code, SourceFile, Sources, Token, TokenKind};

/// A header that some compilers supply unasked, most often by way of `<iostream>`.
struct OldHeader {
    name: &'static str,
    /// What contest code uses of it, parted by spaces.
    declares: &'static str,
}

const LIMITS: &str = "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN ULONG_MAX LLONG_MAX LLONG_MIN \
    ULLONG_MAX SHRT_MAX SHRT_MIN USHRT_MAX CHAR_MAX CHAR_MIN UCHAR_MAX CHAR_BIT";

/// C needs no header for a function.
const OF_C: &[OldHeader] = &[
    OldHeader { name: "limits.h", declares: LIMITS },
    OldHeader { name: "stdbool.h", declares: "bool true false" },
];

const OF_CPP: &[OldHeader] = &[
    OldHeader { name: "climits", declares: LIMITS },
    OldHeader {
        name: "cfloat",
        declares: "DBL_MAX DBL_MIN DBL_EPSILON FLT_MAX FLT_MIN FLT_EPSILON",
    },
    OldHeader {
        name: "cstring",
        declares: "memset memcpy memmove memcmp memchr bzero strlen strcpy strncpy strcat strncat \
            strcmp strncmp strcasecmp strchr strrchr strstr strtok strspn strcspn strpbrk strdup",
    },
    OldHeader {
        name: "cstdio",
        declares: "printf scanf sprintf snprintf sscanf fprintf fscanf puts gets fputs fgets putchar \
            getchar getc putc fgetc fputc ungetc fopen freopen fclose fflush feof fread fwrite \
            setbuf setvbuf perror stdin stdout stderr EOF FILE",
    },
    OldHeader {
        name: "cstdlib",
        declares: "malloc calloc realloc free exit abort abs labs llabs atoi atol atoll atof strtol \
            strtod qsort bsearch rand srand RAND_MAX system getenv EXIT_SUCCESS EXIT_FAILURE",
    },
    OldHeader {
        name: "cctype",
        declares: "isdigit isalpha isalnum isspace isupper islower isprint ispunct toupper tolower",
    },
    OldHeader {
        name: "cmath",
        declares: "sqrt cbrt pow exp log log2 log10 fabs fmod floor ceil round hypot sin cos tan \
            asin acos atan atan2 M_PI",
    },
    OldHeader { name: "ctime", declares: "time time_t clock clock_t CLOCKS_PER_SEC" },
    OldHeader { name: "cassert", declares: "assert" },
    OldHeader {
        name: "cstdint",
        declares: "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t uintptr_t \
            INT32_MAX INT32_MIN INT64_MAX INT64_MIN UINT32_MAX UINT64_MAX SIZE_MAX",
    },
    OldHeader { name: "string", declares: "string getline" },
    OldHeader { name: "limits", declares: "numeric_limits" },
    OldHeader { name: "utility", declares: "pair make_pair exchange" },
    OldHeader { name: "functional", declares: "function greater less" },
    OldHeader { name: "iterator", declares: "back_inserter istream_iterator ostream_iterator" },
    OldHeader { name: "memory", declares: "auto_ptr unique_ptr shared_ptr" },
    OldHeader { name: "numeric", declares: "accumulate iota partial_sum" },
    OldHeader {
        name: "algorithm",
        declares: "min max swap sort stable_sort partial_sort nth_element fill fill_n copy reverse \
            rotate find find_if count count_if equal unique remove remove_if replace transform \
            for_each merge min_element max_element next_permutation prev_permutation lower_bound \
            upper_bound equal_range binary_search make_heap push_heap pop_heap random_shuffle __gcd",
    },
];

/// The header that declares a name which the compiler did not know. A source that includes nothing
/// gets none, since no compiler ever took that.
pub fn header_of(name: &str, dialect: &Dialect, sources: &Sources) -> Option<&'static str> {
    let headers = if dialect.name == AS_C.name { OF_C } else { OF_CPP };
    let header = headers.iter().find(|header| header.declares.split(' ').any(|it| it == name))?;
    source::all_code(sources).any(|code| code.has(&["#", "include"])).then_some(header.name)
}

/// A file that only includes the header, to give to `-include`. The header's own name will not do,
/// because `-include queue` could find a user's file named `queue`.
pub fn file_that_includes(header: &str, builder: &mut Builder) -> Result<PathBuf, ToolchainError> {
    let path = builder.path(format!("included/{header}.h"));
    if !path.exists() {
        builder.write(&path, format!("#include <{header}>\n"))?;
    }
    Ok(path)
}

/// The sets of flags to try in turn for the sake of an old `main`. One set is always empty, since
/// that `main` may be in a branch that is not compiled.
pub fn flag_sets_for_main(builder: &mut Builder) -> Result<Vec<Vec<OsString>>, ToolchainError> {
    let entry = builder.sources.entry();
    if has_void_main(entry) {
        let path = builder.path("void_main.h");
        builder.write(&path, include_str!("void_main.h"))?;
        let mut flags = vec!["-include".into(), path.into()];
        if cfg!(windows) {
            flags.push("-Wl,--allow-multiple-definition".into());
        }
        Ok(vec![flags, vec![]])
    } else if has_main_without_a_type(entry) {
        // GCC takes it as it is, and Clang's C++ does not.
        Ok(vec![vec![], vec!["-Dmain(...)=int main(__VA_ARGS__)".into()]])
    } else {
        Ok(vec![vec![]])
    }
}

/// Only a `void main` outside all braces counts, as a class may have one of its own. Where
/// conditionals leave the braces unbalanced, any one counts.
fn has_void_main(file: &SourceFile) -> bool {
    let mut code = file.code(&SYNTAX);
    if code.count("{") == code.count("}") {
        code = code.outside("{", "}");
    }
    MAINS.iter().any(|main| code.has(&["void", main, "("]))
}

fn has_main_without_a_type(file: &SourceFile) -> bool {
    let outline = file.code(&SYNTAX).outside("{", "}");
    let has_type = |name: &str| outline.has(&[name, "main", "("]);
    outline.has(&["main", "("]) && !["int", "signed", "int32_t"].into_iter().any(has_type)
}

/// Prepares the copies that are compiled. Lines keep their numbers.
pub fn adapt(sources: &mut Sources) {
    let entry = sources.entry().copy.clone();
    sources.adapt(source::EXTENSIONS, |file| {
        let mut text = respelled(file.text());
        if file.copy == entry && has_void_main(file) {
            // See `void_main.h`.
            text += "\n\n#ifdef FIRENET_VOID_MAIN\nFIRENET_VOID_MAIN\n#endif\n";
        }
        file.encoded(&text)
    });
}

/// A compiler's output, without the name that `void_main.h` gives to `main`.
pub fn with_main_by_its_own_name(output: &str) -> String {
    output.replace("firenet_main", "main")
}

/// The source with what no flag makes a compiler take replaced: Visual C++'s two spellings of
/// 64-bit integers, and the bytes of wide literals.
pub fn respelled(source: &str) -> String {
    let tokens = Code::new(source, &SYNTAX).tokens;
    let mut text = String::new();
    let mut copied = 0;
    for (index, token) in tokens.iter().enumerate() {
        let is_wide = index > 0 && ["L", "u", "U"].contains(&tokens[index - 1].text);
        let new = if token.kind == TokenKind::Literal && is_wide {
            with_standard_conversions(token.text).chars().map(in_a_wide_literal).collect()
        } else if token.kind == TokenKind::Literal && token.text.contains("I64") {
            with_standard_conversions(token.text)
        } else if token.text == "__int64" && is_being_defined(&tokens, index) {
            // The judge defines `__int64` as a macro, so the source's own type needs another name.
            "int64__".to_owned()
        } else {
            continue;
        };
        text += &source[copied..token.start];
        text += &new;
        copied = token.start + token.text.len();
    }
    text + &source[copied..]
}

/// There a compiler refuses a byte that is not UTF-8, and takes its number.
fn in_a_wide_literal(letter: char) -> String {
    match u8::try_from(letter) {
        Ok(byte) if !byte.is_ascii() => format!("\\{byte:o}"),
        _ => letter.to_string(),
    }
}

/// Replaces `%I64d` by `%lld`. The C library would take the first for an `int`, 64 columns wide.
fn with_standard_conversions(literal: &str) -> String {
    let replaced = |found: &Captures<'_>| match found.name("start") {
        Some(start) => format!("{}ll", start.as_str()),
        None => "%%".to_owned(),
    };
    regex!(r"%%|(?<start>%[-+ #*.\d]*)I64").replace_all(literal, replaced).into_owned()
}

/// As in `typedef long long NAME;` and `using NAME = long long;`.
fn is_being_defined(tokens: &[Token<'_>], index: usize) -> bool {
    let is_in_a_type = |token: &&Token<'_>| token.kind == TokenKind::Word || token.text == ":";
    let mut before = tokens[..index].iter().rev().take_while(is_in_a_type);
    match tokens.get(index + 1).map(|next| next.text) {
        Some(";") => before.any(|token| token.text == "typedef"),
        Some("=") => before.next().is_some_and(|token| token.text == "using"),
        _ => false,
    }
}
