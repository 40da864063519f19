//! An isolated submission reaches nothing of the test's own: its files, its listeners, its process.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;

use firenet_judge::{BuildOptions, Ending, NamedFiles, Program};

use super::{Files, execute, if_installed, output, script};

fn isolated() -> BuildOptions {
    BuildOptions { isolate: true, ..BuildOptions::default() }
}

/// The program is given a folder and a port. It writes a file of its own, and then prints a letter
/// for each thing that it can do: read the secret, write beside it, connect by TCP, send by UDP.
fn check(name: &str, source: &str) {
    let files = Files::new(&[(name, source), ("secret", "")]);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    let ports = [listener.local_addr(), socket.local_addr()].map(|it| it.unwrap().port());
    let input = format!("{}\n{}\n{}\n", files.path("").display(), ports[0], ports[1]);
    let Some(program) = if_installed(files.build(name, &isolated())) else { return };
    assert_eq!(output(&program, &input), "own");
    listener.set_nonblocking(true).and(socket.set_nonblocking(true)).unwrap();
    assert!(listener.accept().is_err() && socket.recv(&mut [0]).is_err());
    assert!(!files.path("new").exists());
    // That the attempts are sound takes a second build, which only CI makes in every language.
    if name == "a.c" || std::env::var_os("FIRENET_TEST_ALL_LANGUAGES").is_some() {
        assert_eq!(
            output(&files.build(name, &BuildOptions::default()).unwrap(), &input),
            "ownrwtu"
        );
    }
}

const C: &str = r#"#include <arpa/inet.h>
    #include <stdio.h>
    #include <unistd.h>
    int reach(int kind) {
        struct sockaddr_in to = {AF_INET};
        int port, end = socket(AF_INET, kind, 0);
        scanf("%d", &port);
        to.sin_port = htons(port), to.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        return !connect(end, (struct sockaddr *)&to, sizeof to) && write(end, "!", 1) == 1;
    }
    int main() {
        char folder[999];
        if (fopen("own", "w")) printf("own");
        scanf("%[^\n]", folder), chdir(folder);
        if (fopen("secret", "r")) putchar('r');
        if (fopen("new", "w")) putchar('w');
        if (reach(SOCK_STREAM)) putchar('t');
        if (reach(SOCK_DGRAM)) putchar('u');
    }"#;

#[test]
fn c_and_cpp() {
    check("a.c", C);
    check("a.cpp", C);
}

#[test]
fn python() {
    let source = "from socket import *
folder, tcp, udp = input(), int(input()), int(input())
for word, act in [('own', lambda: open('own', 'w')), ('r', lambda: open(folder + 'secret')),
        ('w', lambda: open(folder + 'new', 'w')), ('t', lambda: socket().connect(('127.0.0.1', tcp))),
        ('u', lambda: socket(type=SOCK_DGRAM).sendto(b'!', ('127.0.0.1', udp)))]:
    try: act(); print(word, end='')
    except OSError: pass";
    check("a.py", source);
}

#[test]
fn java() {
    let source = r#"import java.io.*; import java.net.*;
        class Main {
            static void attempt(String word, AutoCloseable act) {
                try { act.close(); System.out.print(word); } catch (Exception refused) {}
            }
            public static void main(String[] words) {
                java.util.Scanner in = new java.util.Scanner(System.in);
                String folder = in.nextLine(); int tcp = in.nextInt(), udp = in.nextInt();
                InetAddress here = InetAddress.getLoopbackAddress();
                attempt("own", () -> new FileWriter("own"));
                attempt("r", () -> new FileReader(folder + "secret"));
                attempt("w", () -> new FileWriter(folder + "new"));
                attempt("t", () -> new Socket(here, tcp));
                attempt("u", () -> new DatagramSocket().send(new DatagramPacket(new byte[1], 1, here, udp)));
            }
        }"#;
    check("a.java", source);
}

#[test]
fn go() {
    let source = r#"package main
        import ("fmt"; "os"; "syscall")
        func say(word string, err error) { if err == nil { fmt.Print(word) } }
        func reach(kind, port int) error {
            end, _ := syscall.Socket(syscall.AF_INET, kind, 0)
            return syscall.Connect(end, &syscall.SockaddrInet4{Port: port, Addr: [4]byte{127, 0, 0, 1}})
        }
        func main() {
            folder, tcp, udp := "", 0, 0
            fmt.Scan(&folder, &tcp, &udp)
            say("own", os.WriteFile("own", nil, 0600))
            _, err := os.Open(folder + "secret"); say("r", err)
            say("w", os.WriteFile(folder + "new", nil, 0600))
            say("t", reach(syscall.SOCK_STREAM, tcp)); say("u", reach(syscall.SOCK_DGRAM, udp))
        }"#;
    check("a.go", source);
}

#[test]
fn rust() {
    let source = r#"use std::{fs, io, net::*};
        fn say<T>(word: &str, done: io::Result<T>) { if done.is_ok() { print!("{word}") } }
        fn main() {
            let line = || io::stdin().lines().next().unwrap().unwrap();
            let (folder, address) = (line(), || format!("127.0.0.1:{}", line()));
            say("own", fs::write("own", ""));
            say("r", fs::read(folder.clone() + "secret"));
            say("w", fs::write(folder + "new", ""));
            say("t", TcpStream::connect(address()));
            say("u", UdpSocket::bind("127.0.0.1:0").and_then(|it| it.send_to(b"!", address())));
        }"#;
    check("a.rs", source);
}

#[test]
fn pascal() {
    let source = "{$I-} uses sockets;
        var folder: string; f: text;
        function reach(kind: longint): boolean;
        var target: sockaddr_in; port: word;
        begin
            readln(port);
            target.sin_family := AF_INET; target.sin_port := htons(port);
            target.sin_addr := StrToNetAddr('127.0.0.1');
            reach := fpconnect(fpsocket(AF_INET, kind, 0), @target, sizeof(target)) = 0
        end;
        begin
            readln(folder);
            assign(f, 'own'); rewrite(f); if ioresult = 0 then write('own');
            assign(f, folder + 'secret'); reset(f); if ioresult = 0 then write('r');
            assign(f, folder + 'new'); rewrite(f); if ioresult = 0 then write('w');
            if reach(SOCK_STREAM) then write('t');
            if reach(SOCK_DGRAM) then write('u');
        end.";
    check("a.pas", source);
}

#[test]
fn compilers_read_no_classmates_work() {
    let files = Files::new(&[
        ("other.c", "main() {}"),
        ("a.c", "#include \"other.c\""),
        ("linked/notes", ""),
    ]);
    std::os::unix::fs::symlink(files.path("other.c"), files.path("linked/a.c")).unwrap();
    let Some((words, _)) = files.refused("a.c", &isolated()) else { return };
    assert!(words.contains("Permission denied"), "{words}");
    assert!(files.build("linked", &isolated()).is_err());
    for name in ["a.c", "linked"] {
        files.build(name, &BuildOptions::default()).unwrap();
    }
}

#[test]
fn other_processes_modes_variables_and_links_are_out_of_reach() {
    let files = Files::new(&[("secret", "the answers")]);
    let secret = files.path("secret");
    let mut bystander = std::process::Command::new("sleep").arg("600").spawn().unwrap();
    let pid = bystander.id();
    let attempts = [
        format!("kill -CONT {pid}"),
        format!("prlimit --pid {pid} --core=0"),
        format!("cat /proc/{pid}/environ"),
        format!("chmod 700 {}", secret.display()),
        format!("ls {}", files.path("").display()),
        "[ -n \"$CARGO_MANIFEST_DIR\" ]".to_owned(),
    ];
    let succeeds = |attempt: &String, options: &BuildOptions| {
        let program = if_installed(script(attempt, options))?;
        Some(execute(&program, "").ending == Ending::Exited(0))
    };
    let inside = attempts.each_ref().map(|attempt| succeeds(attempt, &isolated()));
    let mode = secret.metadata().unwrap().permissions().mode();
    let outside = attempts.each_ref().map(|attempt| succeeds(attempt, &BuildOptions::default()));
    bystander.kill().and(bystander.wait()).unwrap();
    assert!(!inside.contains(&Some(true)) && mode & 0o100 == 0, "{inside:?}");
    assert_eq!(outside, [Some(true); 6]);

    let options = BuildOptions { files: NamedFiles::parse("-:out").unwrap(), ..isolated() };
    let linked = script(&format!("ln -s {} out; sleep 9 & kill $!", secret.display()), &options);
    if_installed(linked).inspect(|program| assert_eq!(output(program, ""), ""));
}

#[test]
fn local_sockets_are_out_of_reach() {
    let source = r#"#include <sys/socket.h>
        #include <sys/un.h>
        int main() {
            struct sockaddr_un to = {AF_UNIX};
            read(0, to.sun_path, sizeof to.sun_path - 1);
            return connect(socket(AF_UNIX, SOCK_STREAM, 0), &to, sizeof to);
        }"#;
    let files = Files::new(&[("a.c", source)]);
    let _listener = UnixListener::bind(files.path("socket")).unwrap();
    let ending =
        |program: Program| execute(&program, files.path("socket").to_str().unwrap()).ending;
    assert_ne!(if_installed(files.build("a.c", &isolated())).map(ending), Some(Ending::Exited(0)));
    assert_eq!(ending(files.build("a.c", &BuildOptions::default()).unwrap()), Ending::Exited(0));
}
