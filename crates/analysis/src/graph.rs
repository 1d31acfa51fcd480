//! Searches in a directed graph whose nodes are numbered from 0. None of them recurses.

use std::collections::VecDeque;

pub struct Graph {
    pub edges: Vec<Vec<usize>>,
}

impl Graph {
    /// For each node, whether a path leads from it back to itself.
    pub fn nodes_on_cycles(&self) -> Vec<bool> {
        let reversed = self.reversed();
        // Kosaraju: backwards from the node that a forward search left last lies one component.
        let mut component = vec![None; self.edges.len()];
        for root in self.postorder().into_iter().rev() {
            let mut pending = vec![root];
            while let Some(node) = pending.pop() {
                if component[node].is_none() {
                    component[node] = Some(root);
                    pending.extend(&reversed[node]);
                }
            }
        }
        let stays_within =
            |node: usize| self.edges[node].iter().any(|&to| component[to] == component[node]);
        (0..self.edges.len()).map(stays_within).collect()
    }

    /// For each node, whether it is one of `goals` or a path leads from it to one.
    pub fn nodes_leading_to(&self, mut goals: Vec<usize>) -> Vec<bool> {
        let (reversed, mut leads) = (self.reversed(), vec![false; self.edges.len()]);
        while let Some(node) = goals.pop() {
            if !std::mem::replace(&mut leads[node], true) {
                goals.extend(&reversed[node]);
            }
        }
        leads
    }

    fn reversed(&self) -> Vec<Vec<usize>> {
        let mut reversed = vec![Vec::new(); self.edges.len()];
        for (from, targets) in self.edges.iter().enumerate() {
            targets.iter().for_each(|&to| reversed[to].push(from));
        }
        reversed
    }

    fn postorder(&self) -> Vec<usize> {
        let mut order = Vec::new();
        let mut seen = vec![false; self.edges.len()];
        for root in 0..self.edges.len() {
            let mut path = Vec::new();
            if !std::mem::replace(&mut seen[root], true) {
                path.push((root, self.edges[root].iter()));
            }
            while let Some((node, targets)) = path.last_mut() {
                match targets.find(|&&to| !std::mem::replace(&mut seen[to], true)) {
                    Some(&to) => path.push((to, self.edges[to].iter())),
                    None => {
                        order.push(*node);
                        path.pop();
                    }
                }
            }
        }
        order
    }

    /// The shortest path from any of `starts` to a node that `is_goal`, with both ends.
    pub fn shortest_path(
        &self,
        starts: impl IntoIterator<Item = usize>,
        is_goal: impl Fn(usize) -> bool,
    ) -> Option<Vec<usize>> {
        let mut came_from = vec![None; self.edges.len()];
        let mut frontier: VecDeque<_> = starts.into_iter().map(|start| (start, start)).collect();
        while let Some((before, node)) = frontier.pop_front() {
            if came_from[node].is_some() {
                continue;
            }
            came_from[node] = Some(before);
            if is_goal(node) {
                let back = |&node: &usize| came_from[node].filter(|&before| before != node);
                let mut path: Vec<_> = std::iter::successors(Some(node), back).collect();
                path.reverse();
                return Some(path);
            }
            frontier.extend(self.edges[node].iter().map(|&to| (node, to)));
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// 0 leads into two cycles that share node 1; 4 is a dead end, and 5 waits on itself.
    fn sample() -> Graph {
        Graph { edges: vec![vec![1], vec![2, 3], vec![1], vec![2, 4], vec![], vec![5]] }
    }

    #[test]
    fn only_nodes_that_lead_back_to_themselves_are_on_cycles() {
        assert_eq!(sample().nodes_on_cycles(), [false, true, true, true, false, true]);
    }

    #[test]
    fn paths_are_shortest() {
        assert_eq!(sample().shortest_path([0], |node| node == 4), Some(vec![0, 1, 3, 4]));
        assert_eq!(sample().shortest_path([0, 3], |node| node == 4), Some(vec![3, 4]));
        assert_eq!(sample().shortest_path([0], |node| node == 5), None);
    }
}
