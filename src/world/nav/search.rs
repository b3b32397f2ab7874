//! Routes over the navmesh: A* from portal to portal, and then the funnel algorithm.

use bevy::prelude::*;
use pathfinding::directed::astar::astar;

use super::{Hop, NavMesh, NavPoint, Route, graph::millimetres};
use crate::base::geometry::{Disc, closest_on_segment};

/// How many times more expensive it is to cross a disc that a route should avoid.
const SHUNNED_COST: f32 = 30.0;
/// What taking off and landing cost, as a distance on foot.
const HOP_COST_M: f32 = 1.0;
/// A search visits no more portals than this. A whole real room has under a thousand.
const LONGEST_SEARCH: usize = 3000;

/// A polygon, and the index of one of its links or hops.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node {
    Start,
    Link(usize, usize),
    Hop(usize, usize),
    Goal,
}

struct RouteSearch<'a> {
    mesh: &'a NavMesh,
    from: NavPoint,
    to: NavPoint,
    /// Ways that are surely longer than this are not explored.
    longest: f32,
    shun: Option<Disc>,
    may_hop: &'a dyn Fn(&Hop) -> bool,
}

impl NavMesh {
    /// The shortest route on foot, or with `shun` one that keeps off that disc if it can.
    pub fn route(&self, from: NavPoint, to: NavPoint, shun: Option<Disc>) -> Option<Route> {
        let longest = f32::MAX;
        self.route_by(RouteSearch { mesh: self, from, to, longest, shun, may_hop: &|_| false })
    }

    /// Whether there is a route on foot that is shorter than `longest`. It is quick to fail.
    pub fn has_route_within(&self, from: NavPoint, to: NavPoint, longest: f32) -> bool {
        let search = RouteSearch { mesh: self, from, to, longest, shun: None, may_hop: &|_| false };
        self.route_by(search).is_some_and(|route| route.length() < longest)
    }

    /// The first hop of the shortest way to another island, if that is under `longest`.
    pub fn first_hop(
        &self,
        from: NavPoint,
        to: NavPoint,
        longest: f32,
        may_hop: &dyn Fn(&Hop) -> bool,
    ) -> Option<Hop> {
        (self.clusters[from.island.number] == self.clusters[to.island.number]).then_some(())?;
        let (nodes, cost) =
            RouteSearch { mesh: self, from, to, longest, shun: None, may_hop }.run()?;
        nodes.into_iter().filter(|_| cost < longest).find_map(|node| match node {
            Node::Hop(polygon, index) => Some(self.polygons[polygon].hops[index]),
            _ => None,
        })
    }

    fn route_by(&self, search: RouteSearch) -> Option<Route> {
        let (from, to) = (search.from, search.to);
        (from.island == to.island).then_some(())?;
        let portals = search.run()?.0.into_iter().filter_map(|node| match node {
            Node::Link(polygon, index) => {
                Some(self.polygons[polygon].links[index].portal.map(Vec3::xz))
            }
            _ => None,
        });
        // From a point on a portal, the funnel would have no inside.
        let inside = |place: NavPoint| {
            place.xz().move_towards(self.polygons[place.polygon].triangle.centroid().xz(), 1e-3)
        };
        Some(Route::new(pull_taut(inside(from), portals.collect(), inside(to))))
    }
}

impl RouteSearch<'_> {
    fn run(&self) -> Option<(Vec<Node>, f32)> {
        let mut visits = 0;
        let successors = |&node: &Node| {
            visits += 1;
            let (polygon, here) = self.end_of(node);
            let own = &self.mesh.polygons[polygon];
            let came_from = if let Node::Link(before, _) = node { Some(before) } else { None };
            let links =
                (0..own.links.len()).filter(move |&index| Some(own.links[index].to) != came_from);
            let hops = (0..own.hops.len()).filter(|&index| (self.may_hop)(&own.hops[index]));
            let next = (links.map(move |index| Node::Link(polygon, index)))
                .chain(hops.map(move |index| Node::Hop(polygon, index)))
                .chain((polygon == self.to.polygon).then_some(Node::Goal));
            let next = next.take(if visits > LONGEST_SEARCH { 0 } else { usize::MAX });
            next.filter_map(move |next| Some((next, millimetres(self.cost(here, next)?))))
        };
        let estimate = |&node: &Node| millimetres(self.end_of(node).1.distance(self.to.xz()));
        let (nodes, cost) = astar(&Node::Start, successors, estimate, |&node| node == Node::Goal)?;
        Some((nodes, cost as f32 / 1000.0))
    }

    /// The polygon that a node leads into, and where.
    fn end_of(&self, node: Node) -> (usize, Vec2) {
        let at = |place: NavPoint| (place.polygon, place.xz());
        match node {
            Node::Start => at(self.from),
            Node::Goal => at(self.to),
            Node::Hop(polygon, index) => at(self.mesh.polygons[polygon].hops[index].to),
            Node::Link(polygon, index) => {
                let link = &self.mesh.polygons[polygon].links[index];
                (link.to, self.crossing(link.portal.map(Vec3::xz)))
            }
        }
    }

    /// The point of a portal that makes the least detour between the start and the goal.
    fn crossing(&self, [left, right]: [Vec2; 2]) -> Vec2 {
        let ends = [self.from.xz(), self.to.xz()];
        let along = right - left;
        let [before, after] = ends.map(|end| along.perp_dot(end - left).abs());
        let point = ends[0].lerp(ends[1], before / (before + after).max(f32::MIN_POSITIVE));
        closest_on_segment(left, right, point)
    }

    fn cost(&self, here: Vec2, next: Node) -> Option<f32> {
        let (_, end) = self.end_of(next);
        (self.from.xz().distance(end) + end.distance(self.to.xz()) < self.longest).then_some(())?;
        if let Node::Hop(polygon, index) = next {
            let Hop { from, to } = self.mesh.polygons[polygon].hops[index];
            return Some(here.distance(from.xz()) + from.point.distance(to.point) + HOP_COST_M);
        }
        let is_shunned =
            self.shun.is_some_and(|disc| disc.contains(closest_on_segment(here, end, disc.centre)));
        Some(here.distance(end) * if is_shunned { SHUNNED_COST } else { 1.0 })
    }
}

/// The shortest line through some portals, each given as its anticlockwise end and its other.
fn pull_taut(start: Vec2, mut portals: Vec<[Vec2; 2]>, end: Vec2) -> Vec<Vec2> {
    portals.push([end, end]);
    let (mut corners, mut next) = (vec![start], 0);
    while let Some((corner, portal)) = first_corner(corners[corners.len() - 1], &portals[next..]) {
        corners.push(corner);
        next += portal + 1;
    }
    corners.push(end);
    corners.dedup();
    corners
}

/// Narrows a funnel from `apex` until one side crosses the other, whose end is then a corner.
fn first_corner(apex: Vec2, portals: &[[Vec2; 2]]) -> Option<(Vec2, usize)> {
    let mut sides = [(apex, 0); 2];
    for (index, portal) in portals.iter().enumerate() {
        for (side, inwards) in [(0, -1.0), (1, 1.0)] {
            let turn_from =
                |(point, _): (Vec2, usize)| inwards * (point - apex).perp_dot(portal[side] - apex);
            if turn_from(sides[side]) < 0.0 {
                continue;
            } else if turn_from(sides[1 - side]) > 0.0 && sides[side].0 != apex {
                return Some(sides[1 - side]);
            }
            sides[side] = (portal[side], index);
        }
    }
    None
}
