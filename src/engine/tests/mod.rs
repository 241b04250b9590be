mod choice;
mod claims;
#[cfg(feature = "embedded-book")]
mod proofs;
