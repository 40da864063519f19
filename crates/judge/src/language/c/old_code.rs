//! What old compilers took and today's do not. The source is left as it is wherever a flag or a
//! header can do the job.

use std::ffi::OsString;

use super::compiler::{AS_C, Dialect};
use super::source::{self, MAINS, SYNTAX};
use crate::error::Error;
use crate::language::build::Builder;
use crate::language::pattern::pattern;
use crate::language::source::{Code, Kind, Sources, Token};

/// A header that others, above all `<iostream>`, used to include.
struct OldHeader {
    name: &'static str,
    /// What contest code uses of it, parted by spaces.
    declares: &'static str,
}

const LIMITS: &str = "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN SHRT_MAX \
    SHRT_MIN CHAR_MAX CHAR_MIN CHAR_BIT";

/// C needs no header for a function.
const OF_C: &[OldHeader] = &[OldHeader { name: "limits.h", declares: LIMITS }];

const OF_CPP: &[OldHeader] = &[
    OldHeader { name: "climits", declares: LIMITS },
    OldHeader {
        name: "cstring",
        declares: "memset memcpy memmove memcmp memchr strlen strcpy strncpy strcat strncat strcmp \
            strncmp strchr strrchr strstr strtok",
    },
    OldHeader {
        name: "cstdio",
        declares: "printf scanf sprintf sscanf fprintf fscanf puts gets fputs fgets putchar getchar \
            getc putc fopen freopen fclose fflush stdin stdout stderr EOF FILE",
    },
    OldHeader {
        name: "cstdlib",
        declares: "malloc calloc realloc free exit abs atoi atol qsort rand srand system",
    },
    OldHeader { name: "cctype", declares: "isdigit isalpha isspace toupper tolower" },
    OldHeader { name: "cmath", declares: "sqrt pow fabs floor ceil log" },
    OldHeader { name: "ctime", declares: "time clock clock_t CLOCKS_PER_SEC" },
    OldHeader { name: "cassert", declares: "assert" },
    OldHeader {
        name: "cstdint",
        declares: "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t",
    },
    OldHeader { name: "string", declares: "string getline" },
    OldHeader { name: "limits", declares: "numeric_limits" },
    OldHeader {
        name: "algorithm",
        declares: "min max swap sort stable_sort fill fill_n copy reverse find count unique \
            min_element max_element next_permutation lower_bound upper_bound binary_search",
    },
];

/// The header for a name that the compiler missed. In a source that includes nothing, no compiler
/// ever found it.
pub fn header_of(name: &str, dialect: &Dialect, sources: &Sources) -> Option<&'static str> {
    let headers = if dialect.name == AS_C.name { OF_C } else { OF_CPP };
    let header = headers.iter().find(|header| header.declares.split(' ').any(|it| it == name))?;
    source::all_code(sources).any(|code| code.has(&["#", "include"])).then_some(header.name)
}

/// The flag and its value. `-include queue` alone could find a user's program of that name.
pub fn flags_to_include(header: &str, builder: &mut Builder) -> Result<[OsString; 2], Error> {
    let path = builder.path(format!("included/{header}.h"));
    if !path.exists() {
        builder.write(&path, &format!("#include <{header}>\n"))?;
    }
    Ok(["-include".into(), path.into()])
}

/// `None` if the source has no `void main`.
pub fn flags_for_void_main(builder: &mut Builder) -> Result<Option<Vec<OsString>>, Error> {
    let code = builder.sources.entry().code(&SYNTAX);
    if !MAINS.iter().any(|main| code.has(&["void", main, "("])) {
        return Ok(None);
    }
    let path = builder.path("void_main.h");
    builder.write(&path, include_str!("void_main.h"))?;
    Ok(Some(vec!["-include".into(), path.into()]))
}

/// A compiler's words, without the name that `void_main.h` gives to `main`.
pub fn with_main_by_its_own_name(words: &str) -> String {
    words.replace("firenet_main", "main")
}

/// The source with Visual C++'s two spellings of 64-bit integers replaced, which no flag can do.
pub fn respelled(source: &str) -> String {
    let tokens = Code::new(source, &SYNTAX).tokens;
    let mut text = String::new();
    let mut copied = 0;
    for (index, token) in tokens.iter().enumerate() {
        let new = if token.kind == Kind::Literal && token.text.contains("I64") {
            // The C library would take `%I64d` for an `int`, 64 columns wide.
            let conversion = pattern!(r"(%%)|(%[-+ #*.\d]*)I64");
            let replaced = |found: &regex_lite::Captures<'_>| match found.get(2) {
                Some(start) => format!("{}ll", start.as_str()),
                None => found[1].to_owned(),
            };
            conversion.replace_all(token.text, replaced).into_owned()
        } else if token.text == "__int64" && is_being_defined(&tokens, index) {
            // It is a macro here, as `unsigned __int64` needs, so this one must take another name.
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

/// As in `typedef long long NAME;` and `using NAME = long long;`.
fn is_being_defined(tokens: &[Token<'_>], index: usize) -> bool {
    let is_in_a_type = |token: &&Token<'_>| token.kind == Kind::Word || token.text == ":";
    let mut before = tokens[..index].iter().rev().take_while(is_in_a_type);
    match tokens.get(index + 1).map(|next| next.text) {
        Some(";") => before.any(|token| token.text == "typedef"),
        Some("=") => before.next().is_some_and(|token| token.text == "using"),
        _ => false,
    }
}
