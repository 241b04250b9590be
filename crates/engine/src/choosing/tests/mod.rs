mod choice;
mod claims;
mod cut;
#[cfg(feature = "embedded-book")]
mod proofs;
