//! Translates the declarations of the C interface to Box2D into Rust. bindgen would do, but needs libclang on the
//! user's machine. Whatever this gets wrong is a name that Rust does not know, and so fails the build.

/// The Rust for each line that starts with `struct`, `class`, `using` or `API`.
pub fn translate(source: &str) -> String {
    let (mut rust, mut comment, mut rest) = (String::new(), "", source);
    while let Some((line, following)) = rest.split_once('\n') {
        let item = match line.trim_end().split_once(' ') {
            Some(("struct" | "class", declaration)) => class(declaration).map(|class| format!("{comment}\n{class}")),
            Some(("using", declaration)) => callback(declaration),
            Some(("API", _)) => Some(function(&rest["API".len()..rest.find('{').expect("a function has a body")])),
            _ => None,
        };
        rust.extend(item.map(|item| item + "\n"));
        (comment, rest) = (if line.starts_with("///") { line.trim_end() } else { "" }, following);
    }
    rust
}

/// `b2Body;` is opaque, and `Ray { Vec2 from; Vec2 to; };` is shared. Other classes are C++'s own.
fn class(declaration: &str) -> Option<String> {
    match declaration.strip_suffix(';')?.split_once(" { ") {
        None => Some(format!("#[repr(C)] pub struct {}([u8; 0]);", declaration.trim_end_matches(';'))),
        Some(("Vec2", _)) => None,
        Some((name, fields)) => {
            let fields = fields.trim_end_matches("; }").split(';').map(|field| format!("pub {}", variable(field)));
            let fields = fields.collect::<Vec<_>>().join(", ");
            Some(format!("#[repr(C)] #[derive(Clone, Copy, Default)] pub struct {name} {{ {fields} }}"))
        }
    }
}

/// `OnPair = bool (*)(void* context);`
fn callback(declaration: &str) -> Option<String> {
    let (name, signature) = declaration.split_once(" = ")?;
    let (result, parameters) = signature.strip_suffix(");")?.split_once(" (*)(")?;
    Some(format!("pub type {name} = unsafe extern \"C\" fn{};", self::signature(parameters, result)))
}

/// `float rt_body_angle(b2Body* body)`
fn function(declaration: &str) -> String {
    let (head, parameters) = declaration.trim().trim_end_matches(')').split_once('(').expect("it has parameters");
    let (result, name) = head.rsplit_once(' ').expect("a function has a type");
    format!("unsafe extern \"C\" {{ pub fn {name}{}; }}", signature(parameters, result))
}

fn signature(parameters: &str, result: &str) -> String {
    let parameters = parameters.split(',').map(variable).collect::<Vec<_>>().join(", ");
    if result == "void" { format!("({parameters})") } else { format!("({parameters}) -> {}", kind(result)) }
}

/// `float angle` or `Vec2 points[2]`
fn variable(declaration: &str) -> String {
    let (c_type, name) = declaration.trim().rsplit_once(' ').expect("a variable has a type and a name");
    match name.split_once('[') {
        Some((name, length)) => format!("{name}: [{}; {length}", kind(c_type)),
        None => format!("{name}: {}", kind(c_type)),
    }
}

fn kind(c_type: &str) -> String {
    let bare = c_type.trim_start_matches("const ").trim_end_matches(['*', '&']);
    let prefix = match (&c_type[c_type.len() - 1..], c_type.starts_with("const ")) {
        ("*", true) => "*const ",
        ("*", false) => "*mut ",
        ("&", true) => "&",
        ("&", false) => "&mut ",
        _ => "",
    };
    let name = match bare {
        "void" => "c_void",
        "float" => "f32",
        "int16_t" => "i16",
        "uint16_t" => "u16",
        "int32_t" => "i32",
        name => name,
    };
    format!("{prefix}{name}")
}
