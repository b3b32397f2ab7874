//! What a piece of a room is, under Meta's names.

use serde::{
    Deserialize, Serialize,
    de::value::{Error, StrDeserializer},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum Label {
    Floor,
    Ceiling,
    WallFace,
    InvisibleWallFace,
    InnerWallFace,
    DoorFrame,
    WindowFrame,
    WallArt,
    #[serde(alias = "DESK")]
    Table,
    Couch,
    Bed,
    Storage,
    Screen,
    Lamp,
    Plant,
    Other,
}

impl Label {
    /// Reads a comma-separated list of labels, in any case. Unknown ones mean [`Label::Other`].
    pub fn parse(list: &str) -> Self {
        list.to_ascii_uppercase()
            .split(',')
            .map(|name| name.trim().replace([' ', '-'], "_"))
            .filter_map(|name| Self::deserialize(StrDeserializer::<Error>::new(&name)).ok())
            // Specific wall labels come listed with WALL_FACE.
            .min_by_key(|&label| (label == Self::Other, label == Self::WallFace))
            .unwrap_or(Self::Other)
    }

    pub fn deserialize_loosely<'de, D: serde::Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|name| Self::parse(&name))
    }

    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }

    pub fn is_wall(self) -> bool {
        matches!(self, Self::WallFace | Self::InvisibleWallFace | Self::InnerWallFace)
    }
}
