//! Positions and games for serde: each is one string, which is checked when it is read.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::fen;
use crate::{Game, Position, Size};

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&fen::write_whole(self))
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Game::deserialize(deserializer).map(|game| game.position())
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Unchecked {
            width: u8,
            height: u8,
            connect: u8,
        }
        let Unchecked { width, height, connect } = Unchecked::deserialize(deserializer)?;
        Size::new(width.into(), height.into(), connect.into()).map_err(de::Error::custom)
    }
}
