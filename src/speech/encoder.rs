//! Whisper's encoder: two convolutions and then transformer layers. It describes each 20 ms of a
//! word in a way that depends more on what was said than on the room or the microphone.

use std::ops::Range;

use ndarray::{Array1, Array2, s};

use super::{
    encoding::Encoding,
    spectrum::BANDS,
    template::Template,
    utterance::{Utterance, VIEWS},
    weights::{CutWeights, LAYERS, POSITIONS, POSITIONS_NAME, WIDTH},
};

/// The width of each head of attention.
const HEAD_WIDTH: usize = 64;
/// The width inside each layer's feed-forward part.
const HIDDEN_WIDTH: usize = 4 * WIDTH;
/// The frames that each convolution takes.
const KERNEL: usize = 3;
/// A word is padded with this, which is silence on the spectrogram's scale.
const SILENCE: f32 = -0.75;
/// This many of the output's rows at each end are of the utterance's margins, and are left out.
const MARGIN_ROWS: usize = 4;

pub struct Encoder {
    convolutions: [Linear; 2],
    positions: Array2<f32>,
    layers: Vec<EncoderLayer>,
}

struct EncoderLayer {
    attention_norm: LayerNorm,
    query: Linear,
    key: Linear,
    value: Linear,
    output: Linear,
    feed_norm: LayerNorm,
    widen: Linear,
    narrow: Linear,
}

struct Linear {
    /// A row for each output.
    weights: Array2<f32>,
    bias: Array1<f32>,
}

struct LayerNorm {
    scale: Array1<f32>,
    bias: Array1<f32>,
}

impl Encoder {
    pub fn from_cut(file: &[u8]) -> Result<Self, String> {
        let cut = CutWeights::open(file)?;
        let vector = |name: String, length| cut.numbers(&name, length).map(Array1::from);
        let matrix = |name: &str, rows: usize, columns: usize| {
            let numbers = cut.numbers(name, rows * columns)?;
            Array2::from_shape_vec((rows, columns), numbers).map_err(|error| error.to_string())
        };
        let linear = |name: String, inputs, outputs| -> Result<Linear, String> {
            let has_bias = !name.ends_with("k_proj");
            let bias = if has_bias {
                vector(format!("{name}.bias"), outputs)?
            } else {
                Array1::zeros(outputs)
            };
            Ok(Linear { weights: matrix(&format!("{name}.weight"), outputs, inputs)?, bias })
        };
        let norm = |name: String| -> Result<LayerNorm, String> {
            let [scale, bias] =
                ["weight", "bias"].map(|part| vector(format!("{name}.{part}"), WIDTH));
            Ok(LayerNorm { scale: scale?, bias: bias? })
        };
        let layer = |number| -> Result<EncoderLayer, String> {
            let name = |part: &str| format!("layers.{number}.{part}");
            Ok(EncoderLayer {
                attention_norm: norm(name("self_attn_layer_norm"))?,
                query: linear(name("self_attn.q_proj"), WIDTH, WIDTH)?,
                key: linear(name("self_attn.k_proj"), WIDTH, WIDTH)?,
                value: linear(name("self_attn.v_proj"), WIDTH, WIDTH)?,
                output: linear(name("self_attn.out_proj"), WIDTH, WIDTH)?,
                feed_norm: norm(name("final_layer_norm"))?,
                widen: linear(name("fc1"), WIDTH, HIDDEN_WIDTH)?,
                narrow: linear(name("fc2"), HIDDEN_WIDTH, WIDTH)?,
            })
        };
        Ok(Self {
            convolutions: [
                linear("conv1".into(), KERNEL * BANDS, WIDTH)?,
                linear("conv2".into(), KERNEL * WIDTH, WIDTH)?,
            ],
            positions: matrix(POSITIONS_NAME, POSITIONS, WIDTH)?,
            layers: (0..LAYERS).map(layer).collect::<Result<_, _>>()?,
        })
    }

    pub fn encode(&self, utterance: &Utterance) -> Template {
        Template(VIEWS.each_ref().map(|view| self.describe(&utterance.log_mel(view))))
    }

    fn describe(&self, word: &Array2<f32>) -> Encoding {
        // A shorter padding is quicker, but words are then told apart less well.
        let mut padded = Array2::from_elem((2 * POSITIONS, BANDS), SILENCE);
        padded.slice_mut(s![..word.nrows(), ..]).assign(word);
        let [first, second] = &self.convolutions;
        let rows = second.convolve(&first.convolve(&padded, 1), 2) + &self.positions;
        let (last, others) = self.layers.split_last().expect("there are layers");
        let rows = others.iter().fold(rows, |rows, layer| layer.apply(&rows, 0..POSITIONS));
        Encoding::new(last.apply(&rows, MARGIN_ROWS..word.nrows().div_ceil(2) - MARGIN_ROWS))
    }
}

impl EncoderLayer {
    /// Gives only the rows that are `wanted`, though those attend to all.
    fn apply(&self, rows: &Array2<f32>, wanted: Range<usize>) -> Array2<f32> {
        let wanted = s![wanted, ..];
        let normed = self.attention_norm.apply(rows);
        let rows = self.attend(&normed.slice(wanted).to_owned(), &normed) + rows.slice(wanted);
        let hidden = self.widen.apply(&self.feed_norm.apply(&rows)).mapv_into(gelu);
        rows + self.narrow.apply(&hidden)
    }

    fn attend(&self, rows: &Array2<f32>, all: &Array2<f32>) -> Array2<f32> {
        let (queries, keys, values) =
            (self.query.apply(rows), self.key.apply(all), self.value.apply(all));
        let mut heads = Array2::zeros(rows.dim());
        for first in (0..WIDTH).step_by(HEAD_WIDTH) {
            let head = s![.., first..first + HEAD_WIDTH];
            let mut scores =
                queries.slice(head).dot(&keys.slice(head).t()) / (HEAD_WIDTH as f32).sqrt();
            for mut row in scores.rows_mut() {
                let highest = row.fold(f32::MIN, |a, &b| a.max(b));
                row.mapv_inplace(|score| (score - highest).exp());
                row /= row.sum();
            }
            heads.slice_mut(head).assign(&scores.dot(&values.slice(head)));
        }
        self.output.apply(&heads)
    }
}

impl Linear {
    fn apply(&self, rows: &Array2<f32>) -> Array2<f32> {
        rows.dot(&self.weights.t()) + &self.bias
    }

    /// Lays each row's neighbours beside it, so that the convolution is one product of matrices.
    fn convolve(&self, rows: &Array2<f32>, stride: usize) -> Array2<f32> {
        let mut windows = Array2::zeros((rows.nrows() / stride, KERNEL * rows.ncols()));
        for (index, mut window) in windows.rows_mut().into_iter().enumerate() {
            for tap in 0..KERNEL {
                let source =
                    (index * stride + tap).checked_sub(1).filter(|&row| row < rows.nrows());
                if let Some(source) = source {
                    window.slice_mut(s![tap..;KERNEL]).assign(&rows.row(source));
                }
            }
        }
        self.apply(&windows).mapv_into(gelu)
    }
}

impl LayerNorm {
    fn apply(&self, rows: &Array2<f32>) -> Array2<f32> {
        let mut rows = rows.clone();
        for mut row in rows.rows_mut() {
            row -= row.sum() / WIDTH as f32;
            row /= (row.dot(&row) / WIDTH as f32 + 1e-5).sqrt();
        }
        rows * &self.scale + &self.bias
    }
}

/// The usual approximation by tanh, written with one exponential.
fn gelu(x: f32) -> f32 {
    x / (1.0 + (-x * (1.595_769 + 0.071_354_8 * x * x)).exp())
}
