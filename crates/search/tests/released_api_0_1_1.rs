//! A program that uses what release 0.1.1 added. It has to compile and pass unchanged.
#![cfg(test)]

use rtg_search::Outcome;

#[test]
fn converting_a_path() {
    let outcome = Outcome::Solved { cost: 1, path: vec![b'a', b'b'] };
    assert_eq!(outcome.map(char::from), Outcome::Solved { cost: 1, path: vec!['a', 'b'] });
}
