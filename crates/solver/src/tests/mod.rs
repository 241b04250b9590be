mod long_solves;
mod rules;
mod search;
