//! What a dragon knows in one step.

use std::cell::Cell;

use bevy::prelude::*;

use super::{
    agenda::Agenda, calling::PlayerCall, peer::Peer, player_view::PlayerView, scan::PickupScan,
    urges::Urges,
};
use crate::{
    base::tuning::Tuning,
    game::{
        bubbles::Bubble,
        events::Agent,
        handiwork::Handiwork,
        hearing::Hearing,
        household::{Den, Dragon, DragonId, Find, FindSet, Life},
        item_kinds::{Edible, Game, ItemId},
        items::Chest,
        passer_by::Walker,
        pet::{body::Body, identity::Pet, motion::Navigator, search_inputs::SearchInputs},
    },
    input::{Offer, Tracking},
    world::{
        baked_home::{BakedHome, Spots},
        physique::Physique,
    },
};

/// Dragons within this distance of a place can spoil a search round it.
const IN_THE_WAY_M: f32 = 1.0;
/// An idle dragon stops and waits for a visitor that is this near.
const HEARING_M: f32 = 1.1;

pub struct Senses<'a> {
    pub pet: &'a Pet,
    pub body: &'a Body,
    pub dragon: &'a Dragon,
    pub life: &'a Life,
    /// Whether the first steps of a new game are over, so that gifts may come.
    pub is_settled_in: bool,
    /// Whether the player has yet to learn petting, and it is this dragon's turn to teach that.
    pub teaches_petting: bool,
    /// Whether it has a name, and the player has yet to take a toy.
    pub teaches_fetch: bool,
    /// The player has petted the dragon, and has yet to feed it.
    pub teaches_feeding: bool,
    /// What it is to bring home next, if that is due.
    pub find_due: Option<Find>,
    /// The set that it has completed, and has yet to show off.
    pub new_set: Option<FindSet>,
    pub den: Den,
    /// The local time of day, from 0 to 24.
    pub hour: Option<f32>,
    /// Goes up by one on each local date.
    pub day_number: usize,
    /// Its handiwork, and where that lies.
    pub handiwork: Option<(Handiwork, Vec3)>,
    pub passer_by: Option<Walker>,
    pub bubbles: &'a [Bubble],
    pub chest: Chest,
    pub urges: &'a Urges,
    pub agenda: &'a Agenda,
    pub scan: &'a PickupScan,
    pub navigator: &'a Navigator,
    /// What the player is asking of this dragon.
    pub call: PlayerCall,
    pub hearing: &'a Hearing,
    pub player: &'a Tracking,
    pub player_view: &'a PlayerView,
    pub baked_home: &'a BakedHome,
    pub tuning: &'a Tuning,
    /// Every dragon, this one included.
    pub all_peers: &'a [Peer],
    /// Every item, by its index.
    pub items: &'a [SeenItem],
    /// Whether any dragon has made an expensive search in this step.
    pub has_searched: &'a Cell<bool>,
}

#[derive(Debug, Clone, Copy)]
pub struct SeenItem {
    pub id: ItemId,
    pub position: Vec3,
    pub velocity: Vec3,
    pub spin: f32,
    pub edible: Option<Edible>,
    pub whereabouts: Whereabouts,
}

impl SeenItem {
    pub fn speed(&self) -> f32 {
        self.velocity.length()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Whereabouts {
    Loose,
    InChest,
    InHand,
    InMouth,
    /// In another dragon's mouth.
    WithRival,
    /// The item has left the room, and is about to come back by itself.
    Lost,
}

impl Senses<'_> {
    pub fn item(&self, item: ItemId) -> SeenItem {
        self.items[item.index]
    }

    pub fn find_item(&self, suits: impl Fn(&SeenItem) -> bool) -> Option<SeenItem> {
        self.items.iter().copied().find(suits)
    }

    pub fn nest(&self) -> Option<SeenItem> {
        self.find_item(|item| {
            item.id.kind.spec().is_nest() && item.whereabouts == Whereabouts::Loose
        })
    }

    /// The most urgent item on its agenda.
    pub fn errand(&self) -> Option<SeenItem> {
        self.agenda.current().map(|item| self.item(item))
    }

    /// This game's toy, from when the player takes it until the game begins. Every dragon that is
    /// free sees it in the same step, so they all join in.
    pub fn toy_taken_for(&self, game: Game) -> Option<ItemId> {
        self.call.toy.filter(|toy| toy.kind.spec().game == Some(game))
    }

    /// The palm that holds this item out to the dragon.
    pub fn offer_of(&self, item: ItemId) -> Option<Offer> {
        self.call.food.filter(|(offered, _)| *offered == item).map(|(_, offer)| offer)
    }

    /// The other dragons.
    pub fn peers(&self) -> impl Iterator<Item = &Peer> {
        self.all_peers.iter().filter(|peer| peer.id != self.pet.id)
    }

    pub fn was_asleep(&self) -> bool {
        self.all_peers.iter().any(|it| it.id == self.pet.id && it.status.is_asleep)
    }

    pub fn peer(&self, id: DragonId) -> Option<&Peer> {
        self.peers().find(|peer| peer.id == id)
    }

    /// Whether a visitor is so near that this dragon should stop and wait.
    pub fn is_awaited(&self) -> bool {
        self.body.is_on_floor()
            && self.peers().any(|peer| {
                peer.meets() == Some(Agent::Pet(self.pet.id))
                    && peer.body.xz().distance(self.body.xz()) < HEARING_M
            })
    }

    /// Whether a friend is making its entrance or has come to see the player, which no show should upstage.
    pub fn is_a_friends_turn(&self) -> bool {
        self.peers().any(|peer| peer.social.is_arriving || peer.meets() == Some(Agent::Player))
    }

    /// The size to measure the gap to another dragon by.
    pub fn mean_physique_with(&self, peer: &Peer) -> Physique {
        self.body.physique.mean_with(peer.body.physique)
    }

    /// Claims this step's one expensive search, which all the dragons share. Returns false if it has
    /// been claimed already, so call this last in a condition.
    pub fn try_claim_search(&self) -> bool {
        !self.has_searched.replace(true)
    }

    /// What decides where the dragon can be near `point`: the player, and the dragons round it.
    pub fn search_inputs_at(&self, point: Vec3) -> SearchInputs {
        let peers = self
            .peers()
            .map(|peer| peer.body.base())
            .filter(|peer| peer.distance(point) < IN_THE_WAY_M);
        SearchInputs::of([point, self.player.head.translation.with_y(0.0)].into_iter().chain(peers))
    }

    /// Whether the dragon would be well in the player's view at `feet`, were no furniture there.
    pub fn is_in_field_of_view(&self, feet: Vec3) -> bool {
        self.player_view.is_well_in_view(self.player, feet + self.body.physique.middle())
    }

    /// Whether no furniture would hide the dragon at `feet` from the player.
    pub fn has_line_of_sight(&self, feet: Vec3) -> bool {
        self.is_in_plain_sight(feet + self.body.physique.middle())
    }

    /// Whether neither the furniture nor the chest is between the player and a point.
    pub fn is_in_plain_sight(&self, point: Vec3) -> bool {
        let eyes = self.player.head.translation;
        self.baked_home.solid.is_clear(eyes, point) && !self.chest.hides(eyes, point)
    }

    /// The spots of the room that the player is in.
    pub fn spots_by_player(&self) -> &Spots {
        self.baked_home.spots_near(self.player.head.translation)
    }

    pub fn is_in_players_room(&self) -> bool {
        let home = &self.baked_home.home;
        home.room_index(self.body.middle()) == home.room_index(self.player.head.translation)
    }

    /// Whether the dragon is in the player's room, or can be seen from there through a doorway.
    pub fn is_with_player(&self) -> bool {
        self.is_in_players_room()
            || self.baked_home.solid.is_clear(self.player.head.translation, self.body.middle())
    }
}
