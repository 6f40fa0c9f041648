use std::fmt;

/// What a program in a folder is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Role {
    /// The program that is checked.
    Subject,
    Reference,
    Generator,
    /// It prints one fixed case.
    Printer,
    Validator,
    Checker,
    Interactor,
}

impl Role {
    /// The flag that names a program for it, if it is one of those that have a flag.
    pub fn flag(self) -> String {
        format!("--{self}")
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Role::Subject => "program",
            Role::Reference => "reference",
            Role::Generator => "generator",
            Role::Printer => "generator of a fixed case",
            Role::Validator => "validator",
            Role::Checker => "checker",
            Role::Interactor => "interactor",
        })
    }
}
