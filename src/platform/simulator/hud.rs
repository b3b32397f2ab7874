//! The list of keys, and a line that says what the dragon is doing and what to try.

use bevy::prelude::*;

use super::{aim::Aim, hand::MouseHand, tuning_watch::TuningWatch};
use crate::{
    base::tuning::Tuning,
    game::{
        events::Agent,
        household::Household,
        pet::{Behaviour, Expression, Intent, Pet, Thought},
    },
    input::{PlayerCommand, SourceCommands},
    world::playground::Playground,
};

/// The list of controls in the window's corner, which H shows and hides.
const KEYS: &str = "\
Left button  grab (click to hold)
  + flick    throw
Space        charge a throw
Rub dragon   pet (click: carry)
Hold C       call, or hand-feed
1 2 3        sit, spin, fire
4 5          wave, clap
M            wrist menu
W A S D      walk
Q E          down, up
Right drag   look (or arrows)
Wheel        reach (or R F)
Tab          swap hands
- =          volume
O            overlay
P            headset view
H            hide keys";

pub fn plugin(app: &mut App) {
    app.init_resource::<VolumeShown>()
        .add_systems(Startup, spawn_hud)
        .add_systems(Update, (toggle_keys, (set_volume, update_caption).chain()));
}

/// Seconds for which the caption still gives the volume.
#[derive(Resource, Default)]
struct VolumeShown(f32);

#[derive(Component)]
struct KeyList;

#[derive(Component)]
struct Caption;

/// White text on a dark plate, placed by `node`. It scales with the window.
pub fn plate(text: &str, node: Node) -> impl Bundle + use<> {
    (
        Text::new(text),
        TextFont { font_size: FontSize::VMin(2.2), ..default() },
        BackgroundColor(Color::srgba(0.06, 0.05, 0.08, 0.78)),
        Node {
            position_type: PositionType::Absolute,
            padding: UiRect::axes(vmin(1.2), vmin(0.7)),
            border_radius: BorderRadius::all(px(5)),
            ..node
        },
    )
}

fn spawn_hud(mut commands: Commands) {
    commands.spawn((KeyList, plate(KEYS, Node { left: px(8), bottom: px(8), ..default() })));
    commands.spawn((
        Caption,
        plate("", Node { left: px(8), top: px(8), max_width: vw(70), ..default() }),
    ));
}

fn toggle_keys(keys: Res<ButtonInput<KeyCode>>, mut list: Single<&mut Text, With<KeyList>>) {
    if keys.just_pressed(KeyCode::KeyH) {
        list.0 = if list.0 == KEYS { "H  show keys" } else { KEYS }.into();
    }
}

fn set_volume(
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
    mut commands: ResMut<SourceCommands>,
    mut shown: ResMut<VolumeShown>,
) {
    shown.0 -= time.delta_secs();
    for (key, percent) in [(KeyCode::Minus, -10.0), (KeyCode::Equal, 10.0)] {
        if keys.just_pressed(key) {
            commands.push(PlayerCommand::ChangeVolume { percent });
            shown.0 = 2.0;
        }
    }
}

fn update_caption(
    (household, tuning, volume_shown): (Res<Household>, Res<Tuning>, Res<VolumeShown>),
    playground: Option<Res<Playground>>,
    watch: Option<Res<TuningWatch>>,
    (aim, hand): (Res<Aim>, Res<MouseHand>),
    pets: Query<(&Pet, &Behaviour, &Intent)>,
    mut caption: Single<&mut Text, With<Caption>>,
) {
    let doings =
        pets.iter().sort_by_key::<&Pet, _>(|pet| pet.index).map(|(pet, behaviour, intent)| {
            format!("{} {}. ", household.dragons[pet.id].label(), activity(behaviour, intent))
        });
    let mut text = match playground {
        None => "Reading the room...".into(),
        Some(_) => doings.collect::<String>() + &hint(*aim, &hand),
    };
    if let Some(notice) = watch.as_ref().and_then(|watch| watch.notice()) {
        text = format!("{text}\n{notice}");
    }
    if volume_shown.0 > 0.0 {
        text = format!("{text}\nVolume {:.0}%", household.settings.volume_percent(&tuning));
    }
    caption.set_if_neq(Text(text.trim_end().into()));
}

fn activity(behaviour: &Behaviour, intent: &Intent) -> String {
    let item = behaviour.item().map_or("", |item| item.kind.name());
    match (behaviour, intent.expression) {
        (_, Expression::Dejected) => "gave up".into(),
        (_, Expression::Straining) => format!("can't reach the {item}"),
        (_, Expression::Asleep) => "is asleep".into(),
        (_, Expression::Puzzled) => "doesn't know that one yet".into(),
        _ if intent.thought == Some(Thought::Food) => "is hungry".into(),
        _ if intent.thought == Some(Thought::Sleep) => "is sleepy".into(),
        (Behaviour::AgentInteract(meeting), _) if meeting.with() == Agent::Player => {
            "has come to see you".into()
        }
        (Behaviour::AgentInteract(_), _) => "is with a friend".into(),
        (Behaviour::Carried(_), _) => "is in your hand".into(),
        (Behaviour::Performing(_), _) => "tries a trick".into(),
        (_, Expression::Roaring) => "is impatient".into(),
        (Behaviour::Idle(_), Expression::Eager) => "is happy".into(),
        (Behaviour::Idle(_), _) => format!("is {}", behaviour.status().activity.replace('_', " ")),
        (Behaviour::ReadyToPlay(_), _) => format!("wants the {item}"),
        (Behaviour::GoPickup(_), _) => format!("is after the {item}"),
        (Behaviour::ReturnPickup(_), _) => format!("is bringing the {item}"),
        (Behaviour::Eating(_), _) => "is eating".into(),
        (Behaviour::OnPatting(_), _) => "loves that".into(),
    }
}

fn hint(aim: Aim, hand: &MouseHand) -> String {
    match aim {
        _ if hand.is_full() => "Flick or hold Space to throw; click to drop.".into(),
        Aim::Item(item) => format!("Click to take the {}.", item.kind.name()),
        Aim::Pet { .. } => "Move to and fro to pet; click to pick up.".into(),
        Aim::Menu(_) => "Click a button.".into(),
        Aim::Air => String::new(),
    }
}
