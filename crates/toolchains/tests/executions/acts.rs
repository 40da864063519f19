//! What the program under test can do.

use std::io::{Read, Write, stdin, stdout};
use std::process::{Child, Command, Stdio};

use super::PATIENCE;

pub fn act(words: &[String]) {
    let (act, rest) = words.split_first().unwrap();
    match act.as_str() {
        "say" => rest.iter().for_each(|word| println!("{word}")),
        "echo" => {
            std::io::copy(&mut stdin(), &mut stdout()).unwrap();
            stdout().flush().unwrap();
            eprint!("echoed");
            std::process::exit(7);
        }
        "look-around" => {
            println!("{}", std::env::current_dir().unwrap().display());
            println!("{}", std::env::temp_dir().display());
            println!("{}", std::fs::read_dir(".").unwrap().count());
            std::fs::write("litter", "").unwrap();
        }
        "abort" => std::process::abort(),
        "spin" => loop {
            std::hint::spin_loop();
        },
        "sleep" => std::thread::sleep(PATIENCE),
        "flood" => while stdout().write_all(&[b'1'; 1 << 16]).is_ok() {},
        "hold" => {
            let mib: usize = rest[0].parse().unwrap();
            let _held = std::hint::black_box(vec![1_u8; mib << 20]);
            std::thread::sleep(PATIENCE);
        }
        "connect" => {
            let _connection = std::net::TcpStream::connect(&rest[0]).unwrap();
            println!("connected");
            std::thread::sleep(PATIENCE);
        }
        "wait-for" => drop(child(rest).wait()),
        // It exits as soon as its child has printed something.
        "abandon" => child(rest).stdout.unwrap().read_exact(&mut [0]).unwrap(),
        _ => panic!("no such act: {act}"),
    }
}

fn child(words: &[String]) -> Child {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.arg("act").args(words).stdout(Stdio::piped()).spawn().unwrap()
}
