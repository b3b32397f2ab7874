//! One view of a spoken word as the encoder describes it, and how alike two are by dynamic time warping.

use ndarray::{Array2, ArrayView2, s};

use super::weights::{POSITIONS, WIDTH};

/// A row of unit length for each 20 ms.
#[derive(Clone)]
pub(super) struct Encoding(Array2<f32>);

impl Encoding {
    pub(super) fn new(mut rows: Array2<f32>) -> Self {
        for mut row in rows.rows_mut() {
            row -= row.sum() / WIDTH as f32;
            row /= row.dot(&row).sqrt().max(f32::MIN_POSITIVE);
        }
        Self(rows)
    }

    /// A signed byte for each number. A row's length is not kept, so each uses the whole range.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let rows = self.0.rows().into_iter().flat_map(|row| {
            let scale = 127.0 / row.fold(f32::MIN_POSITIVE, |most, number| number.abs().max(most));
            row.into_iter().map(move |number| ((number * scale).round() as i8).cast_unsigned())
        });
        rows.collect()
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let rows = Some(bytes.len() / WIDTH).filter(|rows| (1..=POSITIONS).contains(rows))?;
        let numbers = bytes.iter().map(|byte| f32::from(byte.cast_signed())).collect();
        Array2::from_shape_vec((rows, WIDTH), numbers).ok().map(Self::new)
    }

    /// Two words in one voice and one room have much in common, and noise makes any two less alike.
    /// That is as true with one of them backwards, so the cost of that match discounts both effects.
    pub(super) fn distance(&self, other: &Self) -> f32 {
        let costs = self.costs(other);
        let [forwards, backwards] = [costs.view(), costs.slice(s![.., ..;-1])].map(|costs| {
            warp(costs).last().copied().unwrap_or(f32::MAX) / (costs.nrows() + costs.ncols()) as f32
        });
        forwards / backwards.max(1e-6).sqrt()
    }

    /// Lines the takes up with the most typical of them, and gives their mean.
    pub(super) fn mean_of(takes: &[&Self]) -> Self {
        let spread = |take: &Self| takes.iter().map(|other| take.distance(other)).sum::<f32>();
        let typical =
            takes.iter().min_by(|a, b| spread(a).total_cmp(&spread(b))).expect("there are takes");
        let mut sum = Array2::zeros(typical.0.dim());
        for take in takes {
            let path = typical.path_to(take);
            for run in path.chunk_by(|a, b| a.0 == b.0) {
                for &(own, other) in run {
                    sum.row_mut(own).scaled_add(1.0 / run.len() as f32, &take.0.row(other));
                }
            }
        }
        Self::new(sum)
    }

    fn costs(&self, other: &Self) -> Array2<f32> {
        self.0.dot(&other.0.t()).mapv_into(|cosine| 1.0 - cosine)
    }

    /// The pairs of rows that the cheapest warp matches, from the last back.
    fn path_to(&self, other: &Self) -> Vec<(usize, usize)> {
        let costs = self.costs(other);
        let (totals, end) = (warp(costs.view()), (costs.nrows() - 1, costs.ncols() - 1));
        std::iter::successors(Some(end), |&at| Some(cheapest_step(&totals, at, costs[at])?.0))
            .collect()
    }
}

/// The least total cost of a path from the first pair of rows to each pair.
fn warp(costs: ArrayView2<f32>) -> Array2<f32> {
    let mut totals = Array2::zeros(costs.dim());
    for (at, &cost) in costs.indexed_iter() {
        totals[at] = cheapest_step(&totals, at, cost).map_or(2.0 * cost, |(_, total)| total);
    }
    totals
}

/// Where the cheapest path to a pair comes from, and its total. A step in both words costs double,
/// so that no path is cheap for being short.
fn cheapest_step(
    totals: &Array2<f32>,
    (row, column): (usize, usize),
    cost: f32,
) -> Option<((usize, usize), f32)> {
    let steps = [(1, 1), (1, 0), (0, 1)].into_iter().filter_map(|(up, left)| {
        let from = (row.checked_sub(up)?, column.checked_sub(left)?);
        Some((from, totals[from] + cost * (up + left) as f32))
    });
    steps.min_by(|a, b| a.1.total_cmp(&b.1))
}
