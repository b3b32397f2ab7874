//! The names of the interface's pictures, for specs to choose from. `view/boards/icons/` draws them.

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub enum Icon {
    /// It almost fills its cell.
    Circle,
    // These have colours of their own.
    Food,
    Sleep,
    Love,
    Company,
    Question,
    Idea,
    Egg,
    Gift,
    Petting,
    Toy,
    FlyingDisc,
    Rope,
    Bubbles,
    Blindfold,
    Berry,
    Fish,
    Nest,
    Gem,
    Flower,
    PartyHat,
    Bow,
    Beanie,
    AcornCap,
    TopHat,
    WizardHat,
    Crown,
    NameTag,
    Paws,
    Stop,
    /// The parts of a portrait that are the same in every coat.
    Face,
    // The rest are white, to be tinted.
    Head,
    /// The crest, and the insides of the ears.
    Trim,
    Stripes,
    Blaze,
    /// It points to the right.
    Arrow,
    BackArrow,
    Star,
    Pencil,
    Paint,
    Home,
    Ball,
    Scan,
    Speaker,
    Floor,
    Plus,
    Minus,
    Cross,
    Tick,
    Erase,
    Space,
    Mouse,
    LeftButton,
    RightButton,
    Wheel,
    Palm,
    Pinch,
    OneFinger,
    Circling,
    TwoFingers,
    Watch,
    CirclingTwo,
    ThreeFingers,
    CirclingThree,
    Hat,
    Book,
    Sun,
    Record,
    Microphone,
}

impl Icon {
    pub fn has_colours(self) -> bool {
        (Self::Food as u8..=Self::Face as u8).contains(&(self as u8))
    }
}
