//! Prints the signature once for each instruction set. With any argument, no board is split.

fn main() {
    quatre_platforms::services();
    let splits = std::env::args().len() == 1;
    (0..quatre_platforms::instruction_sets())
        .for_each(|set| println!("{}", quatre_platforms::signature(set, splits)));
}
