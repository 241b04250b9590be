mod certificates;
mod long_solves;
mod reasons;
mod rules;
mod search;
mod table;
