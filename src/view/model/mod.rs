//! Reads the glTF files of all that is drawn. It needs no renderer and no asset server, so a
//! replay can animate the skeleton without a GPU.

mod clips;
mod keyframes;
mod rig;
mod skeleton;
mod surface;

use std::{path::Path, sync::Arc};

use bevy::prelude::*;
pub use clips::{Carriage, Clip, ClipSpec, Thumps};
use gltf::{Document, Gltf, buffer::Buffer};
pub use keyframes::Clips;
pub use rig::{Leg, Rig};
pub use skeleton::{JointIndex, MOST_JOINTS, Pose, Skeleton};
pub use surface::{MaterialData, Surface};

use crate::{
    base::files::{self, FileError},
    game::item_kinds::ItemKind,
};

#[derive(Resource, Clone, Deref)]
pub struct DragonModel(Arc<DragonParts>);

pub struct DragonParts {
    pub skeleton: Arc<Skeleton>,
    pub rig: Rig,
    pub clips: Clips,
    /// One for each draw.
    pub surfaces: Vec<Surface>,
    /// The names of its colour variants.
    pub coats: Vec<String>,
}

impl Default for DragonModel {
    fn default() -> Self {
        Self::parse(include_bytes!("../../../assets/dragon.glb"))
            .unwrap_or_else(|cause| panic!("assets/dragon.glb: {cause}"))
    }
}

impl DragonModel {
    pub fn load(path: &Path) -> Result<Self, FileError> {
        files::read_bytes(path, files::FileKind::Model)
            .and_then(|bytes| Self::parse(&bytes))
            .map_err(|cause| FileError::new(path, cause))
    }

    pub(super) fn parse(bytes: &[u8]) -> Result<Self, String> {
        let file = Glb::parse(bytes)?;
        let skeleton = Arc::new(Skeleton::read(&file)?);
        let surfaces = surface::read_all(&file)?;
        if surfaces.is_empty() || !surfaces.iter().all(|surface| surface.fits(&skeleton)) {
            return Err("every mesh must be skinned to the skeleton".into());
        }
        let mut coats: Vec<String> =
            file.variants().into_iter().flatten().map(|coat| coat.name().into()).collect();
        if coats.is_empty() {
            coats.push("plain".into());
        }
        let (rig, clips) = (Rig::find(&skeleton)?, Clips::read(&file, &skeleton)?);
        Ok(Self(Arc::new(DragonParts { skeleton, rig, clips, surfaces, coats })))
    }
}

/// An item's shapes, from whole to nearly eaten.
pub fn item_surfaces(kind: ItemKind) -> Vec<Surface> {
    built_in_surfaces(kind.name(), kind.spec().model)
}

/// The nest, the lid, and then the egg at each stage of cracking.
pub fn egg_surfaces() -> Vec<Surface> {
    built_in_surfaces("egg", include_bytes!("../../../assets/egg.glb"))
}

/// The chest, the parcel, the hats, the keepsakes and the hoard. All have the same material.
pub fn belonging_surfaces() -> Vec<Surface> {
    built_in_surfaces("belongings", include_bytes!("../../../assets/belongings.glb"))
}

/// The shapes of the finds, which the game paints.
pub fn find_surfaces() -> Vec<Surface> {
    built_in_surfaces("finds", include_bytes!("../../../assets/finds.glb"))
}

fn built_in_surfaces(name: &str, bytes: &[u8]) -> Vec<Surface> {
    Glb::parse(bytes)
        .and_then(|file| surface::read_all(&file))
        .unwrap_or_else(|cause| panic!("the model of the {name}: {cause}"))
}

/// A right hand's mesh, and where its joints are as it is bound. Its first UV is its opacity.
pub fn hand_model() -> (Mesh, Vec<Vec3>) {
    let read = || {
        let file = Glb::parse(include_bytes!("../../../assets/hand.glb"))?;
        let binds = Skeleton::read(&file)?.inverse_binds;
        let surface = surface::read_all(&file)?.pop().ok_or("it has no mesh")?;
        Ok((surface.mesh, binds.iter().map(|bind| -bind.w_axis.xyz()).collect()))
    };
    read().unwrap_or_else(|cause: String| panic!("assets/hand.glb: {cause}"))
}

#[derive(Deref)]
struct Glb(Gltf);

impl Glb {
    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let invalid = |error| format!("not valid glTF: {error}");
        let Gltf { document, blob } =
            Gltf::from_slice_without_validation(bytes).map_err(invalid)?;
        // Blender marks this extension as required, which the crate rejects despite supporting it.
        let mut json = document.into_json();
        json.extensions_required.retain(|name| name != "KHR_materials_variants");
        let file = Gltf { document: Document::from_json(json).map_err(invalid)?, blob };
        let length = file.blob.as_ref().ok_or("not a binary glTF (.glb) file")?.len();
        if file.buffers().len() != 1 || file.views().any(|at| at.offset() + at.length() > length) {
            return Err("all of its data must be inside the .glb".into());
        }
        Ok(Self(file))
    }

    /// For the crate's readers.
    fn data<'a>(&'a self) -> impl Clone + Fn(Buffer) -> Option<&'a [u8]> {
        |_| self.blob.as_deref()
    }
}
