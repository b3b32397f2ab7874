//! What the searches on foot and in the air share.

use pathfinding::directed::bfs::bfs_reach;

/// The `pathfinding` crate needs costs with a total order.
pub fn millimetres(metres: f32) -> u32 {
    (metres * 1000.0) as u32
}

/// The connected parts of a graph. The `pathfinding` crate gives them in no fixed order.
pub fn components<Next: IntoIterator<Item = usize>>(
    count: usize,
    neighbours: impl Fn(usize) -> Next,
) -> Vec<Vec<usize>> {
    let (mut seen, mut found) = (vec![false; count], Vec::new());
    for seed in 0..count {
        if !seen[seed] {
            let members: Vec<usize> = bfs_reach(seed, |&node| neighbours(node)).collect();
            members.iter().for_each(|&member| seen[member] = true);
            found.push(members);
        }
    }
    found
}
