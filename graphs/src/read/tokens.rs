//! The words, strings and marks of DOT, GML and printed expressions.

use super::{Result, fail};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    Dot,
    Gml,
    /// Python and Mathematica.
    Expression,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    /// A string, without its quotes and escapes.
    Quoted,
    Mark,
    End,
}

#[derive(Clone)]
pub(super) struct Token {
    pub kind: Kind,
    pub text: String,
    pub line: usize,
}

/// The marks of several characters, and what each stands for.
const MARKS: [(&str, &str); 9] = [
    ("<->", "<->"),
    ("\\[UndirectedEdge]", "<->"),
    ("\u{f3d4}", "<->"),
    ("\\[DirectedEdge]", "->"),
    ("\u{f3d5}", "->"),
    ("->", "->"),
    (":>", "->"),
    ("--", "--"),
    (":=", ":="),
];

pub(super) struct Tokens<'a> {
    dialect: Dialect,
    rest: &'a str,
    line: usize,
    /// The token that comes next.
    pub ahead: Token,
    /// The line of the token before it.
    pub last_line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, dialect: Dialect) -> Result<Self> {
        let ahead = Token { kind: Kind::End, text: String::new(), line: 1 };
        let mut tokens = Self { dialect, rest: text, line: 1, ahead, last_line: 1 };
        tokens.next()?;
        Ok(tokens)
    }

    pub fn ended(&self) -> bool {
        self.ahead.kind == Kind::End
    }

    pub fn next(&mut self) -> Result<Token> {
        self.skip_space()?;
        let line = if self.rest.is_empty() { self.ahead.line } else { self.line };
        let (kind, text) = self.scan()?;
        self.last_line = self.ahead.line;
        Ok(std::mem::replace(&mut self.ahead, Token { kind, text, line }))
    }

    pub fn at(&self, mark: &str) -> bool {
        self.ahead.kind == Kind::Mark && self.ahead.text == mark
    }

    /// Takes `mark`, if it comes next.
    pub fn eat(&mut self, mark: &str) -> Result<bool> {
        Ok(self.at(mark) && self.next().map(|_| true)?)
    }

    /// Takes `word`, in any letter case, if it comes next.
    pub fn eat_word(&mut self, word: &str) -> Result<bool> {
        let found = self.ahead.kind == Kind::Word && self.ahead.text.eq_ignore_ascii_case(word);
        Ok(found && self.next().map(|_| true)?)
    }

    pub fn expect(&mut self, mark: &str) -> Result<()> {
        if self.eat(mark)? { Ok(()) } else { self.unexpected(&format!("`{mark}`")) }
    }

    /// Takes a word or a string, which is `what`.
    pub fn atom(&mut self, what: &str) -> Result<String> {
        match self.ahead.kind {
            Kind::Word | Kind::Quoted => Ok(self.next()?.text),
            _ => self.unexpected(what),
        }
    }

    pub fn unexpected<T>(&self, expected: &str) -> Result<T> {
        let Token { text, line, .. } = &self.ahead;
        let found =
            if self.ended() { "the file ends".into() } else { format!("found `{text:.40}`") };
        fail(*line, format!("expected {expected}, but {found}"))
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        self.line += taken.matches('\n').count();
        taken
    }

    fn skip_space(&mut self) -> Result<()> {
        let comments: &[_] = match self.dialect {
            Dialect::Dot => &[("#", "\n"), ("//", "\n"), ("/*", "*/")],
            Dialect::Gml => &[("#", "\n")],
            Dialect::Expression => &[("#", "\n"), ("(*", "*)")],
        };
        loop {
            self.take(self.rest.len() - self.rest.trim_start().len());
            let Some((open, close)) = comments.iter().find(|(open, _)| self.rest.starts_with(open))
            else {
                return Ok(());
            };
            let Some(length) = self.rest[open.len()..].find(close) else {
                return fail(self.line, "a comment is not closed");
            };
            self.take(open.len() + length + close.len());
        }
    }

    fn scan(&mut self) -> Result<(Kind, String)> {
        let Some(first) = self.rest.chars().next() else { return Ok((Kind::End, String::new())) };
        let expression = self.dialect == Dialect::Expression;
        let is_next = |(mark, _): &&(&str, _)| {
            self.rest.starts_with(mark) && (expression || mark.starts_with('-'))
        };
        if let Some((mark, meaning)) = MARKS.iter().find(is_next) {
            self.take(mark.len());
            return Ok((Kind::Mark, (*meaning).to_owned()));
        }
        // Python's bytes and raw strings.
        let prefixed =
            expression && "bur".contains(first) && self.rest[1..].starts_with(['"', '\'']);
        if prefixed || first == '"' || expression && first == '\'' {
            self.take(usize::from(prefixed));
            return Ok((Kind::Quoted, self.string(first != 'r')?));
        } else if first == '<' && self.dialect == Dialect::Dot {
            return Ok((Kind::Quoted, self.html()?));
        }
        let in_word = |c: char| {
            c.is_ascii_alphanumeric()
                || "_.".contains(c)
                || !c.is_ascii() && !c.is_whitespace() && !"\u{f3d4}\u{f3d5}".contains(c)
        };
        let signed = "-+".contains(first) && self.rest[1..].starts_with(in_word);
        let numeric = signed || first.is_ascii_digit() || first == '.';
        let mut previous = first;
        let end = self.rest.char_indices().skip(usize::from(signed)).find(|&(at, c)| {
            let exponent = numeric
                && "eE".contains(previous)
                && "-+".contains(c)
                && self.rest[at + 1..].starts_with(|c: char| c.is_ascii_digit());
            // Outside expressions `u-1` is one word, lest it pass for `u` and `-1`.
            let hyphen = !expression && c == '-' && self.rest[at + 1..].starts_with(in_word);
            previous = c;
            !in_word(c) && !exponent && !hyphen
        });
        Ok(match end.map_or(self.rest.len(), |(at, _)| at) {
            0 => (Kind::Mark, self.take(first.len_utf8()).to_owned()),
            length => (Kind::Word, self.take(length).to_owned()),
        })
    }

    fn string(&mut self, escapes: bool) -> Result<String> {
        let (mut text, mut chars) = (String::new(), self.rest.char_indices());
        let quote = chars.next().map(|(_, quote)| quote);
        while let Some((at, c)) = chars.next() {
            if Some(c) == quote {
                self.take(at + 1);
                return Ok(text);
            } else if c != '\\' || !escapes || self.dialect == Dialect::Gml {
                text.push(c);
                continue;
            }
            match chars.next().map(|(_, c)| c) {
                None | Some('\n') => {}
                Some('\\') if self.dialect == Dialect::Expression => text.push('\\'),
                Some(c) if Some(c) == quote => text.push(c),
                Some(c) => text.extend(['\\', c]),
            }
        }
        fail(self.line, "a string is not closed")
    }

    /// DOT's string in angle brackets, which nest.
    fn html(&mut self) -> Result<String> {
        let mut depth = 0;
        let end = self.rest.find(|c| {
            depth += i32::from(c == '<') - i32::from(c == '>');
            depth == 0
        });
        let Some(end) = end else { return fail(self.line, "a `<` is not closed") };
        Ok(self.take(end + 1)[1..end].to_owned())
    }
}
