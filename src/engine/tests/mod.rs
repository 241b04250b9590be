mod choice;
mod claims;
