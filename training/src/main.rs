//! Makes quatre's weights and tuned constants. docs/training.md has the commands.

mod advice;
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
        ["self-play", kind @ ("played" | "solved"), weights, seed, positions, playouts] => {
            let boards = if kind == "played" { self_play::PLAYED } else { self_play::SOLVED };
            self_play::run(boards, weights, seed.parse()?, positions.parse()?, playouts.parse()?)
        }
        ["openings", book, count] => openings::run(book, count.parse()?),
        ["encode", out, ref files @ ..] => encode::run(out, files),
        ["measure", weights, ref changes @ ..] => tune::measure(weights, changes),
        ["measure-advice", weights] => advice::measure(weights),
        ["measure-long", weights, ref changes @ ..] => tune::measure_long(weights, changes),
        _ => anyhow::bail!("docs/training.md has the commands"),
    }
}
