//! A fixed reply to a program's question, from `[answers]` or from `--answer`.

use std::str::FromStr;

use regex::Regex;

use super::check::{BadPattern, Pattern};

const MAX_REPLY_BYTES: usize = 1000;

#[derive(Clone, Debug)]
pub struct Answer {
    question: Regex,
    reply: String,
}

#[derive(Debug, thiserror::Error)]
pub enum BadAnswer {
    #[error("write a pattern for the question, then `=`, then the reply, as in `colour=blue`")]
    NoReply,
    #[error("an answer is one short line, in quotes")]
    NotALine,
    #[error(transparent)]
    Pattern(#[from] BadPattern),
}

impl Answer {
    pub fn new(pattern: &str, reply: &str) -> Result<Self, BadAnswer> {
        if reply.contains(['\n', '\r']) || reply.len() >= MAX_REPLY_BYTES {
            return Err(BadAnswer::NotALine);
        }
        let question = Pattern::try_from(pattern.to_owned())?.into();
        Ok(Self { question, reply: reply.to_owned() })
    }

    pub fn reply_to(&self, question: &str) -> Option<&str> {
        if self.question.is_match(question) { Some(&self.reply) } else { None }
    }
}

impl FromStr for Answer {
    type Err = BadAnswer;

    /// A question is likelier to hold a `=` than a reply is, so the last one divides them.
    fn from_str(flag: &str) -> Result<Self, BadAnswer> {
        match flag.rsplit_once('=') {
            Some((pattern, reply)) if !pattern.is_empty() => Self::new(pattern, reply),
            _ => Err(BadAnswer::NoReply),
        }
    }
}

impl std::fmt::Display for Answer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}={}", self.question, self.reply)
    }
}

#[cfg(test)]
mod tests {
    use super::Answer;

    #[test]
    fn a_flag_is_cut_at_its_last_equals_sign() {
        let answer: Answer = "x = \\?=4".parse().unwrap();
        assert_eq!((answer.reply_to("so x = ?"), answer.reply_to("y = ?")), (Some("4"), None));
        assert_eq!("ready=".parse::<Answer>().unwrap().reply_to("ready?"), Some(""));
        assert!(["colour", "=blue", "(=blue"].iter().all(|flag| flag.parse::<Answer>().is_err()));
    }
}
