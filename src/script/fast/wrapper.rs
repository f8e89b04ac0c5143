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

pub const MOST_RESULTS: usize = 4;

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
        Self { owner, classes: Vec::new(), wrappers: String::new(), form_count: 0 }
    }

    pub fn add(&mut self, name: &str, arity: Option<usize>, forms: &[Form]) {
        let (mut casts, mut body) = (String::new(), String::new());
        for form in forms {
            self.form_count += 1;
            casts += &format!("local fast{0} = cast('{1}', addresses[{0}]) ", self.form_count, form.c_type);
            for choices in 0.. {
                let mut reader = Reader { owner: self.owner, choices, ..Reader::default() };
                reader.classes = std::mem::take(&mut self.classes);
                (form.read)(&mut reader);
                let is_last = choices + 1 == 1 << reader.choices_made;
                body += &reader.finish(arity, &format!("fast{}", self.form_count), form.answer);
                self.classes = reader.classes;
                if is_last {
                    break;
                }
            }
        }
        let parameters = arity.map_or("...".into(), arguments);
        // The profiler finds the plain function by its name, and tells wrappers apart by their lines.
        self.wrappers += &format!(
            "do local {name} = owner.{name} {casts}\n\
             wrap(owner, '{name}', function({parameters}) {body} return {name}({parameters}) end) end\n"
        );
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

fn argument(position: usize) -> String {
    format!("a{position}")
}

fn arguments(count: usize) -> String {
    Vec::from_iter((1..=count).map(argument)).join(", ")
}

/// Writes one way in which a form's arguments can be given.
#[derive(Default)]
pub struct Reader {
    owner: Option<&'static Class>,
    classes: Vec<&'static Class>,
    code: String,
    open_blocks: usize,
    local_count: usize,
    /// How many arguments have been read.
    position: usize,
    /// The position of the argument that may be a table of it and those after it.
    table: Option<usize>,
    passed: Vec<String>,
    /// One bit for each choice.
    choices: u32,
    choices_made: u32,
}

impl Reader {
    /// The name of the next argument.
    pub fn next(&mut self) -> String {
        self.position += 1;
        let Some(first) = self.table else { return argument(self.position) };
        let (value, table) = (self.bind(&argument(self.position)), argument(first));
        self.code += &format!("if type({table}) == 'table' then {value} = {table}[{}] end ", self.position - first + 1);
        value
    }

    /// The name of an argument that is still to be read.
    pub fn ahead(&self, offset: usize) -> String {
        argument(self.position + 1 + offset)
    }

    pub fn allow_table(&mut self) {
        self.table = Some(self.position + 1);
    }

    /// The form is read once for each answer.
    pub fn is_first_choice(&mut self) -> bool {
        self.choices_made += 1;
        self.choices >> (self.choices_made - 1) & 1 == 0
    }

    /// Returns the name of a new local with this value.
    pub fn bind(&mut self, expression: &str) -> String {
        self.local_count += 1;
        self.code += &format!("local v{} = {expression} ", self.local_count);
        format!("v{}", self.local_count)
    }

    pub fn require(&mut self, condition: &str) {
        self.code += &format!("if {condition} then ");
        self.open_blocks += 1;
    }

    pub fn require_class(&mut self, value: &str, classes: &[&'static Class]) {
        let this = self.owner.filter(|_| self.position == 1);
        let classes = if this.is_some() { this.as_slice() } else { classes };
        for class in classes {
            if !self.classes.iter().any(|known| known.name == class.name) {
                self.classes.push(class);
            }
        }
        let tests = classes.iter().map(|class| format!("getmetatable({value}) == {}", class.name));
        self.require(&format!("type({value}) == 'userdata' and ({})", Vec::from_iter(tests).join(" or ")));
    }

    /// Gives the C function its next argument.
    pub fn pass(&mut self, expression: String) {
        self.passed.push(expression);
    }

    pub fn last_passed(&self) -> String {
        self.passed.last().expect("a parameter comes before this one").clone()
    }

    /// A block that returns from the wrapper if the arguments fit and `function` takes them.
    fn finish(&mut self, arity: Option<usize>, function: &str, answer: Answer) -> String {
        let count = self.position;
        let opening = match arity {
            Some(arity) => {
                assert!(count <= arity, "a fast path reads more arguments than its plain binding");
                (count + 1..=arity).for_each(|unread| self.require(&format!("{} == nil", argument(unread))));
                "do".into()
            }
            None => format!("if select('#', ...) == {count} then local {} = ...", arguments(count)),
        };
        if let Answer::Buffered(1..) = answer {
            self.pass("buffer".into());
        }
        let call = format!("{function}({})", self.passed.join(", "));
        let conclusion = match answer {
            Answer::Buffered(count) => {
                let results = Vec::from_iter((0..count).map(|index| format!("buffer[{index}]")));
                format!("if {call} then return {} end", results.join(", "))
            }
            Answer::ReturnedIf(condition) => format!("local result = {call} if {condition} then return result end"),
        };
        format!("{opening} {}{conclusion}{} ", self.code, " end".repeat(self.open_blocks + 1))
    }
}
