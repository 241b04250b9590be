//! Makes quatre's weights and tuned constants. docs/training.md has the commands.

mod encode;
mod games;
mod openings;
mod sample;
mod sampler;
mod self_play;
mod threats;
mod tune;
mod weights;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["threats", games] => threats::run(games.parse()?),
        ["sample", weights, seed, millions, power] => {
            sampler::run(weights, seed.parse()?, millions.parse()?, power.parse()?)
        }
        ["self-play", weights, seed, positions, playouts] => {
            self_play::run(weights, seed.parse()?, positions.parse()?, playouts.parse()?)
        }
        ["openings", book, count] => openings::run(book, count.parse()?),
        ["encode", out, ref files @ ..] => encode::run(out, files),
        ["measure", weights, ref changes @ ..] => tune::measure(weights, changes),
        ["measure-long", weights, ref changes @ ..] => tune::measure_long(weights, changes),
        _ => anyhow::bail!("docs/training.md has the commands"),
    }
}
