//! Prints the signature once for each instruction set.

fn main() {
    quatre_platforms::services();
    (0..quatre_platforms::instruction_sets())
        .for_each(|set| println!("{}", quatre_platforms::signature(set)));
}
