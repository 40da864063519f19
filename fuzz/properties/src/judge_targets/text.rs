//! Text from a fuzzer's choices. It is made mostly of pieces that mean something to its reader,
//! which single random bytes would almost never spell.

use crate::Choices;

/// A file's name in each language.
pub const SOURCE_NAMES: [&str; 8] =
    ["a.c", "a.cpp", "a.java", "a.py", "a.js", "a.go", "a.pas", "a.rs"];

/// The marks and words that some reader of source looks for.
#[rustfmt::skip]
pub const CODE: &[&str] = &[
    " ", "\n", "\n", "\r\n", "\r", "\t", "    ", "\\", "\\\n", "é", "\u{feff}", "\u{1a}",
    "//", "/*", "*/", "#", "{$", "(*", "*)", "\"", "'", "\"\"\"", "`", "R\"x(", ")x\"", "r#\"", "\"#",
    "(", ")", "{", "}", "[", "]", ";", ",", ":", ".", "=", "<", ">", "+", "-", "*", "&&", "++", "!",
    "0", "1'0", "4", "n", "row", "'X'", "\\u000a", "\\u0022", "\"%I64d\"", "__int64", "typedef ",
    "#include <", "#if 0\n", "#ifdef ", "#else\n", "#endif\n", "#define ", "ONLINE_JUDGE",
    "void main(", "int main(", "int ", "public class ", "package ", "import ", "from ", "def ",
    "if ", "else ", "for ", "while ", "in range(", "return ", "break", "program ", "fn main(",
    "func main(", "\"__main__\"", "coding:", "stdin", "system(\"pause\")", "getch()", "\"game.in\"",
];

/// Up to `most` pieces. One in eight is any byte, so the result may not be UTF-8.
pub fn bytes(choices: &mut Choices<'_>, pieces: &[&str], most: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    for _ in 0..choices.within(0..=most) {
        if choices.one_in(8) {
            bytes.push(choices.byte());
        } else {
            bytes.extend(choices.pick(pieces).bytes());
        }
    }
    bytes
}

/// Up to `most` pieces.
pub fn text(choices: &mut Choices<'_>, pieces: &[&str], most: usize) -> String {
    (0..choices.within(0..=most)).map(|_| choices.pick(pieces)).collect()
}
