mod rules;
mod search;
