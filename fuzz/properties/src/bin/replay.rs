//! Checks a target's property on a file, or on each file of a folder.

use std::error::Error;
use std::path::PathBuf;

use firenet_properties::Target;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [name, path] = arguments.as_slice() else {
        return Err("the arguments are a target, and a file or a folder".into());
    };
    let name = name.to_string_lossy();
    let target = Target::named(&name).ok_or(format!("there is no target `{name}`"))?;
    let path = PathBuf::from(path);
    if path.is_dir() {
        for file in path.read_dir()? {
            target.case_in(&file?.path())?.check();
        }
        return Ok(());
    }
    let case = target.case_in(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    print!("{}", case.to_json());
    case.check();
    println!("The case passes.");
    Ok(())
}
