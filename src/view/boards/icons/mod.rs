//! Draws each [`Icon`].

pub mod dragon_face;
mod hats;
pub mod pen;

use std::f32::consts::TAU;

use bevy::prelude::*;

use self::pen::{ERASER, Pen, WHITE};
pub use crate::game::icon::Icon;
use crate::game::{item_kinds::ItemKind, pet::Thought, tricks::Trick};

impl From<Thought> for Icon {
    fn from(thought: Thought) -> Self {
        match thought {
            Thought::Food => Self::Food,
            Thought::Sleep => Self::Sleep,
            Thought::Love => Self::Love,
            Thought::Company => Self::Company,
            Thought::Question => Self::Question,
            Thought::Idea => Self::Idea,
            Thought::Gift => Self::Gift,
            Thought::Petting => Self::Petting,
            Thought::Item(kind) => kind.into(),
            Thought::Word(word) => word.icon(),
        }
    }
}

impl From<ItemKind> for Icon {
    fn from(kind: ItemKind) -> Self {
        kind.spec().icon
    }
}

impl From<Trick> for Icon {
    fn from(trick: Trick) -> Self {
        trick.instruction().0
    }
}

impl Icon {
    pub(super) fn draw(self, pen: &mut Pen) -> &mut Pen {
        match self {
            Self::Circle => pen.dot([0.0, 0.0], 0.94),
            Self::Food => {
                pen.dip([214, 190, 150, 255]).line(&[[0.0, 0.0], [-0.55, -0.55]], 0.22);
                pen.dot([-0.7, -0.5], 0.17).dot([-0.5, -0.7], 0.17);
                pen.dip([176, 92, 40, 255]).line(&[[0.0, 0.0], [0.1, 0.1]], 0.66);
                pen.dot([0.3, 0.3], 0.52).dip([222, 146, 84, 255]).dot([0.25, 0.5], 0.14)
            }
            Self::Sleep => {
                pen.dip([84, 116, 214, 255]);
                pen.line(&[[-0.72, 0.17], [0.12, 0.17], [-0.72, -0.67], [0.12, -0.67]], 0.21);
                pen.line(&[[0.26, 0.69], [0.74, 0.69], [0.26, 0.21], [0.74, 0.21]], 0.12)
            }
            Self::Love => pen.dip([244, 96, 128, 255]).heart(),
            Self::Company => {
                pen.dip([132, 90, 200, 255]).dot([-0.45, -0.55], 0.29).dot([0.4, -0.35], 0.29);
                pen.line(&[[-0.25, -0.5], [-0.25, 0.5], [0.6, 0.7], [0.6, -0.3]], 0.18)
            }
            Self::Question => {
                pen.dip([70, 110, 170, 255]).arc([0.0, 0.4], 0.38, [-1.26, 2.9], 0.26);
                pen.line(&[[0.12, 0.04], [0.0, -0.2]], 0.26).dot([0.0, -0.68], 0.17)
            }
            Self::Idea => {
                pen.dip([240, 150, 30, 255]).line(&[[0.0, 0.68], [0.0, -0.1]], 0.36);
                pen.dot([0.0, -0.66], 0.21)
            }
            Self::Egg => {
                pen.dip([255, 236, 205, 255]).oval([0.0, 0.02], [0.6, 0.86]).dot([0.0, -0.2], 0.65);
                pen.dip([92, 201, 180, 255]).dot([0.2, 0.35], 0.15).dot([-0.28, -0.1], 0.19);
                pen.dot([0.24, -0.46], 0.13).dip([245, 154, 107, 255]).dot([-0.18, 0.5], 0.07)
            }
            Self::Gift => pen
                .dip([240, 90, 120, 255])
                .polygon(&[[-0.6, -0.7], [-0.6, 0.3], [0.6, 0.3], [0.6, -0.7]], 0.1)
                .dip([255, 205, 70, 255])
                .line(&[[0.0, -0.65], [0.0, 0.35], [-0.35, 0.65], [0.0, 0.35], [0.35, 0.65]], 0.24),
            Self::Petting => Self::Palm.draw(pen.dip([232, 160, 120, 255])),
            Self::Toy => pen
                .dip([242, 24, 110, 255])
                .dot([0.0, 0.0], 0.78)
                .dip([255, 244, 214, 255])
                .arc([0.0, 1.2], 1.35, [-2.1, -1.04], 0.2),
            Self::FlyingDisc => {
                pen.dip([255, 122, 31, 255]).oval([0.0, 0.0], [0.9, 0.45]);
                pen.dip([31, 184, 176, 255]).oval([0.0, 0.06], [0.62, 0.28]);
                pen.dip([255, 244, 214, 255]).oval([0.0, 0.07], [0.42, 0.17])
            }
            Self::Rope => {
                pen.dip([234, 53, 70, 255]).line(&[[-0.5, -0.5], [0.5, 0.5]], 0.26);
                for end in [-1.0, 1.0] {
                    let frayed = [[0.88, 0.55], [0.5, 0.5], [0.82, 0.82], [0.5, 0.5], [0.55, 0.88]];
                    pen.dot([0.48 * end, 0.48 * end], 0.24);
                    pen.line(&frayed.map(|[x, y]| [x * end, y * end]), 0.1);
                }
                for at in [-0.2, 0.0, 0.2] {
                    pen.dip([255, 244, 214, 255])
                        .line(&[[at - 0.03, at + 0.12], [at + 0.03, at - 0.12]], 0.07);
                }
                pen
            }
            Self::Bubbles => pen
                .dip([70, 160, 240, 255])
                .arc([-0.25, -0.25], 0.5, [0.0, TAU], 0.13)
                .arc([0.5, 0.5], 0.28, [0.0, TAU], 0.12)
                .dot([-0.4, -0.05], 0.1),
            Self::Blindfold => pen
                .dip([58, 123, 224, 255])
                .line(&[[-0.45, 0.0], [0.45, 0.0]], 0.9)
                .dip(WHITE)
                .arc([-0.42, 0.12], 0.24, [-2.8, -0.34], 0.1)
                .arc([0.42, 0.12], 0.24, [-2.8, -0.34], 0.1),
            Self::Berry => pen
                .dip([234, 53, 70, 255])
                .polygon(&[[-0.35, 0.2], [0.0, -0.5], [0.35, 0.2]], 0.65)
                .dip([63, 174, 78, 255])
                .line(&[[-0.45, 0.6], [0.0, 0.48], [0.0, 0.8], [0.0, 0.48], [0.45, 0.6]], 0.2),
            Self::Fish => pen
                .dip([88, 167, 216, 255])
                .oval([0.2, 0.0], [0.68, 0.42])
                .polygon(&[[-0.3, 0.0], [-0.82, 0.38], [-0.82, -0.38]], 0.1)
                .dip([30, 20, 40, 255])
                .dot([0.55, 0.1], 0.08),
            Self::Nest => {
                pen.dip([150, 98, 52, 255]).oval([0.0, -0.12], [0.9, 0.52]);
                pen.dip([226, 176, 96, 255]).oval([0.0, 0.08], [0.86, 0.36]);
                pen.dip([120, 76, 42, 255]).oval([0.0, 0.1], [0.6, 0.2]);
                pen.dip([226, 176, 96, 255]).arc([0.0, 0.85], 1.3, [-2.05, -1.09], 0.08)
            }
            Self::Gem => {
                let outline = [[-0.45, 0.6], [0.45, 0.6], [0.8, 0.18], [0.0, -0.75], [-0.8, 0.18]];
                pen.dip([60, 190, 235, 255]).polygon(&outline, 0.1).dip([205, 244, 255, 255]);
                pen.line(&[[-0.75, 0.18], [0.75, 0.18]], 0.08);
                pen.line(
                    &[[0.0, 0.58], [-0.32, 0.18], [0.0, -0.66], [0.32, 0.18], [0.0, 0.58]],
                    0.08,
                )
            }
            Self::Flower => hats::flower(pen),
            Self::PartyHat => hats::party_hat(pen),
            Self::Bow => hats::bow(pen),
            Self::Beanie => hats::beanie(pen),
            Self::AcornCap => hats::acorn_cap(pen),
            Self::TopHat => hats::top_hat(pen),
            Self::WizardHat => hats::wizard_hat(pen),
            Self::Crown => hats::crown(pen),
            Self::NameTag => {
                pen.dip([234, 53, 70, 255]).arc([0.0, 1.25], 0.85, [-2.6, -0.54], 0.24);
                pen.dip([240, 176, 40, 255])
                    .line(&[[0.0, 0.45], [0.0, 0.1]], 0.16)
                    .dot([0.0, -0.32], 0.56);
                pen.dip([255, 244, 214, 255]).dot([-0.12, -0.22], 0.16).dot([0.12, -0.22], 0.16);
                pen.polygon(&[[-0.22, -0.32], [0.0, -0.58], [0.22, -0.32]], 0.06)
            }
            Self::Paws => [[-0.42, -0.5], [0.42, 0.18]].into_iter().fold(
                pen.dip([190, 120, 70, 255]),
                |pen, [x, y]| {
                    pen.oval([x, y], [0.3, 0.25]).dot([x, y + 0.48], 0.14);
                    pen.dot([x - 0.3, y + 0.35], 0.13).dot([x + 0.3, y + 0.35], 0.13)
                },
            ),
            Self::Stop => Self::Cross.draw(pen.dip([255, 120, 110, 255])),
            Self::Microphone => {
                pen.line(&[[0.0, 0.56], [0.0, 0.06]], 0.54).arc(
                    [0.0, 0.04],
                    0.52,
                    [-TAU / 2.0, 0.0],
                    0.15,
                );
                pen.line(&[[0.0, -0.5], [0.0, -0.78], [-0.28, -0.78], [0.28, -0.78]], 0.15)
            }
            Self::CirclingTwo => {
                folded_thumb(hand(pen, [0.45, 0.5, 0.0, -0.05])).dip(WHITE);
                pen.arc([-0.18, 0.42], 0.5, [0.0, 3.7], 0.1)
            }
            Self::Hat => pen
                .line(&[[-0.75, -0.55], [0.75, -0.55]], 0.22)
                .polygon(&[[-0.38, -0.25], [-0.44, 0.6], [0.44, 0.6], [0.38, -0.25]], 0.1),
            Self::Book => {
                let top = [[-0.78, 0.55], [0.0, 0.42], [0.78, 0.55]];
                let bottom = [[0.78, -0.45], [0.0, -0.6], [-0.78, -0.45]];
                pen.polygon(&[top, bottom].concat(), 0.1);
                pen.dip(ERASER).line(&[[0.0, 0.6], [0.0, -0.7]], 0.12)
            }
            Self::Head => dragon_face::head(pen),
            Self::Trim => dragon_face::trim(pen),
            Self::Stripes => dragon_face::stripes(pen),
            Self::Blaze => dragon_face::blaze(pen),
            Self::Face => dragon_face::face(pen),
            Self::Arrow => {
                pen.line(&[[-0.65, 0.0], [0.6, 0.0]], 0.26);
                pen.line(&[[0.08, 0.55], [0.65, 0.0], [0.08, -0.55]], 0.26)
            }
            Self::BackArrow => {
                pen.line(&[[0.65, 0.0], [-0.6, 0.0]], 0.26);
                pen.line(&[[-0.08, 0.55], [-0.65, 0.0], [-0.08, -0.55]], 0.26)
            }
            Self::Star => {
                let point = |index: u8| {
                    let radius = if index.is_multiple_of(2) { 0.8 } else { 0.38 };
                    (Vec2::from_angle(TAU * (0.25 + f32::from(index) / 10.0)) * radius).into()
                };
                pen.polygon(&(0..10).map(point).collect::<Vec<_>>(), 0.14)
            }
            Self::Pencil => {
                let outline =
                    [[-0.7, -0.7], [-0.6, -0.26], [0.38, 0.72], [0.72, 0.38], [-0.26, -0.6]];
                pen.polygon(&outline, 0.1).dip(ERASER).line(&[[0.05, 0.62], [0.62, 0.05]], 0.09)
            }
            Self::Paint => pen
                .dot([0.0, -0.25], 0.56)
                .polygon(&[[-0.42, 0.04], [0.0, 0.78], [0.42, 0.04]], 0.1),
            Self::Home => {
                let outline =
                    [[-0.62, -0.68], [-0.62, 0.15], [0.0, 0.72], [0.62, 0.15], [0.62, -0.68]];
                pen.polygon(&outline, 0.16).dip(ERASER).line(&[[0.0, -0.9], [0.0, -0.25]], 0.4)
            }
            Self::Ball => {
                pen.dot([0.0, 0.0], 0.78).dip(ERASER);
                pen.arc([-1.05, 0.3], 0.75, [0.0, TAU], 0.12);
                pen.arc([1.05, -0.3], 0.75, [0.0, TAU], 0.12)
            }
            Self::Scan => {
                for [x, y] in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
                    pen.line(&[[0.3 * x, 0.7 * y], [0.7 * x, 0.7 * y], [0.7 * x, 0.3 * y]], 0.2);
                }
                pen.dot([0.0, 0.0], 0.22)
            }
            Self::Record => pen.dot([0.0, 0.0], 0.55),
            Self::Speaker => {
                let top = [[-0.78, 0.24], [-0.42, 0.24], [0.0, 0.62]];
                let bottom = [[0.0, -0.62], [-0.42, -0.24], [-0.78, -0.24]];
                pen.polygon(&[top, bottom].concat(), 0.12).arc([0.0, 0.0], 0.4, [-0.7, 0.7], 0.16);
                pen.arc([0.0, 0.0], 0.76, [-0.8, 0.8], 0.16)
            }
            Self::Floor => {
                pen.line(&[[-0.75, 0.0], [0.75, 0.0]], 0.18);
                pen.polygon(&[[-0.26, 0.36], [0.0, 0.72], [0.26, 0.36]], 0.12);
                pen.polygon(&[[-0.26, -0.36], [0.0, -0.72], [0.26, -0.36]], 0.12)
            }
            Self::Sun => (0..8_u8).fold(pen.dot([0.0, 0.0], 0.38), |pen, ray| {
                let way = Vec2::from_angle(f32::from(ray) * std::f32::consts::FRAC_PI_4);
                pen.line(&[(way * 0.62).into(), (way * 0.84).into()], 0.16)
            }),
            Self::Plus => Self::Minus.draw(pen).line(&[[0.0, -0.6], [0.0, 0.6]], 0.26),
            Self::Minus => pen.line(&[[-0.6, 0.0], [0.6, 0.0]], 0.26),
            Self::Cross => {
                pen.line(&[[-0.5, -0.5], [0.5, 0.5]], 0.26).line(&[[-0.5, 0.5], [0.5, -0.5]], 0.26)
            }
            Self::Tick => pen.line(&[[-0.65, 0.0], [-0.2, -0.48], [0.66, 0.52]], 0.28),
            Self::Erase => {
                let key = [[-0.8, 0.0], [-0.35, 0.5], [0.76, 0.5], [0.76, -0.5], [-0.35, -0.5]];
                pen.polygon(&key, 0.14);
                pen.dip(ERASER).line(&[[-0.05, -0.23], [0.41, 0.23]], 0.15);
                pen.line(&[[-0.05, 0.23], [0.41, -0.23]], 0.15)
            }
            Self::Space => {
                pen.line(&[[-0.65, 0.0], [-0.65, -0.4], [0.65, -0.4], [0.65, 0.0]], 0.22)
            }
            Self::Mouse => {
                pen.line(&[[0.0, -0.28], [0.0, 0.28]], 1.24).dip(ERASER);
                pen.line(&[[0.0, -0.28], [0.0, 0.28]], 0.96).dip(WHITE);
                pen.line(&[[-0.52, 0.04], [0.52, 0.04]], 0.11)
                    .line(&[[0.0, 0.04], [0.0, 0.8]], 0.11)
            }
            Self::LeftButton => mouse_button(pen, -1.0),
            Self::RightButton => mouse_button(pen, 1.0),
            Self::Wheel => Self::Mouse.draw(pen).line(&[[0.0, 0.25], [0.0, 0.5]], 0.36),
            Self::Palm => {
                hand(pen, [0.66, 0.8, 0.72, 0.48]).line(&[[-0.3, -0.55], [-0.72, -0.08]], 0.26)
            }
            Self::Pinch => {
                pen.line(&[[0.36, -0.7], [0.36, -0.2]], 0.62);
                pen.arc([-0.2, -0.1], 0.42, [-2.6, 2.9], 0.26);
                pen.line(&[[0.3, 0.0], [-0.02, 0.76]], 0.22)
                    .line(&[[0.52, -0.1], [0.42, 0.72]], 0.22)
            }
            Self::OneFinger => folded_thumb(hand(pen, [0.8, 0.08, 0.04, -0.02])),
            Self::Circling => {
                folded_thumb(hand(pen, [0.45, 0.04, 0.0, -0.05])).dip(WHITE);
                pen.arc([-0.32, 0.45], 0.44, [0.0, 3.9], 0.1);
                pen.polygon(&[[-0.04, 0.5], [0.28, 0.5], [0.12, 0.28]], 0.05)
            }
            Self::TwoFingers => folded_thumb(hand(pen, [0.72, 0.8, 0.04, -0.02])),
            Self::ThreeFingers => folded_thumb(hand(pen, [0.72, 0.8, 0.72, -0.02])),
            Self::CirclingThree => {
                folded_thumb(hand(pen, [0.42, 0.48, 0.42, -0.05])).dip(WHITE);
                pen.arc([-0.04, 0.28], 0.64, [0.0, 3.4], 0.1)
            }
            Self::Watch => {
                pen.line(&[[0.0, -0.6], [0.0, 0.6]], 0.56).dot([0.0, 0.0], 0.6);
                pen.dip(ERASER).dot([0.0, 0.0], 0.44).dip(WHITE);
                pen.line(&[[0.0, 0.26], [0.0, 0.0], [0.2, -0.12]], 0.11)
            }
        }
    }
}

fn mouse_button(pen: &mut Pen, side: f32) -> &mut Pen {
    let button =
        [[0.0, 0.08], [0.0, 0.78], [0.34 * side, 0.66], [0.5 * side, 0.38], [0.5 * side, 0.08]];
    Icon::Mouse.draw(pen).polygon(&button, 0.1)
}

/// An upright hand, with the height of each fingertip from the index finger on.
fn hand(pen: &mut Pen, tips: [f32; 4]) -> &mut Pen {
    for (x, tip) in [-0.32, -0.04, 0.24, 0.52].into_iter().zip(tips) {
        pen.line(&[[x, -0.3], [x, tip]], 0.23);
    }
    pen.polygon(&[[-0.26, -0.28], [0.46, -0.28], [0.36, -0.72], [-0.16, -0.72]], 0.35)
}

fn folded_thumb(pen: &mut Pen) -> &mut Pen {
    pen.dip(ERASER).line(&[[-0.3, -0.26], [0.05, -0.3]], 0.34).dip(WHITE);
    pen.line(&[[-0.25, -0.62], [-0.5, -0.26], [0.05, -0.3]], 0.22)
}
