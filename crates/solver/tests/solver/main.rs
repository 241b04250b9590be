//! The solver against brute force. The feature `testing` lets these tests switch off each technique and each clause of a rule.

mod certificates;
mod long_solves;
mod reasons;
mod rules;
mod search;
mod table;
