//! Fuses depth images into what differs from the scan. It keeps no image.

mod additions;
mod classifier;
mod columns;
mod doors;
mod evidence;
mod image;
mod open_floor;
mod passers;
mod removals;

use bevy::math::Vec3;
pub use classifier::Observer;
pub use image::{DepthImage, DepthView};

use self::{
    additions::Additions,
    classifier::{ImageVerdict, PixelClassifier},
    columns::Columns,
    doors::Doors,
    open_floor::OpenFloor,
    passers::Passers,
    removals::Removals,
};
use super::home::{Changes, Doorway, Home};
use crate::base::files::Warnings;

/// The side of the images that are fused.
pub const FUSED_PX: u32 = 80;
/// A difference of fewer voxels than this is not worth a bake.
const NOTEWORTHY_VOXELS: f32 = 12.0;
/// A difference of less than this share of all known changes is not worth a bake either.
const NOTEWORTHY_SHARE: f32 = 0.01;
/// A difference is reported this long after it is noticed, so that the whole object is in it.
const GATHERING_S: f64 = 0.7;
/// The least time between reports, as a bake keeps a core busy and makes the dragons plan again.
const RESTING_S: f64 = 3.0;
/// After nonsense, depth must make sense for this long before it is trusted again.
const PROBATION_S: f64 = 2.0;
/// Depth that has not agreed with the scan for this long is distrusted.
const UNCONFIRMED_S: f64 = 6.0;

/// Whether depth is to be believed.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Trust {
    #[default]
    Untried,
    Trusted,
    Distrusted,
}

pub struct Fusion {
    pub trust: Trust,
    classifier: PixelClassifier,
    additions: Additions,
    removals: Removals,
    doors: Doors,
    pub passers: Passers,
    floor: Option<OpenFloor>,
    /// What is believed now, and what the game was last told.
    known: Differences,
    told: Differences,
    differs_since: Option<f64>,
    told_at: f64,
    confirmed_at: Option<f64>,
    nonsense_at: f64,
}

#[derive(Clone, Default)]
struct Differences {
    added: Columns,
    cleared: Columns,
    shut_doors: Vec<Vec3>,
    spokes: Vec<f32>,
}

impl Fusion {
    pub fn new(home: &Home) -> Self {
        let home = home.joined(&mut Warnings::new());
        Self {
            trust: Trust::Untried,
            additions: Additions::default(),
            removals: Removals::new(&home),
            doors: Doors::default(),
            passers: Passers::default(),
            floor: home.plain().map(OpenFloor::new),
            classifier: PixelClassifier::new(home),
            known: Differences::default(),
            told: Differences::default(),
            differs_since: None,
            told_at: f64::MIN,
            confirmed_at: None,
            nonsense_at: f64::MIN,
        }
    }

    /// Returns all the changes, if they differ enough from those last returned. `now` is in seconds
    /// of play.
    pub fn fuse(
        &mut self,
        image: &DepthImage,
        observer: &Observer,
        doorways: &[Doorway],
        now: f64,
    ) -> Option<Changes> {
        let (pixels, verdict) = self.classifier.classify(image, observer, &self.known.cleared);
        self.judge(verdict, now);
        self.passers.update(&pixels, &self.classifier.home, &self.known.added, now);
        (self.trust == Trust::Trusted).then_some(())?;
        self.additions.update(image, &pixels, now);
        self.doors.update(doorways, image, &pixels, now);
        // Blocks for a door would still stand in the doorway when it is next opened.
        self.doors.shut().for_each(|doorway| self.additions.forget(&doors::leaf_of(doorway)));
        let shut_doors: Vec<Vec3> = self.doors.shut().map(Doorway::middle).collect();
        if let Some(scan) = &self.classifier.solid {
            self.removals.update(image, scan, now);
        }
        let cleared = self.removals.columns(&self.classifier.home);
        let added = self.additions.columns(&self.classifier, &cleared);
        let spokes = self.floor.as_mut().map_or_else(Vec::new, |floor| {
            floor.update(&pixels);
            floor.spokes(&added)
        });
        self.known = Differences { added, cleared, shut_doors, spokes };
        self.differs_since = self.has_news().then_some(self.differs_since.unwrap_or(now));
        // A door decides where a dragon can go, so its news does not wait.
        let is_urgent = self.known.shut_doors != self.told.shut_doors;
        self.differs_since.take_if(|since| {
            is_urgent || now >= (*since + GATHERING_S).max(self.told_at + RESTING_S)
        })?;
        (self.told, self.told_at) = (self.known.clone(), now);
        Some(Changes {
            added: columns::blocks(&self.told.added),
            cleared: columns::blocks(&self.told.cleared),
            shut_doors: self.told.shut_doors.clone(),
            spokes: self.told.spokes.clone(),
        })
    }

    fn judge(&mut self, verdict: ImageVerdict, now: f64) {
        let confirmed_at = self.confirmed_at.get_or_insert(now);
        // Without a scan, only the floor confirms anything, and the player may be looking up.
        let stays_trusted = self.floor.is_some() && self.trust == Trust::Trusted;
        match verdict {
            ImageVerdict::Nonsense => (self.trust, self.nonsense_at) = (Trust::Distrusted, now),
            ImageVerdict::Confirmed if now > self.nonsense_at + PROBATION_S => {
                (self.trust, *confirmed_at) = (Trust::Trusted, now);
            }
            _ if now > *confirmed_at + UNCONFIRMED_S && !stays_trusted => {
                self.trust = Trust::Distrusted;
            }
            _ => {}
        }
    }

    fn has_news(&self) -> bool {
        let Self { known, told, floor, .. } = self;
        let differs = |now: &Columns, then: &Columns| {
            (now.is_empty() && !then.is_empty())
                || columns::difference(now, then)
                    >= NOTEWORTHY_VOXELS.max(NOTEWORTHY_SHARE * columns::voxels(then))
        };
        known.shut_doors != told.shut_doors
            || differs(&known.added, &told.added)
            || differs(&known.cleared, &told.cleared)
            || floor.as_ref().is_some_and(|floor| {
                floor.difference(&known.spokes, &told.spokes) >= NOTEWORTHY_VOXELS
            })
    }
}
