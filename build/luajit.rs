//! Builds LuaJIT, and makes it round numbers as the LuaJIT of every released LÖVE does.

use std::fs;
use std::path::Path;

/// Newer versions round a tie to the even digit, so that `("%.0f"):format(2.5)` gives "2" where games expect "3".
const TIE_TEST: &str = "} else if (buf[d] == '5') {";
const NO_TIE_TEST: &str = "} else if (0) {";

/// Its source stays in `output`, from where the `jit.*` modules are embedded.
pub fn build(output: &Path) {
    let library = luajit_src::Build::new().out_dir(output).debug(false).build();
    let sources = output.join("luajit-build/src");
    let code = fs::read_to_string(sources.join("lj_strfmt_num.c")).unwrap();
    assert!(code.matches(TIE_TEST).count() == 1, "This LuaJIT rounds numbers in another way. Build with --locked.");
    let patched = output.join("luajit_numbers.c");
    fs::write(&patched, code.replace(TIE_TEST, NO_TIE_TEST)).unwrap();
    // The linker takes the first definition that it finds, so it never needs the library's own.
    cc::Build::new().include(sources).opt_level(2).warnings(false).file(patched).compile("luajit_numbers");
    library.print_cargo_metadata();
}
