//! The part of OpenAI's whisper-tiny that the game uses: its encoder's first layers, in 8 bits.
//!
//! The cut is a safetensors file, followed by its CRC-32. `android/speech_model` builds this file
//! too, so it uses nothing else of the crate.

use safetensors::{Dtype, SafeTensors, tensor::TensorView};

/// The width of the encoder.
pub const WIDTH: usize = 384;
/// How many of its four layers are kept. The fourth tells words apart less well in noise.
pub const LAYERS: usize = 3;
/// How many of its positions are kept, which is 1.5 s.
pub const POSITIONS: usize = 75;
pub const POSITIONS_NAME: &str = "embed_positions.weight";

/// Cuts the publisher's `model.safetensors`. Each row of a matrix gets a scale of its own.
pub fn cut(whole: &[u8]) -> Result<Vec<u8>, String> {
    let whole = SafeTensors::deserialize(whole).map_err(|error| error.to_string())?;
    let mut kept: Vec<(String, Dtype, Vec<usize>, Vec<u8>)> = Vec::new();
    for (name, tensor) in whole.iter() {
        let Some(name) = name.strip_prefix("model.encoder.").filter(|name| is_kept(name)) else {
            continue;
        };
        let (rows, bytes) = (tensor.shape()[0], tensor.data());
        if name == POSITIONS_NAME {
            let first = bytes[..POSITIONS * WIDTH * size_of::<f32>()].into();
            kept.push((name.into(), Dtype::F32, vec![POSITIONS, WIDTH], first));
        } else if tensor.shape().len() == 1 {
            kept.push((name.into(), Dtype::F32, vec![rows], bytes.into()));
        } else {
            let (numbers, mut scales, mut levels) = (floats(bytes), Vec::new(), Vec::new());
            for row in numbers.chunks(numbers.len() / rows) {
                let scale =
                    row.iter().fold(f32::MIN_POSITIVE, |most, weight| weight.abs().max(most))
                        / 127.0;
                scales.extend(scale.to_le_bytes());
                levels.extend(
                    row.iter().map(|weight| ((weight / scale).round() as i8).cast_unsigned()),
                );
            }
            kept.push((name.into(), Dtype::I8, vec![rows, numbers.len() / rows], levels));
            kept.push((format!("{name}.scale"), Dtype::F32, vec![rows], scales));
        }
    }
    let views = kept.iter().map(|(name, kind, shape, bytes)| {
        (name, TensorView::new(*kind, shape.clone(), bytes).expect("the shape is the bytes' own"))
    });
    let mut file = safetensors::serialize(views, None).map_err(|error| error.to_string())?;
    file.extend(crc32fast::hash(&file).to_le_bytes());
    Ok(file)
}

fn is_kept(name: &str) -> bool {
    let is_in_a_layer = (0..LAYERS).any(|layer| name.starts_with(&format!("layers.{layer}.")));
    is_in_a_layer || name.starts_with("conv") || name == POSITIONS_NAME
}

pub struct CutWeights<'a>(SafeTensors<'a>);

impl<'a> CutWeights<'a> {
    pub fn open(file: &'a [u8]) -> Result<Self, String> {
        let checked = file
            .split_last_chunk()
            .filter(|(body, sum)| crc32fast::hash(body).to_le_bytes() == **sum);
        let (body, _) = checked.ok_or("it does not match its checksum")?;
        SafeTensors::deserialize(body).map(Self).map_err(|error| error.to_string())
    }

    /// A tensor's numbers, row by row. There must be this many.
    pub fn numbers(&self, name: &str, count: usize) -> Result<Vec<f32>, String> {
        let tensor = self.0.tensor(name).map_err(|error| error.to_string())?;
        let numbers = match (tensor.dtype(), tensor.shape()) {
            (Dtype::I8, &[rows, columns @ 1..=usize::MAX]) => {
                let scales = self.numbers(&format!("{name}.scale"), rows)?;
                let rows = tensor.data().chunks(columns).zip(scales);
                rows.flat_map(|(row, scale)| {
                    row.iter().map(move |level| f32::from(level.cast_signed()) * scale)
                })
                .collect()
            }
            _ => floats(tensor.data()),
        };
        (numbers.len() == count).then_some(numbers).ok_or(format!("`{name}` has the wrong size"))
    }
}

fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
}
