//! Each setting that the menu offers. An entry here gives it a row, buttons and names in scripts.

use serde::Deserialize;
use strum::VariantArray;

use super::state::Page;
use crate::{
    base::tuning::Tuning,
    game::{household::Settings, icon::Icon},
};

/// How much one press of a volume button changes the volume.
const VOLUME_STEP_PERCENT: f32 = 10.0;

/// A page lists its settings in this order. Recordings press buttons by where they are, and a new
/// row moves the others on its page.
#[derive(Debug, Clone, Copy, PartialEq, Eq, VariantArray)]
pub enum Setting {
    Volume,
    Floor,
    Record,
    Brightness,
    Warmth,
    Depth,
    Listen,
}

pub struct SettingSpec {
    pub page: Page,
    pub icon: Icon,
    pub widget: SettingWidget,
}

pub enum SettingWidget {
    /// A value, with a minus and a plus button.
    Stepper {
        title: &'static str,
        /// What scripts call the two buttons.
        less: &'static str,
        more: &'static str,
        value: fn(&Settings, &Tuning) -> String,
        /// Takes -1 or 1.
        step: fn(&mut Settings, i8, &Tuning),
    },
    /// One button, whose caption says what a press will do.
    Switch {
        /// What scripts call the button.
        name: &'static str,
        caption: fn(&Settings) -> &'static str,
        field: fn(&mut Settings) -> &mut bool,
        /// It shares the last row with the Back button, instead of having a row of its own.
        is_beside_back: bool,
    },
}

impl Setting {
    pub fn spec(self) -> SettingSpec {
        match self {
            Self::Volume => SettingSpec {
                page: Page::Settings,
                icon: Icon::Speaker,
                widget: SettingWidget::Stepper {
                    title: "Volume",
                    less: "quieter",
                    more: "louder",
                    value: |settings, tuning| format!("{:.0}%", settings.volume_percent(tuning)),
                    step: |settings, step, tuning| {
                        settings.change_volume(f32::from(step) * VOLUME_STEP_PERCENT, tuning)
                    },
                },
            },
            Self::Floor => SettingSpec {
                page: Page::Settings,
                icon: Icon::Floor,
                widget: SettingWidget::Stepper {
                    title: "Floor",
                    less: "floor_down",
                    more: "floor_up",
                    value: |settings, _| format!("{:+.0} cm", 100.0 * settings.floor_height()),
                    step: |settings, step, _| settings.raise_floor(step.into()),
                },
            },
            Self::Record => SettingSpec {
                page: Page::Settings,
                icon: Icon::Record,
                widget: SettingWidget::Switch {
                    name: "record",
                    caption: |settings| {
                        if settings.is_recording { "Stop recording" } else { "Record play" }
                    },
                    field: |settings| &mut settings.is_recording,
                    is_beside_back: true,
                },
            },
            Self::Brightness => SettingSpec {
                page: Page::Light,
                icon: Icon::Sun,
                widget: SettingWidget::Stepper {
                    title: "Brightness",
                    less: "dimmer",
                    more: "brighter",
                    value: |settings, _| format!("{:.0}%", 100.0 * settings.brightness()),
                    step: |settings, step, _| settings.brighten(step),
                },
            },
            Self::Warmth => SettingSpec {
                page: Page::Light,
                icon: Icon::Paint,
                widget: SettingWidget::Stepper {
                    title: "Warmth",
                    less: "cooler",
                    more: "warmer",
                    value: |settings, _| format!("{:+.0}", settings.warmth()),
                    step: |settings, step, _| settings.warm(step),
                },
            },
            Self::Listen => SettingSpec {
                page: Page::Words,
                icon: Icon::Microphone,
                widget: SettingWidget::Switch {
                    name: "listen",
                    caption: |settings| {
                        if settings.is_listening {
                            "Turn listening off"
                        } else {
                            "Turn listening on"
                        }
                    },
                    field: |settings| &mut settings.is_listening,
                    is_beside_back: false,
                },
            },
            Self::Depth => SettingSpec {
                page: Page::Light,
                icon: Icon::Scan,
                widget: SettingWidget::Switch {
                    name: "depth",
                    caption: |settings| {
                        if settings.depth_is_off {
                            "Turn live depth on"
                        } else {
                            "Turn live depth off"
                        }
                    },
                    field: |settings| &mut settings.depth_is_off,
                    is_beside_back: false,
                },
            },
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct SettingButton {
    pub setting: Setting,
    /// -1 or 1 for a stepper's buttons, and 0 for a switch.
    pub step: i8,
}

impl SettingButton {
    pub fn icon(self) -> Icon {
        match self.step {
            ..0 => Icon::Minus,
            0 => self.setting.spec().icon,
            1.. => Icon::Plus,
        }
    }

    pub fn press(self, settings: &mut Settings, tuning: &Tuning) {
        match self.setting.spec().widget {
            SettingWidget::Stepper { step, .. } => step(settings, self.step, tuning),
            SettingWidget::Switch { field, .. } => *field(settings) ^= true,
        }
    }
}

impl TryFrom<String> for SettingButton {
    type Error = &'static str;

    fn try_from(wanted: String) -> Result<Self, Self::Error> {
        let found = Setting::VARIANTS.iter().find_map(|&setting| {
            let step = match setting.spec().widget {
                SettingWidget::Stepper { less, .. } if less == wanted => -1,
                SettingWidget::Stepper { more, .. } if more == wanted => 1,
                SettingWidget::Switch { name, .. } if name == wanted => 0,
                _ => return None,
            };
            Some(Self { setting, step })
        });
        found.ok_or("no setting has such a button")
    }
}
