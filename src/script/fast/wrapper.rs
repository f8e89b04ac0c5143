//! Writes the Lua wrappers of fast paths. For `scale`, without the lines that find `fast1` and the plain function:
//!
//! ```lua
//! wrap(owner, 'scale', function(a1, a2)
//!   do if type(a1) == 'number' then if a2 == nil or type(a2) == 'number' then
//!     if fast1(a1, a2 or a1) then return end
//!   end end end
//!   return scale(a1, a2)
//! end)
//! ```
//!
//! Each wrapper has code of its own. The JIT treats the upvalues of a function as constants only while few closures share
//! its code.

use crate::script::object::Class;

const ARGUMENTS: [&str; 11] = ["a1", "a2", "a3", "a4", "a5", "a6", "a7", "a8", "a9", "a10", "a11"];
const LOCALS: [&str; 6] = ["v1", "v2", "v3", "v4", "v5", "v6"];
const RESULTS: [&str; 4] = ["buffer[0]", "buffer[1]", "buffer[2]", "buffer[3]"];
pub const MOST_RESULTS: usize = RESULTS.len();

/// One C function behind a wrapper.
pub struct Form {
    pub address: usize,
    pub c_type: String,
    pub read: fn(&mut Reader),
    pub answer: Answer,
}

/// Where the wrapper finds the results.
#[derive(Clone, Copy)]
pub enum Answer {
    /// The function returns true, with this many numbers in a buffer that is its last argument.
    Buffered(usize),
    BufferedAndNil(usize),
    /// It returns true, and the wrapper its own first argument.
    FirstArgument,
    /// It returns a `result`, which counts if this holds.
    ReturnedIf(&'static str),
}

/// A chunk that takes the compiler's module, the table of functions, a list of the forms' addresses, and the metatable of
/// each of [`Source::classes`].
pub struct Source {
    owner: Option<&'static Class>,
    classes: Vec<&'static Class>,
    wrappers: String,
    form_count: usize,
}

impl Source {
    /// For the methods of `owner`, or else for a module.
    pub fn new(owner: Option<&'static Class>) -> Self {
        Self { owner, classes: Vec::new(), wrappers: String::with_capacity(8 << 10), form_count: 0 }
    }

    pub fn add(&mut self, name: &str, arity: Option<usize>, forms: &[Form]) {
        let parameters = arity.map_or("...".into(), |arity| ARGUMENTS[..arity].join(", "));
        // The profiler finds the plain function by its name, and tells wrappers apart by their lines.
        self.write(&["do local ", name, " = owner.", name]);
        let functions = Vec::from_iter((1..=forms.len()).map(|number| format!("fast{number}")));
        for (form, function) in forms.iter().zip(&functions) {
            self.form_count += 1;
            let number = self.form_count.to_string();
            self.write(&[" local ", function, " = cast('", &form.c_type, "', addresses[", &number, "])"]);
        }
        self.write(&["\nwrap(owner, '", name, "', function(", &parameters, ") "]);
        for (form, function) in forms.iter().zip(&functions) {
            for choices in 0.. {
                if Reader::write(self, form, function, arity, choices) == choices + 1 {
                    break;
                }
            }
        }
        self.write(&["return ", name, "(", &parameters, ") end) end\n"]);
    }

    /// Every start of a game pays for this, and `format!` takes much longer.
    fn write(&mut self, parts: &[&str]) {
        parts.iter().for_each(|part| self.wrappers.push_str(part));
    }

    pub fn classes(&self) -> &[&'static Class] {
        &self.classes
    }

    pub fn finish(&self) -> String {
        let classes = String::from_iter(self.classes.iter().map(|class| format!(", {}", class.name)));
        format!(
            "local compiler, owner, addresses{classes} = ... local ffi = require('ffi')\n\
             local wrap, cast, buffer = compiler.wrap, ffi.cast, ffi.new('double[{MOST_RESULTS}]')\n\
             local type, tostring, getmetatable, select = type, tostring, getmetatable, select\n{}",
            self.wrappers
        )
    }
}

/// Writes one way in which a form's arguments can be given.
pub struct Reader<'a> {
    source: &'a mut Source,
    open_blocks: usize,
    local_count: usize,
    /// How many arguments have been read.
    position: usize,
    /// How many come before the one that may be a table of it and those after it.
    table: Option<usize>,
    /// The C function's arguments, each with a comma before it.
    passed: String,
    /// One bit for each choice.
    choices: u32,
    choices_made: u32,
}

impl Reader<'_> {
    /// Writes a block that returns from the wrapper if the arguments fit and `function` takes them. Returns how many ways
    /// there are to make the choices.
    fn write(source: &mut Source, form: &Form, function: &str, arity: Option<usize>, choices: u32) -> u32 {
        source.write(&["do "]);
        if arity.is_none() {
            source.write(&["local ", &ARGUMENTS.join(", "), " = ... "]);
        }
        let (passed, table) = (String::with_capacity(128), None);
        let mut reader =
            Reader { source, open_blocks: 1, local_count: 0, position: 0, table, passed, choices, choices_made: 0 };
        (form.read)(&mut reader);
        match arity {
            Some(arity) => {
                ARGUMENTS[reader.position..arity].iter().for_each(|unread| reader.require(&[unread, " == nil"]))
            }
            None => reader.require(&["select('#', ...) == ", &reader.position.to_string()]),
        }
        reader.call(function, form.answer);
        (0..reader.open_blocks).for_each(|_| reader.source.write(&["end "]));
        1 << reader.choices_made
    }

    fn call(&mut self, function: &str, answer: Answer) {
        if let Answer::Buffered(1..) | Answer::BufferedAndNil(_) = answer {
            self.pass(&["buffer"]);
        }
        let call = [function, "(", self.passed.trim_start_matches(','), ")"].concat();
        match answer {
            Answer::Buffered(count) => {
                self.source.write(&["if ", &call, " then return ", &RESULTS[..count].join(", "), " end "])
            }
            Answer::BufferedAndNil(count) => {
                self.source.write(&["if ", &call, " then return ", &RESULTS[..count].join(", "), ", nil end "])
            }
            Answer::FirstArgument => self.source.write(&["if ", &call, " then return a1 end "]),
            Answer::ReturnedIf(test) => {
                self.source.write(&["local result = ", &call, " if ", test, " then return result end "])
            }
        }
    }

    /// The name of the next argument.
    pub fn next(&mut self) -> &'static str {
        let argument = self.ahead(0);
        self.position += 1;
        let Some(before) = self.table else { return argument };
        let (value, table, key) = (self.bind(&[argument]), ARGUMENTS[before], (self.position - before).to_string());
        self.source.write(&["if type(", table, ") == 'table' then ", value, " = ", table, "[", &key, "] end "]);
        value
    }

    /// The name of an argument that is still to be read.
    pub fn ahead(&self, offset: usize) -> &'static str {
        ARGUMENTS[self.position + offset]
    }

    pub fn allow_table(&mut self) {
        self.table = Some(self.position);
    }

    /// The form is read once for each answer.
    pub fn is_first_choice(&mut self) -> bool {
        self.choices_made += 1;
        self.choices >> (self.choices_made - 1) & 1 == 0
    }

    /// Returns the name of a new local with this value.
    pub fn bind(&mut self, expression: &[&str]) -> &'static str {
        let name = LOCALS[self.local_count];
        self.local_count += 1;
        [&["local ", name, " = "], expression, &[" "]].iter().for_each(|parts| self.source.write(parts));
        name
    }

    pub fn require(&mut self, condition: &[&str]) {
        [&["if "], condition, &[" then "]].iter().for_each(|parts| self.source.write(parts));
        self.open_blocks += 1;
    }

    /// A method's object must be of the method's own class.
    pub fn require_class(&mut self, value: &str, classes: &[&'static Class]) {
        let this = self.source.owner.filter(|_| self.position == 1);
        let classes = if this.is_some() { this.as_slice() } else { classes };
        for class in classes {
            if !self.source.classes.iter().any(|known| known.name == class.name) {
                self.source.classes.push(class);
            }
        }
        let tests = Vec::from_iter(classes.iter().map(|class| ["getmetatable(", value, ") == ", class.name].concat()));
        self.require(&["type(", value, ") == 'userdata' and (", &tests.join(" or "), ")"]);
    }

    /// Gives the C function its next argument, which has no comma in it.
    pub fn pass(&mut self, expression: &[&str]) {
        self.passed.push(',');
        expression.iter().for_each(|part| self.passed.push_str(part));
    }

    pub fn last_passed(&self) -> String {
        self.passed.rsplit_once(',').expect("a parameter comes before this one").1.into()
    }
}
