//! Reads a certificate and checks its header, its records (lemmas and claims) and the steps that prove each record.

use std::collections::{BTreeSet, HashSet};
use std::io::Read;

use crate::game::Game;
use crate::grid::{Grid, each};
use crate::input::{GameBytes, Input, decode, game_length};
use crate::{Refusal, pairing, parts, require};

/// The bit that marks a slot of the checker's memory as holding a lemma (a result proven earlier), in the slot's first byte.
const IN_USE: u8 = 128;

/// The options of a check: the claims to trust, and the limit on memory.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The claims to take on trust, each as the line that an earlier check printed.
    pub given: HashSet<String>,
    /// The most memory, in megabytes, that a certificate may ask for to hold its lemmas, which are its intermediate results.
    pub megabytes: u64,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { given: HashSet::new(), megabytes: 8192 }
    }
}

/// Counts of what an accepted certificate held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Totals {
    pub claims: u64,
    pub lemmas: u64,
    pub steps: u64,
    /// The number of proof steps that rely on a claim from an earlier check, which was trusted and not checked again.
    pub given: u64,
    pub bytes: u64,
}

struct Checker<'a, R> {
    input: Input<R>,
    grid: Grid,
    given: &'a HashSet<String>,
    /// The claims from earlier checks that the certificate has relied on so far.
    trusted: BTreeSet<&'a str>,
    /// The lemmas (intermediate results) that are proven so far, encoded one after another in slots of equal size.
    lemmas: Vec<u8>,
    slots: usize,
    totals: Totals,
}

/// Checks a whole certificate, and calls `checked` with a line of text for each claim as soon as that claim is verified.
///
/// Once a step has relied on a claim in [`Settings::given`], every later claim is only as true as that one. The line of the later
/// claim says so, and comes after a line for each claim that was taken on trust.
pub fn check(
    certificate: impl Read,
    settings: &Settings,
    checked: impl FnMut(&str) -> Result<(), Refusal>,
) -> Result<Totals, Refusal> {
    let mut input = Input::new(certificate);
    require(&input.array()? == b"QUATRECT", "this is not a certificate")?;
    let version = u16::from_le_bytes(input.array()?);
    require(version == 1, &format!("the certificate has version {version}, and not 1"))?;
    let [width, height, connect] = input.array()?.map(u32::from);
    let (grid, slots) = (Grid::new(width, height, connect)?, input.slot()?);
    let bytes = slots as u64 * game_length(&grid) as u64 + size_of::<GameBytes>() as u64;
    let (asked, most) = (bytes.div_ceil(1 << 20), settings.megabytes);
    require(asked <= most, &format!("its lemmas need {asked} MB, and --memory allows {most}"))?;
    let bytes = usize::try_from(bytes).map_err(|error| error.to_string())?;
    Vec::<u8>::new().try_reserve_exact(bytes).map_err(|error| error.to_string())?;

    let (given, lemmas, totals) = (&settings.given, vec![0; bytes], Totals::default());
    let mut checker =
        Checker { input, grid, given, trusted: BTreeSet::new(), lemmas, slots, totals };
    let result = checker.records(checked);
    let bytes = checker.input.count;
    result.map_err(|reason| format!("{reason}, at byte {bytes}"))?;
    Ok(Totals { bytes, ..checker.totals })
}

impl<R: Read> Checker<'_, R> {
    fn records(
        &mut self,
        mut checked: impl FnMut(&str) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        loop {
            match self.input.byte()? {
                b'L' => self.lemma()?,
                b'C' => {
                    let claim = self.input.claim(&self.grid)?;
                    claim.games(&self.grid).iter().try_for_each(|game| self.step(game))?;
                    self.totals.claims += 1;
                    for text in &self.trusted {
                        checked(&format!("taken on trust: {text}"))?;
                    }
                    checked(&match claim.text(&self.grid) {
                        text if self.trusted.is_empty() => text,
                        text => format!("if what was taken on trust is true: {text}"),
                    })?;
                }
                b'E' => {
                    require(self.totals.claims > 0, "the certificate makes no claim")?;
                    return require(self.input.has_ended()?, "bytes follow the end");
                }
                _ => return Err("there is no such record".to_owned()),
            }
        }
    }

    fn lemma(&mut self) -> Result<(), Refusal> {
        let (start, length) = (self.slot()?, game_length(&self.grid));
        let mut bytes: GameBytes = [0; _];
        self.input.fill(&mut bytes[..length])?;
        let game = decode(&self.grid, &bytes);
        require(bytes[0] < 4 && game.is_valid(&self.grid), "a lemma is of no game")?;
        self.step(&game)?;
        bytes[0] |= IN_USE;
        self.lemmas[start..][..length].copy_from_slice(&bytes[..length]);
        self.totals.lemmas += 1;
        Ok(())
    }

    fn slot(&mut self) -> Result<usize, Refusal> {
        let slot = self.input.slot()?;
        require(slot < self.slots, "there is no such slot")?;
        Ok(slot * game_length(&self.grid))
    }

    /// Reads a slot number from the certificate, and returns the lemma (a result proven earlier) that is stored in that slot.
    fn earlier(&mut self) -> Result<Game, Refusal> {
        let start = self.slot()?;
        require(self.lemmas[start] & IN_USE != 0, "a slot is empty")?;
        Ok(decode(&self.grid, &self.lemmas[start..]))
    }

    /// Reads one step of a proof, and checks that it shows that the prover reaches the goal of `game`. The recursion ends because
    /// each nested step has fewer empty cells.
    fn step(&mut self, game: &Game) -> Result<(), Refusal> {
        self.totals.steps += 1;
        match self.input.byte()? {
            b'm' => self.one_move(game),
            b'r' => self.all_replies(game),
            b'l' => require(self.earlier()?.covers(game), "a lemma does not cover its game"),
            b'i' => {
                let image = self.earlier()?.mirror(&self.grid);
                require(image.covers(game), "a lemma's image does not cover its game")
            }
            b'g' => self.given_claim(game),
            b'p' => {
                let (claimed, columns) = (self.input.board(&self.grid)?, self.input.array()?);
                pairing::check(&self.grid, game, claimed, columns)
            }
            b's' => {
                let parts = [self.earlier()?, self.earlier()?];
                parts::check(&self.grid, game, parts)
            }
            _ => Err("there is no such step".to_owned()),
        }
    }

    fn one_move(&mut self, game: &Game) -> Result<(), Refusal> {
        let cell = game.playable() & self.grid.column(self.input.byte()?.into());
        require(game.prover_moves && cell != 0, "the prover has no such move")?;
        if game.provers_threats(&self.grid) & cell != 0 {
            return Ok(());
        }
        self.step(&game.after(&self.grid, cell))
    }

    fn all_replies(&mut self, game: &Game) -> Result<(), Refusal> {
        let playable = game.playable();
        require(!game.prover_moves && playable != 0, "the opponent has no move")?;
        require(game.opponents_threats(&self.grid) & playable == 0, "the opponent wins")?;
        let threats = game.provers_threats(&self.grid);
        for cell in each(playable) {
            let next = game.after(&self.grid, cell);
            if next.playable() & threats == 0 {
                self.step(&next)?;
            }
        }
        Ok(())
    }

    fn given_claim(&mut self, game: &Game) -> Result<(), Refusal> {
        let claim = self.input.claim(&self.grid)?;
        let texts = [claim.text(&self.grid), claim.mirror(&self.grid).text(&self.grid)];
        let given = texts.iter().find_map(|text| self.given.get(text));
        self.trusted.insert(given.ok_or_else(|| format!("no file gives '{}'", texts[0]))?);
        self.totals.given += 1;
        let covers = matches!(&claim.games(&self.grid)[..], [given] if given.trimmed(&self.grid).covers(game));
        require(covers, "a given claim does not cover its game")
    }
}
